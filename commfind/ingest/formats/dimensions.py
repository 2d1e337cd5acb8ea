"""Dimensions's publications, as CSV or Excel. Only its export for bibliometric mapping has references."""

import re
from collections.abc import Iterator, Sequence

import pyarrow as pa

from commfind.ingest.columns import simplified
from commfind.ingest.conventions import advice, named_columns
from commfind.ingest.conventions import fields as values
from commfind.ingest.conventions.named_columns import Fields, Layout
from commfind.ingest.decoding import tabular
from commfind.ingest.decoding.tabular import Grid
from commfind.ingest.formats.registry import Sample, near_miss, register
from commfind.ingest.linking import keys
from commfind.ingest.records import ExportedRecord, Tally, listed
from commfind.schema.record import Affiliation, Byline, Funder, Reference

_ID = r"pub\.\d+"
_OTHER_NAMES = {
    "sourcetitleanthologytitle": "sourcetitle", "publicationyear": "pubyear",
    "authorsaffiliationsnameofresearchorganization": "authorsaffiliations",
}  # fmt: skip
_LAYOUT = Layout("Dimensions", needs=["Publication ID", "Title"], expects=["PubYear", "Authors"], aliases=_OTHER_NAMES)
_ONLY_DIMENSIONS = frozenset({"dimensionsurl", "authorsrawaffiliation", "researchorganizationsstandardized"})
_NEXT_REFERENCE = re.compile(r";\s*(?=\[[^\]]*\]\||\|)")
_REFERENCE = re.compile(r"\[?(.*?)\]?\|(?:\[[^\]]*\])?\|(.*)\|(\d*)\|([^|]*)\|[^|]*\|([^|]*)\|([^|]*)\|([^|]*)\|\d*")


@register("dimensions", "a Dimensions table")
def read_table(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    grid = sample.table(_has_own_column)
    if not grid and (grid := sample.table(lambda cells: {"publicationid", "authors"} <= set(map(simplified, cells)))):
        # A user's own table may have these columns too.
        grid = grid if any(re.fullmatch(_ID, cell.strip()) for _, cells in grid.sample for cell in cells) else None
    return sample.batches(_records(grid, sample.tally)) if grid else None


@near_miss
def check(sample: Sample) -> None:
    named_columns.refuse_by_ids(sample.readings, _ID, "Dimensions")


def _has_own_column(cells: Sequence[str]) -> bool:
    names = set(map(simplified, cells))
    return bool(names & _ONLY_DIMENSIONS) or {"pubyear", "pagination", "timescited"} <= names


def _records(grid: Grid, tally: Tally) -> Iterator[ExportedRecord]:
    for line, row in named_columns.rows(grid, _LAYOUT, tally):
        if not re.fullmatch(_ID, row["publicationid"]):
            raise tabular.no_record(grid, line, "Publication ID")
        references = [_reference(text) for text in _NEXT_REFERENCE.split(row["citedreferences"]) if text]
        if None in references:
            raise tabular.no_record(grid, line, "list of cited references")
        research_fields = "; ".join(value for name, value in row.items() if name.startswith("fieldsofresearch"))
        yield ExportedRecord(
            id=row["publicationid"],
            database="dimensions",
            title=row["title"],
            year=row["pubyear"],
            abstract=row["abstract"],
            doi=values.doi(row["doi"]),
            type=row["publicationtype"],
            subjects=listed(research_fields),
            journal=row["sourcetitle"] or row["anthologytitle"],
            times_cited=row["timescited"],
            funders=[Funder(name) for name in values.each_once(listed(row["funder"]))],
            bylines=_bylines(row),
            references=list(filter(None, references)),
            volume=row["volume"],
            page=values.first_page(row["pagination"]),
            pmid=row["pmid"],
        )
    if "citedreferences" not in _LAYOUT.names(grid.header):
        advice.lacks_references(grid.source.path, "Dimensions", tally)


def _reference(written: str) -> Reference | None:
    """From `[authors]|[author ids]|journal|year|volume|issue|pages|doi|pub.ID|count`. None if it has another form."""
    if not (parts := _REFERENCE.fullmatch(written.strip("; "))):
        return None
    authors, source, year, volume, pages, doi, cited_id = parts.groups()
    author, page, doi = authors.partition(";")[0], values.first_page(pages), values.doi(doi)
    return keys.reference(
        ", ".join(filter(None, (author, year, source, volume, page, doi))),
        cited_id=cited_id,
        dois=[doi] if doi else [],
        author=author,
        year=year,
        source=source,
        volume=volume,
        page=page,
        wording=f"{source} {volume} {page}",
    )


def _bylines(row: Fields) -> list[Byline]:
    """Two columns repeat the authors: one with their addresses as written, one with Dimensions's names for them."""
    names = listed(row["authors"])
    written, named = (_bracketed(names, row[column]) for column in ("authorsrawaffiliation", "authorsaffiliations"))
    bylines = []
    for name, addresses, institutions in zip(names, written, named, strict=True):
        if len(addresses) == len(institutions) == 1:
            affiliations = [Affiliation(addresses[0], institutions[0])]
        else:
            affiliations = [*map(Affiliation, addresses), *(Affiliation(institution=one) for one in institutions)]
        bylines.append(Byline(author_name=name, affiliations=affiliations))
    if any(written) or any(named):
        return bylines
    # In the export for mapping, one list names the institutions of all authors.
    shared = listed(row["researchorganizationsstandardized"] or row["authorsaffiliations"])
    return [*bylines, Byline(affiliations=[Affiliation(institution=one) for one in shared])] if shared else bylines


def _bracketed(names: Sequence[str], written: str) -> list[list[str]]:
    """For each name, the entries in the brackets after it. They may hold brackets too, so the next name ends them."""
    found, rest = [], f"; {written}"
    for name in reversed(names):
        before, mark, after = rest.rpartition(f"; {name} (")
        found.append(values.each_once(listed(after.rpartition(")")[0])) if mark else [])
        rest = before if mark else rest
    return found[::-1]
