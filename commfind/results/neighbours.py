"""How the groups of one kind are linked with each other."""

from collections.abc import Sequence

import pandas as pd
import pyarrow.compute as pc

from commfind.algorithms.group_links import strongest as strongest
from commfind.results.reader import Run
from commfind.schema import tables
from commfind.schema.table import GroupKind


def links_among(run: Run, clusters: Sequence[int] | pd.Series) -> pd.DataFrame:
    """The directed links (cluster, other, citations) that have both ends among `clusters`."""
    found = run.scan(tables.CLUSTER_LINKS, cluster=clusters, other=clusters).to_pandas()
    return found.sort_values(["cluster", "other"], ignore_index=True)


def relatedness(run: Run) -> pd.DataFrame:
    """The links (cluster, other, weight) between topics or between areas, by citations, references and text together.

    Each pair comes once, with the lower number first.
    """
    links = run.scan(tables.TOPIC_LINKS).to_pandas().rename(columns={"topic": "cluster"})
    links = links.sort_values(["cluster", "other"], ignore_index=True)
    if run.kind == GroupKind.TOPIC:
        return links
    area_of = run.scan(tables.TOPICS, "topic area").to_pandas().set_index("topic")["area"]
    areas = pd.concat([links["cluster"].map(area_of), links["other"].map(area_of)], axis="columns")
    links = links.assign(cluster=areas.min(axis="columns"), other=areas.max(axis="columns"))
    return links[links["cluster"] != links["other"]].groupby(["cluster", "other"], as_index=False)["weight"].sum()


def neighbours(run: Run, clusters: Sequence[int], count: int) -> pd.DataFrame:
    """Rows of (cluster, other, citations): the `count` groups that each of `clusters` has most citations with.

    A topic or area without any such citation gets its most related groups instead, with 0 citations.
    """
    touching = pc.field("cluster").isin(clusters) | pc.field("other").isin(clusters) if clusters else pc.scalar(False)
    found = strongest(run.scan(tables.CLUSTER_LINKS, where=touching).to_pandas(), count)
    if run.kind != GroupKind.COMMUNITY and set(clusters) - set(found["cluster"]):
        related = strongest(relatedness(run), count).drop(columns="weight").assign(citations=0)
        found = pd.concat([found, related[~related["cluster"].isin(found["cluster"])]])
    return found[found["cluster"].isin(clusters)]
