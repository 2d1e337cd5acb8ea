"""What a run knows of any group, be it a community, a topic or an area. The groups are those of `run.kind`."""

from collections.abc import Sequence

import pandas as pd
import pyarrow.compute as pc

from commfind.results.neighbours import neighbours
from commfind.results.organisations import PLURALS, organisation_columns
from commfind.results.reader import Run
from commfind.schema import tables
from commfind.schema.table import GroupKind

type Numbers = Sequence[int] | pd.Series

LEADING_ARTICLES = 3
OUTSIDE_WORKS = 3
NAMED_AUTHORS = 20
NAMED_ORGANISATIONS = 5
ORGANISATION_COLUMNS = tuple(name for role, plural in PLURALS.items() for name in (plural, f"with_{role}"))
NOUNS = {GroupKind.COMMUNITY: "cluster", GroupKind.TOPIC: "topic", GroupKind.AREA: "area"}
"""What messages call a numbered group. Not every primary cluster is a community."""


def with_descriptions(run: Run, groups: pd.DataFrame) -> pd.DataFrame:
    """Add each group's label, profile, coherence, and leading articles, authors, organisations and outside works.

    Every column is always there, and is empty where the run has no data for it.
    """
    clusters, table = groups["cluster"], with_profiles(run, groups)
    for facts in (
        run.rows(tables.LABELS, "cluster keywords label_share", cluster=clusters),
        run.rows(tables.COHERENCE, "cluster coherence", clustering=[run.clustering], cluster=clusters),
        run.rows(tables.CLUSTER_AUTHORS, "cluster authors tier1", cluster=clusters),
        organisation_columns(run, clusters, NAMED_ORGANISATIONS),
    ):
        table = table.merge(facts, on="cluster", how="left")
    if run.kind != GroupKind.COMMUNITY and table["neighbour"].isna().any():
        closest = neighbours(run, clusters.tolist(), 1).set_index("cluster")["other"]
        table["neighbour"] = table["cluster"].map(closest).astype("Int64")
    articles, works = leading_articles(run, clusters, LEADING_ARTICLES), outside_works(run, clusters, OUTSIDE_WORKS)
    authors = tier1_authors(run, clusters, NAMED_AUTHORS)
    years = (" (" + articles["year"].astype("string") + ")").fillna("")
    return table.assign(
        leading_articles=joined(table, articles["cluster"], articles["title"].fillna(articles["article_id"]) + years),
        outside_works=joined(table, works["cluster"], works["work"]),
        tier1_authors=joined(table, authors["cluster"], authors["author_name"], "; "),
    )


def with_profiles(run: Run, groups: pd.DataFrame) -> pd.DataFrame:
    """Add each group's label and its row of `profiles`. This reads no articles, so it is cheap."""
    profiles = run.rows(tables.PROFILES, cluster=groups["cluster"])
    return groups.assign(label=labels(run, groups["cluster"])).merge(profiles, on="cluster", how="left")


def labels(run: Run, clusters: Numbers) -> list[str]:
    """Each group's label. A group without one goes by its leading article's title, or else by that article's id."""
    found = run.rows(tables.LABELS, "cluster label", cluster=clusters).dropna()
    names = dict(zip(found["cluster"], found["label"], strict=True))
    leading = leading_articles(run, [cluster for cluster in clusters if cluster not in names], 1)
    names |= zip(leading["cluster"], leading["title"].fillna("Around article " + leading["article_id"]), strict=True)
    return [names.get(cluster) or f"{NOUNS[run.kind].title()} {cluster}" for cluster in clusters]


def labels_of(run: Run, numbers: pd.Series) -> pd.Series:
    """The label beside each of `numbers`, which may repeat or be missing."""
    distinct = numbers.dropna().unique().tolist()
    return numbers.map(dict(zip(distinct, labels(run, distinct), strict=True))).astype("str")


def leading_articles(run: Run, clusters: Numbers, count: int) -> pd.DataFrame:
    """The `count` best-ranked articles of each group, in order."""
    top = run.rows(tables.ARTICLE_TIERS, where=pc.field("rank") <= count, cluster=clusters)
    records = run.rows(tables.ARTICLES, "article_id title year doi times_cited", article_id=top["article_id"])
    return top.merge(records, on="article_id", how="left").sort_values(["cluster", "rank"], ignore_index=True)


def outside_works(run: Run, clusters: Numbers, count: int) -> pd.DataFrame:
    """The `count` works without a record that each group cites most, in order. `work` is the text to show."""
    top = run.rows(tables.OUTSIDE_WORKS, where=pc.field("rank") <= count, cluster=clusters)
    return top.assign(work=top["cited_as"].fillna(top["cited"])).sort_values(["cluster", "rank"], ignore_index=True)


def leading_authors(run: Run, clusters: Numbers, count: int) -> pd.DataFrame:
    """The `count` best-ranked authors of each group, in order."""
    found = run.rows(tables.AUTHOR_TIERS, where=pc.field("rank") <= count, cluster=clusters)
    return named(found).sort_values(["cluster", "rank"], ignore_index=True)


def tier1_authors(run: Run, clusters: Numbers, count: int) -> pd.DataFrame:
    """The first `count` Tier 1 authors of each group, in order. One without a name goes by their id."""
    found = leading_authors(run, clusters, count)
    return found[found["tier"] == 1].reset_index(drop=True)


def named(authors: pd.DataFrame) -> pd.DataFrame:
    """The authors, with the id standing in for a missing name."""
    return authors.assign(
        author_name=authors["author_name"].where(authors["author_name"].notna(), authors["author_id"])
    )


def joined(groups: pd.DataFrame, clusters: pd.Series, texts: pd.Series, separator: str = " | ") -> pd.Series:
    """For each row of `groups`, the `texts` that stand beside its number in `clusters`, as one text."""
    parts: dict[int, list[str]] = {}
    for cluster, text in zip(clusters.tolist(), texts.tolist(), strict=True):
        parts.setdefault(cluster, []).append(text)
    return groups["cluster"].map({cluster: separator.join(listed) for cluster, listed in parts.items()}).astype("str")
