"""The list of communities: one row each, best first, with all that the run knows of them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from commfind.errors import CommfindError
from commfind.results.descriptions import LEADING_ARTICLES as LEADING_ARTICLES
from commfind.results.descriptions import ORGANISATION_COLUMNS, labels_of, with_descriptions
from commfind.results.descriptions import labels as labels
from commfind.results.descriptions import leading_articles as leading_articles
from commfind.results.descriptions import tier1_authors as tier1_authors
from commfind.results.reader import Run
from commfind.schema import tables
from commfind.schema.table import GroupKind

STAGES = ("selected", "convergent", "in range", "out of range")
TOO_LARGE = "too large"
"""The stage of a cluster above the size range. One below it is `out of range`."""
NO_COMMUNITIES = "This run has no communities, since they need references between its records."
COLUMNS = (
    "rank", "cluster", "label", "stage", "size", "first_year", "median_year", "last_year", "ienr", "conductance",
    "jaccard", "coherence", "stability", "star", "authors", "tier1", "tier1_authors", "leading_articles", "keywords",
    "neighbour", "convergent", "selected", "topic", "topic_label", "topic_share", "growth", "growth_ratio",
    "recent_share", "earlier_share", "recent_from", "earlier_from", "growth_p", "outside_works", "label_share",
    "neighbour_citations", *ORGANISATION_COLUMNS,
)  # fmt: skip


def has_communities(run: Run) -> bool:
    """Whether the run clustered a citation graph. Even then, no cluster need lie in the size range."""
    return run.has(tables.COMMUNITIES)


def community_table(run: Run) -> pd.DataFrame:
    """Every cluster in the size range: the selected, then the convergent, then the rest, each by falling IENR."""
    return describe(run, ranking(run))


def ranking(run: Run) -> pd.DataFrame:
    """The stored communities in order, with `rank` and `stage` but no text, which makes this cheap."""
    order = tables.BEST_FIRST
    found = run.rows(tables.COMMUNITIES).sort_values(list(order), ascending=list(order.values()), ignore_index=True)
    return found.assign(
        rank=pd.array(np.arange(1, len(found) + 1), dtype="Int64"),
        stage=np.select([found["selected"], found["convergent"]], STAGES[:2], STAGES[2]).astype(object),
    )


def too_large(run: Run) -> list[int]:
    """The primary clusters above the size range, from the largest down."""
    above = pc.field("size") > run.settings.selection.max_size
    found = run.rows(tables.CLUSTERS, "cluster size", above, clustering=[run.clustering])
    return list(found.sort_values(["size", "cluster"], ascending=[False, True])["cluster"].tolist())


def listed_clusters(run: Run) -> pd.DataFrame:
    """The rows of `ranking`, and then the clusters that stay too large. The paper's method does not list those."""
    large = too_large(run) if run.settings.mcl.split else []
    return pd.concat([ranking(run), pick(run, large)], ignore_index=True) if large else ranking(run)


def pick(run: Run, clusters: Sequence[int]) -> pd.DataFrame:
    """Rows like those of `ranking` for any primary clusters, in the order given. Only those in range have a rank."""
    if not has_communities(run):
        raise CommfindError(NO_COMMUNITIES)
    storable = [cluster for cluster in clusters if 0 < cluster < 2**31]
    found = run.rows(tables.CLUSTERS, "cluster size ienr conductance", clustering=[run.clustering], cluster=storable)
    if unknown := sorted(set(clusters) - set(found["cluster"])):
        every = run.scan(tables.CLUSTERS, "cluster", clustering=[run.clustering])["cluster"]
        last = pc.max(every).as_py()
        span = f"1 to {last}" if last == len(every) else f"up to {last}, with gaps"
        raise CommfindError(f"This run has no cluster {unknown[0]}. Its clusters are numbered {span}.")
    ranked = ranking(run)[["cluster", "rank", "stage", "star", "convergent", "selected"]]
    picked = found.merge(ranked, on="cluster", how="left").merge(
        run.rows(tables.MATCHES, "cluster jaccard", cluster=storable), on="cluster", how="left"
    )
    flags = {name: picked[name].eq(True) for name in ("star", "convergent", "selected")}
    stages = picked["stage"].fillna(STAGES[3]).mask(picked["size"] > run.settings.selection.max_size, TOO_LARGE)
    return picked.assign(stage=stages, **flags).set_index("cluster").loc[list(dict.fromkeys(clusters))].reset_index()


def describe(run: Run, ranked: pd.DataFrame) -> pd.DataFrame:
    """Add all that the run knows to rows of `ranking` or `pick`."""
    stability = run.rows(tables.STABILITY, cluster=ranked["cluster"])
    table = with_descriptions(run, ranked).merge(stability, on="cluster", how="left")
    table["topic_label"] = labels_of(run.of_kind(GroupKind.TOPIC), table["topic"])
    return table[[name for name in COLUMNS if name != "stability" or run.has(tables.STABILITY)]]
