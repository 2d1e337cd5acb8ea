"""NIH iCite's metadata table. Its lists of PubMed ids are a citations table in another shape, so all of them stand."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

import pyarrow as pa

from commfind.ingest.columns import CITATIONS, simplified
from commfind.ingest.decoding import tabular
from commfind.ingest.decoding.tabular import Grid
from commfind.ingest.formats.registry import Sample, register
from commfind.ingest.linking.identifiers import canonical_id
from commfind.ingest.parsed import table_batches
from commfind.ingest.records import ExportedRecord
from commfind.schema.record import Byline

_PMID = re.compile(r"(?<![.\d])\d+")


@register("icite", "an iCite table")
def read_table(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    grid = sample.table(_is_header)
    return _batches(grid, sample) if grid else None


def _is_header(cells: Sequence[str]) -> bool:
    names = set(map(simplified, cells))
    return {"pmid", "references", "citedby"} <= names


def _batches(grid: Grid, sample: Sample) -> Iterator[pa.RecordBatch]:
    rows = _rows(grid)
    while chunk := list(islice(rows, 5000)):
        yield from sample.batches(map(_record, chunk))
        pairs = [(row["pmid"], cited) for row in chunk for cited in _PMID.findall(row["references"])]
        pairs += [(citing, row["pmid"]) for row in chunk for citing in _PMID.findall(row["citedby"])]
        ends = [pa.array([pair[end] for pair in pairs], pa.string()) for end in (0, 1)]
        yield from table_batches(pa.table(ends, CITATIONS.columns), CITATIONS, sample.tally)


def _rows(grid: Grid) -> Iterator[dict[str, str]]:
    names = [simplified(cell) for cell in grid.header]
    for line, cells in tabular.rows(grid):
        row = defaultdict(str, zip(names, map(str.strip, cells), strict=False))
        row["pmid"] = row["pmid"].removesuffix(".0")
        if len(cells) != len(names):
            raise tabular.wrong_width(grid, line, cells)
        if not _PMID.fullmatch(row["pmid"]):
            raise tabular.no_record(grid, line, "PMID")
        yield row


def _record(row: dict[str, str]) -> ExportedRecord:
    names = re.split("; " if "; " in row["authors"] else ", ", row["authors"])
    return ExportedRecord(
        id=row["pmid"],
        database="icite",
        title=row["title"],
        year=row["year"],
        doi=canonical_id(row["doi"]),
        bylines=[Byline(author_name=name) for name in names if name],
        journal=row["journal"],
    )
