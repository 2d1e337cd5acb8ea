"""Scopus CSV exports, in the layouts from 2016 on, with an English or a Chinese header."""

import re
from collections.abc import Iterator, Sequence

import pyarrow as pa

from commfind.ingest.conventions import advice, named_columns, scopus_records
from commfind.ingest.conventions.named_columns import Fields, Layout
from commfind.ingest.decoding import tabular
from commfind.ingest.decoding.tabular import Grid
from commfind.ingest.formats.registry import Sample, near_miss, register
from commfind.ingest.records import Tally

_OTHER_NAMES = {
    "作者": "authors", "作者全名": "authorfullnames", "作者id": "authorsid", "文献标题": "title", "标题": "title",
    "documenttitle": "title", "年份": "year", "来源出版物名称": "sourcetitle", "卷": "volume", "论文编号": "artno",
    "起始页码": "pagestart", "施引文献": "citedby", "链接": "link", "归属机构": "affiliations",
    "带归属机构的作者": "authorswithaffiliations", "摘要": "abstract", "作者关键字": "authorkeywords",
    "出资详情": "fundingdetails", "参考文献": "references", "通讯地址": "correspondenceaddress",
    "原始文献语言": "languageoforiginaldocument", "来源出版物名称缩写": "abbreviatedsourcetitle",
    "文献类型": "documenttype", "出版阶段": "publicationstage",
}  # fmt: skip
_LAYOUT = Layout("Scopus", needs=["Title"], expects=["Authors", "Year"], aliases=_OTHER_NAMES)
_ONLY_SCOPUS = frozenset(
    {"authorsid", "authorswithaffiliations", "artno", "languageoforiginaldocument", "abbreviatedsourcetitle"}
)


@register("scopus", "a Scopus table")
def read_table(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    if not (grid := sample.table(_is_header)):
        return None
    return sample.batches(scopus_records.records(_fields(grid, sample.tally), grid.source.path, sample.tally))


@near_miss
def check(sample: Sample) -> None:
    named_columns.refuse_by_ids(sample.readings, scopus_records.EID, "Scopus")


def _is_header(cells: Sequence[str]) -> bool:
    """A table with a column `id` is the user's own, though it may have begun as an export."""
    names = set(_LAYOUT.names(cells))
    has_eid = "eid" in names and not names.isdisjoint({"authors", "sourcetitle", "authorfullnames"})
    is_worded_so = {"authors", "title", "year", "sourcetitle"} <= names and bool(names & {"citedby", "pagestart"})
    # Tools that rename the main columns, such as `Title` to `TI`, leave the rarer ones as they are.
    has_own_names = len(names & _ONLY_SCOPUS) + ("sourcetitle" in names) > 1 and "ti" not in names
    return "id" not in names and (has_eid or is_worded_so or has_own_names)


def _fields(grid: Grid, tally: Tally) -> Iterator[Fields]:
    for line, fields in named_columns.rows(grid, _LAYOUT, tally, _aligned):
        if not (re.fullmatch(scopus_records.EID, fields["eid"]) if fields["eid"] else fields["title"]):
            raise tabular.no_record(grid, line, "EID")
        yield fields
    if "references" not in _LAYOUT.names(grid.header):
        advice.lacks_references(grid.source.path, "Scopus", tally)


def _aligned(cells: list[str], names: list[str]) -> list[str]:
    """The row as wide as the header, if it can be made so.

    Scopus spreads a long funding text over further fields, and the header may name too few of them. They lie just
    before the references; the EID in the last place proves the mending right.
    """
    surplus = len(cells) - len(names)
    if surplus <= 0 or not any(map(str.strip, cells[len(names) :])):
        return cells
    funding = [place for place, name in enumerate(names) if name.startswith("fundingtext")]
    if not funding or names[-1] != "eid":
        return cells
    return cells[: funding[-1] + 1] + cells[funding[-1] + 1 + surplus :]
