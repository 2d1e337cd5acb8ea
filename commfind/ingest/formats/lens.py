"""Lens's scholarly works, as CSV and as JSON."""

import re
from collections.abc import Iterator, Sequence

import pyarrow as pa

from commfind.ingest.columns import simplified
from commfind.ingest.conventions import advice, json_documents, named_columns
from commfind.ingest.conventions import fields as values
from commfind.ingest.conventions.json_documents import Document, entries, text
from commfind.ingest.conventions.named_columns import Layout
from commfind.ingest.decoding import tabular
from commfind.ingest.decoding.streams import UnrecognisedFileError
from commfind.ingest.decoding.tabular import Grid
from commfind.ingest.formats.registry import Sample, near_miss, register
from commfind.ingest.linking import keys
from commfind.ingest.records import ExportedRecord, Tally, listed
from commfind.schema.record import Affiliation, Byline, Funder

_LENS_ID = re.compile(r"(?:\d{3}-){4}\d\d[\dX]")
_LAYOUT = Layout("Lens", needs=["Lens ID", "Title"], expects=["Publication Year", "Author/s"])
_ONLY_LENS = frozenset({"lensid", "citingworkscount", "citingpatentscount"})
_PATENT = r'"(?:jurisdiction|doc_key)"\s*:'
_GRANT = re.compile(r" \([^()]*\d[^()]*\)")


@register("lens", "a Lens table")
def read_table(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    grid = sample.table(lambda cells: _is_header(cells) and not _lists_patents(cells))
    return _batches(_table_records(grid, sample.tally), sample) if grid else None


@register("lens", "Lens JSON")
def read_json(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    if not json_documents.mentions(sample.head, r'"lens_id"\s*:') or re.search(_PATENT, sample.head):
        return None
    return _batches(json_documents.read(sample.source, _json_record, "Lens work with a Lens ID"), sample)


@near_miss
def check(sample: Sample) -> None:
    is_patent_json = '"lens_id"' in sample.head and json_documents.mentions(sample.head, _PATENT)
    if is_patent_json or sample.table(lambda cells: _is_header(cells) and _lists_patents(cells)):
        raise UnrecognisedFileError(f"{sample.source.path} is a Lens export of patents. Export Scholarly Works.")
    named_columns.refuse_by_ids(sample.readings, _LENS_ID.pattern, "Lens")


def _is_header(cells: Sequence[str]) -> bool:
    return len(cells) > 2 and not _ONLY_LENS.isdisjoint(_LAYOUT.names(cells))


def _lists_patents(cells: Sequence[str]) -> bool:
    return "jurisdiction" in map(simplified, cells)


def _batches(records: Iterator[ExportedRecord], sample: Sample) -> Iterator[pa.RecordBatch]:
    return sample.batches(advice.expecting_references(records, sample.source.path, "Lens", sample.tally))


def _table_records(grid: Grid, tally: Tally) -> Iterator[ExportedRecord]:
    for line, row in named_columns.rows(grid, _LAYOUT, tally):
        if not _LENS_ID.fullmatch(row["lensid"]):
            raise tabular.no_record(grid, line, "Lens ID")
        yield ExportedRecord(
            id=row["lensid"],
            database="lens",
            title=row["title"],
            year=row["publicationyear"] or values.year_in(row["datepublished"]),
            abstract=row["abstract"],
            doi=values.doi(row["doi"]),
            type=values.document_type(row["publicationtype"]),
            subjects=listed(row["fieldsofstudy"]),
            journal=row["sourcetitle"],
            keywords=listed(row["keywords"]),
            times_cited=row["citingworkscount"],
            funders=[Funder(name) for name in values.each_once(listed(_GRANT.sub("", row["funding"])))],
            bylines=[Byline(author_name=name) for name in listed(row["authors"])],
            references=[keys.id_reference(cited) for cited in _LENS_ID.findall(row["references"])],
            volume=row["volume"],
            page=row["startpage"],
            pmid=row["pmid"],
        )


def _json_record(work: Document) -> ExportedRecord | None:
    if not _LENS_ID.fullmatch(text(work, "lens_id")):
        return None
    ids = _ids(work, "external_ids")
    return ExportedRecord(
        id=text(work, "lens_id"),
        database="lens",
        title=text(work, "title"),
        year=text(work, "year_published") or values.year_in(text(work, "date_published")),
        abstract=text(work, "abstract"),
        doi=values.doi(ids.get("doi", "")),
        type=values.document_type(text(work, "publication_type")),
        language=text(work, "languages"),
        subjects=[text(one) for one in (*entries(work.get("source"), "asjc_codes"), *entries(work, "fields_of_study"))],
        journal=text(work, "source", "title"),
        keywords=[text(keyword) for keyword in entries(work, "keywords")],
        times_cited=text(work, "scholarly_citations_count") or "0",
        funders=values.each_once(Funder(name) for one in entries(work, "funding") if (name := text(one, "org"))),
        bylines=[_byline(author) for author in entries(work, "authors")],
        references=[keys.id_reference(cited) for one in entries(work, "references") if (cited := text(one, "lens_id"))],
        volume=text(work, "volume"),
        page=text(work, "start_page"),
        pmid=ids.get("pmid", ""),
    )


def _byline(author: Document) -> Byline:
    name = values.inverted_name(text(author, "last_name"), text(author, "first_name") or text(author, "initials"))
    return Byline(
        values.orcid(_ids(author, "ids").get("orcid", "")),
        name or text(author, "collective_name") or None,
        affiliations=[_affiliation(one) for one in entries(author, "affiliations")],
    )


def _affiliation(given: Document) -> Affiliation:
    """The name is Lens's own only where an id comes with it. Otherwise it is the address as written."""
    name, original, country = (text(given, key) or None for key in ("name", "name_original", "country_code"))
    if known := values.without_url(_ids(given, "ids").get("ror", "")) or text(given, "grid_id"):
        return Affiliation(original, name, known, country)
    return Affiliation(original or name, country=country)


def _ids(document: Document, key: str) -> dict[str, str]:
    return {text(one, "type"): text(one, "value") for one in entries(document, key)}
