"""NIH iCite's metadata. Its lists of PubMed ids are a citations table in another shape, so all of them stand."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import batched

import pyarrow as pa

from commfind.ingest.columns import CITATIONS
from commfind.ingest.conventions import advice, json_documents, named_columns
from commfind.ingest.conventions import fields as values
from commfind.ingest.conventions.json_documents import Document, entries, text
from commfind.ingest.conventions.named_columns import Fields, Layout
from commfind.ingest.decoding import tabular
from commfind.ingest.decoding.tabular import Grid
from commfind.ingest.formats.registry import Sample, register
from commfind.ingest.parsed import table_batches
from commfind.ingest.records import ExportedRecord, Tally, plain_number
from commfind.schema.record import Byline

_PMID = re.compile(r"(?<![.\d])\d+")
_OTHER_NAMES = {
    "citedpmids": "references", "citedbypmids": "citedby", "pubyear": "year", "journalnameiso": "journal",
    "totalcitations": "citationcount", "citedbypmidcount": "citationcount", "rcr": "relativecitationratio",
}  # fmt: skip
_LAYOUT = Layout("iCite", needs=["pmid"], aliases=_OTHER_NAMES)
_LINKS = frozenset({"references", "citedby"})


@register("icite", "an iCite table")
def read_table(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    grid = sample.table(_is_header)
    return _batches(_rows(grid, sample.tally), sample) if grid else None


@register("icite", "iCite JSON")
def read_json(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    if not json_documents.mentions(sample.head, r'"(?:cited(?:By)?Pmids|relative_citation_ratio|nih_percentile)"\s*:'):
        return None
    return _batches(json_documents.read(sample.source, _json_row, "iCite record with a PMID"), sample)


def _is_header(cells: Sequence[str]) -> bool:
    names = set(_LAYOUT.names(cells))
    has_own_name = any(re.fullmatch(r"\s*cited(By)?Pmids\s*", cell, re.IGNORECASE) for cell in cells)
    # A table with abstracts is the user's own, to which iCite's scores were added.
    has_scores = {"pmid", "nihpercentile", "relativecitationratio"} <= names and "abstract" not in names
    return has_own_name or has_scores or {"pmid", *_LINKS} <= names


def _batches(rows: Iterator[Fields], sample: Sample) -> Iterator[pa.RecordBatch]:
    has_links = False
    for chunk in batched(rows, 5000, strict=False):
        yield from sample.batches(map(_record, chunk))
        pairs = [(row["pmid"], cited) for row in chunk for cited in _PMID.findall(row["references"])]
        pairs += [(citing, row["pmid"]) for row in chunk for citing in _PMID.findall(row["citedby"])]
        if pairs:
            has_links = True
            ends = [pa.array([pair[end] for pair in pairs], pa.string()) for end in (0, 1)]
            yield from table_batches(pa.table(ends, CITATIONS.columns), CITATIONS, sample.tally)
    if not has_links:
        advice.lacks_references(sample.source.path, "iCite", sample.tally)


def _rows(grid: Grid, tally: Tally) -> Iterator[Fields]:
    for line, row in named_columns.rows(grid, _LAYOUT, tally):
        row["pmid"] = plain_number(row["pmid"])
        if not _PMID.fullmatch(row["pmid"]):
            raise tabular.no_record(grid, line, "PMID")
        yield row


def _json_row(document: Document) -> Fields | None:
    row: Fields = defaultdict(str)
    for name, key in zip(_LAYOUT.names(list(document)), document, strict=True):
        parts = (part.get("fullName") if isinstance(part, dict) else part for part in entries(document, key))
        row[name] = "; ".join(map(text, parts))
    row["pmid"] = plain_number(row["pmid"])
    return row if _PMID.fullmatch(row["pmid"]) else None


def _record(row: Fields) -> ExportedRecord:
    names = re.split("; " if "; " in row["authors"] else ", ", row["authors"])
    return ExportedRecord(
        id=row["pmid"],
        database="pubmed",
        title=row["title"],
        year=row["year"],
        doi=values.doi(row["doi"]),
        journal=row["journal"],
        times_cited=row["citationcount"],
        bylines=[Byline(author_name=name) for name in names if name],
    )
