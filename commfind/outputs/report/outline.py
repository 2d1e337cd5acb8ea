"""The areas, topics and communities that the report lists, and what it says of each."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from commfind.outputs.report import limits
from commfind.outputs.report.packing import Parts, columns, ordered, pack
from commfind.results import communities, groups
from commfind.results.descriptions import labels_of, outside_works, tier1_authors
from commfind.results.neighbours import links_among, neighbours, strongest
from commfind.results.reader import Run
from commfind.schema import tables
from commfind.schema.table import GroupKind

type Listed = dict[GroupKind, list[int]]
"""The numbers of the listed groups of each kind that the run has, in the order of the lists."""

_FACTS = (
    "cluster label keywords size first_year median_year last_year growth growth_ratio recent_share earlier_share "
    "recent_from earlier_from coherence authors tier1 area topics topic topic_share rank stage ienr conductance "
    "jaccard stability star x y radius"
)


def listed_groups(run: Run, most: int, asked: Sequence[int]) -> Listed:
    """The `most` largest topics and areas, as many of the best communities, and the clusters `asked` for."""
    listed: Listed = {}
    for kind in groups.kinds(run):
        if kind == GroupKind.COMMUNITY:
            found = communities.listed_clusters(run)
            # Those that stay too large come last, but they hold the centre of the field and so keep their place.
            kept = (found["stage"] == communities.TOO_LARGE).sort_values(ascending=False, kind="stable").index[:most]
            listed[kind] = list(dict.fromkeys([*found["cluster"][sorted(kept)].tolist(), *asked]))
        else:
            found = groups.outline(run.of_kind(kind)).sort_values("size", ascending=False, kind="stable")
            listed[kind] = found["cluster"][:most].tolist()
    return listed


def outline_parts(run: Run, listed: Listed, scores: pd.DataFrame | None) -> Parts:
    """`groups` has the rows of the lists, and each `details-KIND` has what only a group's own page shows."""
    rows = {kind: _rows(run.of_kind(kind), numbers) for kind, numbers in listed.items()}
    details = {kind: _details(run.of_kind(kind), numbers) for kind, numbers in listed.items()}
    if GroupKind.COMMUNITY in listed:
        rows[GroupKind.COMMUNITY]["links"] = _map_links(run, listed[GroupKind.COMMUNITY])
        if scores is not None:
            details[GroupKind.COMMUNITY]["scores"] = columns(scores, "cluster score keywords relevance")
    return {"groups": pack(rows)} | {f"details-{kind}": pack(found) for kind, found in details.items()}


def _rows(run: Run, numbers: list[int]) -> dict[str, Any]:
    table = groups.group_table(run, numbers)
    if run.kind == GroupKind.TOPIC:
        discs = run.rows(tables.TOPICS, "topic x y radius").rename(columns={"topic": "cluster"})
        table = table.merge(discs.round(4), on="cluster", how="left")
    leaders = tier1_authors(run, numbers, limits.LEADERS)
    return {"rows": columns(table, _FACTS), "leaders": columns(leaders, "cluster author_id author_name")}


def _depth(numbers: list[int]) -> int:
    return max(1, limits.DETAIL_ROWS // max(len(numbers), 1))


def leading_rows(run: Run, numbers: list[int]) -> pa.Table:
    """The leading organisations that the pages of these groups show."""
    found = run.scan(tables.LEADING_ORGANISATIONS, where=pc.field("rank") <= _depth(numbers), cluster=numbers)
    return ordered(found, "cluster role rank")


def _details(run: Run, numbers: list[int]) -> dict[str, Any]:
    linked = neighbours(run, numbers, limits.NEIGHBOURS)
    unlisted = linked["other"].where(~linked["other"].isin(numbers)).astype("Int64")
    teams = "cluster tier1 tier2 tier3 with_1_or_2_articles with_5_or_more_articles coauthor_groups largest_group"
    return {
        "years": columns(groups.articles_by_year(run, numbers), "cluster year articles"),
        "neighbours": columns(linked.assign(label=labels_of(run, unlisted)), "cluster other citations label"),
        "works": columns(outside_works(run, numbers, _depth(numbers)), "cluster cited work citations"),
        "organisations": columns(leading_rows(run, numbers), "cluster role name articles known"),
        "teams": columns(ordered(run.scan(tables.CLUSTER_AUTHORS, cluster=numbers), "cluster"), teams),
    }


def _map_links(run: Run, clusters: list[int]) -> dict[str, Any]:
    links = links_among(run, clusters)
    # The map opens on the best communities, whose strongest links may all lead elsewhere.
    best = clusters[: limits.MAP_COMMUNITIES]
    among_best = links[links["cluster"].isin(best) & links["other"].isin(best)]
    kept = pd.concat([strongest(links, limits.MAP_LINKS), strongest(among_best, limits.MAP_LINKS)])
    pairs = np.column_stack([np.sort(kept[["cluster", "other"]].to_numpy(), axis=1), kept["citations"]])
    names = "cluster other citations"
    return columns(pd.DataFrame(np.unique(pairs, axis=0), columns=names.split()), names)
