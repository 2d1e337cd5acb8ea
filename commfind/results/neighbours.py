"""How clusters cite each other."""

from collections.abc import Sequence

import pandas as pd
import pyarrow.compute as pc

from commfind.results.reader import Run
from commfind.schema import tables


def links_among(run: Run, clusters: Sequence[int] | pd.Series) -> pd.DataFrame:
    """The directed links (cluster, other, citations) that have both ends among `clusters`."""
    found = run.scan(tables.CLUSTER_LINKS, cluster=clusters, other=clusters).to_pandas()
    return found.sort_values(["cluster", "other"], ignore_index=True)


def strongest(links: pd.DataFrame, count: int) -> pd.DataFrame:
    """Each cluster's `count` best-connected others, by citations in both directions and then by lowest number."""
    both_ways = pd.concat([links, links.rename(columns={"cluster": "other", "other": "cluster"})])
    summed = both_ways.groupby(["cluster", "other"], as_index=False)["citations"].sum()
    ordered = summed.sort_values(["cluster", "citations", "other"], ascending=[True, False, True])
    return ordered.groupby("cluster").head(count)


def neighbours(run: Run, clusters: Sequence[int], count: int) -> pd.DataFrame:
    """`strongest` for some clusters, whose others may be of any size."""
    touching = pc.field("cluster").isin(clusters) | pc.field("other").isin(clusters) if clusters else pc.scalar(False)
    found = strongest(run.scan(tables.CLUSTER_LINKS, where=touching).to_pandas(), count)
    return found[found["cluster"].isin(clusters)]
