"""Which articles the report holds when it cannot hold them all."""

from collections.abc import Collection

import pyarrow as pa
import pyarrow.compute as pc

from commfind.outputs.report import limits
from commfind.outputs.report.outline import Listed
from commfind.outputs.report.packing import ordered
from commfind.results.reader import Run
from commfind.schema import tables
from commfind.schema.table import GroupKind

_PACE = {GroupKind.AREA: 20.0, GroupKind.TOPIC: 4.0, GroupKind.COMMUNITY: 2.0}
_PACE_WITH_PAGE = 60.0
"""Groups take turns to add their next most cited articles. A group's pace is how many it adds in one turn."""


def articles_by_priority(run: Run, listed: Listed, paged: Collection[int], asked: Collection[int]) -> pa.ChunkedArray:
    """The ids of the first `limits.RECORDS` articles.

    Those of the clusters `asked` for come first. Records come before works that are only cited. Among either, the
    leading articles of every listed group come before those of no listed group.
    """
    articles = run.scan(tables.ARTICLES, "article_id has_record cited_by")
    if listed:
        turns = pa.concat_tables(_turns(run.of_kind(kind), numbers, paged) for kind, numbers in listed.items())
        articles = articles.join(turns.group_by("article_id").aggregate([("turn", "min")]), "article_id")
    leading = run.scan(tables.ARTICLE_TIERS, "article_id", pc.field("rank") <= limits.PAGE_ARTICLES, cluster=asked)
    articles = articles.append_column("asked", pc.is_in(articles["article_id"], leading["article_id"].combine_chunks()))
    order = f"-asked -has_record {'turn_min' if listed else ''} -cited_by article_id"
    return ordered(articles, order)["article_id"][: limits.RECORDS]


def _turns(run: Run, numbers: list[int], paged: Collection[int]) -> pa.Table:
    ranked = run.scan(tables.ARTICLE_TIERS, "cluster article_id rank", cluster=numbers)
    with_page = pa.array(paged if run.kind == GroupKind.COMMUNITY else [], pa.int32())
    pace = pc.if_else(pc.is_in(ranked["cluster"], with_page), _PACE_WITH_PAGE, _PACE[run.kind])
    return pa.table({"article_id": ranked["article_id"], "turn": pc.divide(pc.subtract(ranked["rank"], 1), pace)})
