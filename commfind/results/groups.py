"""One described row for each group of `run.kind`: each community, each topic or each area.

A group's number is the column `cluster`, whatever its kind.
"""

from collections.abc import Sequence

import pandas as pd
import pyarrow.compute as pc

from commfind.errors import CommfindError
from commfind.results import communities
from commfind.results.descriptions import NOUNS, ORGANISATION_COLUMNS, Numbers, labels_of, with_descriptions
from commfind.results.reader import Run
from commfind.schema import tables
from commfind.schema.table import GroupKind

IS_RECORD = pc.coalesce(pc.field("has_record"), pc.scalar(True))
"""The rows of `articles` that are records. A run stored in format 1 does not tell, so there all rows count."""
_FIRST_COLUMNS = {
    GroupKind.TOPIC: ("cluster", "area", "label", "area_label"),
    GroupKind.AREA: ("cluster", "label", "topics"),
}
_COLUMNS = (
    "size", "growth", "growth_ratio", "first_year", "median_year", "last_year", "keywords", "leading_articles",
    "outside_works", "authors", "tier1", "tier1_authors", *ORGANISATION_COLUMNS, "coherence", "label_share",
    "neighbour", "neighbour_citations", "recent_share", "earlier_share", "recent_from", "earlier_from", "growth_p",
)  # fmt: skip


def kinds(run: Run) -> list[GroupKind]:
    """The kinds of group that the run has, from the broadest down."""
    found = [GroupKind.AREA, GroupKind.TOPIC] if run.has(tables.TOPICS) and run.count(tables.TOPICS) else []
    return [*found, GroupKind.COMMUNITY] if communities.has_communities(run) else found


def require(run: Run) -> None:
    """Raise an error that says why, if the run has no groups of its kind."""
    if run.kind in kinds(run):
        return
    if run.kind == GroupKind.COMMUNITY:
        raise CommfindError(communities.NO_COMMUNITIES)
    if run.manifest["format_version"] == 1:
        reason = f"commfind {run.manifest['commfind']} stored it. Repeat its `commfind run` command to add them"
    elif not run.settings.topics.enabled:
        reason = "topics.enabled was false. Run it again with --set topics.enabled=true"
    else:
        reason = "its records have too little in common. `commfind show` gives the run's notes"
    raise CommfindError(f"This run has no {run.kind}s, since {reason}.")


def group_table(run: Run, numbers: Sequence[int] | None = None) -> pd.DataFrame:
    """The described groups with these `numbers`, in that order, or all the listed ones.

    Communities come best first, followed by the clusters that stay too large. Topics and areas come by number. A run
    without groups of this kind gives the columns and no rows.
    """
    if run.kind == GroupKind.COMMUNITY:
        return communities.describe(run, communities.listed_clusters(run) if numbers is None else pick(run, numbers))
    table = with_descriptions(run, outline(run) if numbers is None else pick(run, numbers))
    if run.kind == GroupKind.TOPIC:
        table["area_label"] = labels_of(run.of_kind(GroupKind.AREA), table["area"])
    levels = ["subarea"] if "subarea" in table and table["subarea"].notna().any() else []
    return table[[*_FIRST_COLUMNS[run.kind], *_COLUMNS, *levels]]


def outline(run: Run) -> pd.DataFrame:
    """The number and size of each topic or area, with a topic's `area` or an area's count of `topics`. It is cheap."""
    topics = run.rows(tables.TOPICS, "topic area subarea size")
    if run.kind == GroupKind.TOPIC:
        return topics.rename(columns={"topic": "cluster"}).sort_values("cluster", ignore_index=True)
    areas = topics.groupby("area", as_index=False).agg(topics=("topic", "size"), size=("size", "sum"))
    return areas.rename(columns={"area": "cluster"})


def articles_by_year(run: Run, clusters: Numbers) -> pd.DataFrame:
    """Rows of (cluster, year, articles, share), where `share` is the group's part of that year's records."""
    dated = run.scan(tables.ARTICLES, "article_id year", IS_RECORD).drop_null()
    members = run.scan(tables.MEMBERSHIPS, "cluster article_id", clustering=[run.clustering], cluster=clusters)
    placed = members.join(dated, "article_id", join_type="inner").select(["cluster", "year"]).to_pandas()
    counts = placed.groupby(["cluster", "year"]).size().reset_index(name="articles")
    return counts.assign(share=counts["articles"] / counts["year"].map(dated["year"].to_pandas().value_counts()))


def pick(run: Run, numbers: Sequence[int]) -> pd.DataFrame:
    """The groups with these numbers, each with at least its `size`. A number that the run lacks is an error."""
    if run.kind == GroupKind.COMMUNITY:
        return communities.pick(run, numbers)
    require(run)
    found, noun = outline(run).set_index("cluster"), NOUNS[run.kind]
    if unknown := sorted(set(numbers) - set(found.index)):
        raise CommfindError(f"This run has no {noun} {unknown[0]}. {noun}s.csv lists the {len(found):,} that it has.")
    return found.loc[list(dict.fromkeys(numbers))].reset_index()
