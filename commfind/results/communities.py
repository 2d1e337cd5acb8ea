"""The list of communities: one row each, best first, with all that the run knows of them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from commfind.errors import CommfindError
from commfind.results.reader import Run
from commfind.schema import tables

STAGES = ("selected", "convergent", "in range", "out of range")
LEADING_ARTICLES = 3
NAMED_AUTHORS = 20
COLUMNS = (
    "rank", "cluster", "label", "stage", "size", "first_year", "median_year", "last_year", "ienr", "conductance",
    "jaccard", "coherence", "stability", "star", "authors", "tier1", "tier1_authors", "leading_articles", "keywords",
    "neighbour", "convergent", "selected",
)  # fmt: skip


def community_table(run: Run) -> pd.DataFrame:
    """Every cluster in the size range: the selected, then the convergent, then the rest, each by falling IENR."""
    return describe(run, ranking(run))


def ranking(run: Run) -> pd.DataFrame:
    """The stored communities in order, with `rank` and `stage` but no text, which makes this cheap."""
    order = ["selected", "convergent", "ienr", "cluster"]
    found = run.rows(tables.COMMUNITIES).sort_values(order, ascending=[False, False, False, True], ignore_index=True)
    return found.assign(
        rank=pd.array(np.arange(1, len(found) + 1), dtype="Int64"),
        stage=np.select([found["selected"], found["convergent"]], STAGES[:2], STAGES[2]).astype(object),
    )


def pick(run: Run, clusters: Sequence[int]) -> pd.DataFrame:
    """`ranking`'s rows for any primary clusters, in the order given. One outside the size range has no rank."""
    storable = [cluster for cluster in clusters if 0 < cluster < 2**31]
    found = run.rows(tables.CLUSTERS, "cluster size ienr conductance", clustering=[run.clustering], cluster=storable)
    if unknown := sorted(set(clusters) - set(found["cluster"])):
        count = run.manifest["clusterings"][run.clustering]["clusters"]
        raise CommfindError(f"This run has no cluster {unknown[0]}. Its clusters are numbered 1 to {count}.")
    ranked = ranking(run)[["cluster", "rank", "stage", "star", "convergent", "selected"]]
    picked = found.merge(ranked, on="cluster", how="left").merge(
        run.rows(tables.MATCHES, "cluster jaccard", cluster=storable), on="cluster", how="left"
    )
    flags = {name: picked[name].eq(True) for name in ("star", "convergent", "selected")}
    picked = picked.assign(stage=picked["stage"].fillna(STAGES[3]), **flags)
    return picked.set_index("cluster").loc[list(dict.fromkeys(clusters))].reset_index()


def describe(run: Run, ranked: pd.DataFrame) -> pd.DataFrame:
    """Add labels, years, coherence, leading articles and Tier 1 authors to rows of `ranking` or `pick`."""
    clusters = ranked["cluster"]
    table = ranked.assign(label=labels(run, clusters))
    for facts in (
        run.rows(tables.LABELS, "cluster keywords", cluster=clusters),
        run.rows(tables.PROFILES, cluster=clusters),
        run.rows(tables.COHERENCE, "cluster coherence", clustering=[run.clustering], cluster=clusters),
        run.rows(tables.STABILITY, cluster=clusters),
        run.rows(tables.CLUSTER_AUTHORS, "cluster authors tier1", cluster=clusters),
    ):
        table = table.merge(facts, on="cluster", how="left")
    leading, authors = leading_articles(run, clusters, LEADING_ARTICLES), tier1_authors(run, clusters, NAMED_AUTHORS)
    dated = leading["title"].fillna(leading["article_id"]) + (" (" + leading["year"].astype("string") + ")").fillna("")
    table["leading_articles"] = table["cluster"].map(_joined(leading["cluster"], dated, " | "))
    table["tier1_authors"] = table["cluster"].map(_joined(authors["cluster"], authors["author_name"], "; "))
    return table[[name for name in COLUMNS if name != "stability" or run.has(tables.STABILITY)]]


def labels(run: Run, clusters: Sequence[int] | pd.Series) -> list[str]:
    """Each cluster's phrases; without any, the title of its leading article, or else that article's id."""
    found = run.rows(tables.LABELS, "cluster label", cluster=clusters).dropna()
    names = dict(zip(found["cluster"], found["label"], strict=True))
    leading = leading_articles(run, [cluster for cluster in clusters if cluster not in names], 1)
    names |= zip(leading["cluster"], leading["title"].fillna("Around article " + leading["article_id"]), strict=True)
    return [names.get(cluster) or f"Cluster {cluster}" for cluster in clusters]


def leading_articles(run: Run, clusters: Sequence[int] | pd.Series, count: int) -> pd.DataFrame:
    """The `count` articles that each cluster cites most, in order."""
    top = run.rows(tables.ARTICLE_TIERS, where=pc.field("rank") <= count, cluster=clusters)
    records = run.rows(tables.ARTICLES, "article_id title year doi", article_id=top["article_id"])
    return top.merge(records, on="article_id", how="left").sort_values(["cluster", "rank"], ignore_index=True)


def tier1_authors(run: Run, clusters: Sequence[int] | pd.Series, count: int) -> pd.DataFrame:
    """The first `count` Tier 1 authors of each cluster, in order. One without a name goes by their id."""
    best = (pc.field("tier") == 1) & (pc.field("rank") <= count)
    found = run.rows(tables.AUTHOR_TIERS, "cluster rank author_id author_name", best, cluster=clusters)
    return named(found).sort_values(["cluster", "rank"], ignore_index=True)


def named(authors: pd.DataFrame) -> pd.DataFrame:
    """The authors, with the id standing in for a missing name."""
    return authors.assign(
        author_name=authors["author_name"].where(authors["author_name"].notna(), authors["author_id"])
    )


def _joined(clusters: pd.Series, texts: pd.Series, separator: str) -> dict[int, str]:
    parts: dict[int, list[str]] = {}
    for cluster, text in zip(clusters.tolist(), texts.tolist(), strict=True):
        parts.setdefault(cluster, []).append(text)
    return {cluster: separator.join(listed) for cluster, listed in parts.items()}
