"""Crossref's works, as its API and its data files give them."""

import re
from collections.abc import Iterator

import pyarrow as pa

from commfind.ingest.conventions import advice, free_text, json_documents
from commfind.ingest.conventions import fields as values
from commfind.ingest.conventions.json_documents import Document, entries, text
from commfind.ingest.formats.registry import Sample, register
from commfind.ingest.linking import keys
from commfind.ingest.records import ExportedRecord
from commfind.schema.record import Affiliation, Byline, Funder, Reference

_OWN_KEYS = r'"(?:message-type|references?-count|is-referenced-by-count|doi-asserted-by)"\s*:'
_HEADING = re.compile(r"<(jats:)?title>[^<]*</(jats:)?title>")
_PARAGRAPH = re.compile(r"</?(jats:)?(p|sec|list-item)\b[^<>]*>")


@register("crossref", "Crossref JSON")
def read_json(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    if not json_documents.mentions(sample.head, _OWN_KEYS):
        return None
    records = json_documents.read(sample.source, _record, "Crossref work with a DOI")
    return sample.batches(advice.expecting_references(records, sample.source.path, "Crossref", sample.tally))


def _record(work: Document) -> ExportedRecord | None:
    if not (doi := values.doi(text(work, "DOI"))):
        return None
    printed, online, issued, published = (
        text(work, date, "date-parts") for date in ("published-print", "published-online", "issued", "published")
    )
    funders = (Funder(text(one, "name") or None, text(one, "DOI") or None) for one in entries(work, "funder"))
    return ExportedRecord(
        id=doi,
        database="crossref",
        title=": ".join(filter(None, (_one_line(text(work, "title")), _one_line(text(work, "subtitle"))))),
        year=printed or issued or published or online,
        abstract=_one_line(_PARAGRAPH.sub(" ", _HEADING.sub(" ", text(work, "abstract")))),
        doi=doi,
        type=values.document_type(text(work, "type")),
        language=text(work, "language"),
        subjects=[text(subject) for subject in entries(work, "subject")],
        journal=text(work, "container-title"),
        times_cited=text(work, "is-referenced-by-count"),
        funders=values.each_once(filter(any, funders)),
        bylines=[_byline(author) for author in entries(work, "author")],
        references=[_reference(cited) for cited in entries(work, "reference")],
        venues=(text(work, "short-container-title"),),
        volume=text(work, "volume"),
        page=values.first_page(text(work, "page")),
        article_number=text(work, "article-number"),
        early_year=online,
    )


def _byline(author: Document) -> Byline:
    affiliations = []
    for one in entries(author, "affiliation"):
        ror = next((text(known, "id") for known in entries(one, "id") if text(known, "id-type") == "ROR"), "")
        affiliations.append(Affiliation(text(one, "name") or None, institution_id=values.without_url(ror) or None))
    name = values.inverted_name(text(author, "family"), text(author, "given")) or text(author, "name")
    return Byline(values.orcid(text(author, "ORCID")), name or None, affiliations=list(filter(any, affiliations)))


def _reference(cited: Document) -> Reference:
    doi, author, year = values.doi(text(cited, "DOI")), text(cited, "author"), values.year_in(text(cited, "year"))
    if not (author and year) and (written := text(cited, "unstructured")):
        return free_text.parse_reference(written, doi=doi)
    title = text(cited, "article-title") or text(cited, "volume-title") or text(cited, "series-title")
    source, volume, page = (text(cited, key) for key in ("journal-title", "volume", "first-page"))
    return keys.reference(
        text(cited, "unstructured") or ", ".join(filter(None, (author, year, title, source, volume, page))) or None,
        dois=[doi] if doi else [],
        author=_surname_first(author),
        year=year,
        source=source,
        volume=volume,
        page=page,
        titles=[title] if title else [],
        wording=f"{title} {source} {volume} {page}".strip(),
    )


def _surname_first(author: str) -> str:
    """Publishers deposit `Roe`, `Roe AB`, `AB Roe` or `van Roe`."""
    parts = author.replace(".", ". ").replace(",", " ").split()
    initials = [part for part in parts if part.isupper() and len(part) < 4]
    return f"{' '.join(part for part in parts if part not in initials) or author}, {' '.join(initials)}"


def _one_line(written: str) -> str:
    return " ".join(written.split())
