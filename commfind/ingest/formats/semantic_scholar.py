"""Semantic Scholar's papers, as its Graph API gives them."""

from collections.abc import Iterator

import pyarrow as pa

from commfind.ingest.conventions import advice, json_documents
from commfind.ingest.conventions import fields as values
from commfind.ingest.conventions.json_documents import Document, entries, text
from commfind.ingest.formats.registry import Sample, register
from commfind.ingest.linking import keys
from commfind.ingest.records import ExportedRecord, stand_in_id
from commfind.schema.record import Affiliation, Byline, Reference


@register("semantic_scholar", "Semantic Scholar JSON")
def read_json(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    if not json_documents.mentions(sample.head, r'"paperId"\s*:'):
        return None
    records = json_documents.read(sample.source, _record, "Semantic Scholar paper with a paperId")
    return sample.batches(advice.expecting_references(records, sample.source.path, "Semantic Scholar", sample.tally))


def _record(paper: Document) -> ExportedRecord | None:
    """A paper that is known only from reference lists has null for its id."""
    doi, title, year = _doi(paper), text(paper, "title"), text(paper, "year")
    if not (paper["paperId"] or title):
        return None
    types = [text(name) for name in entries(paper, "publicationTypes")]
    return ExportedRecord(
        id=text(paper, "paperId") or stand_in_id("semantic_scholar", doi, title, year),
        database="semantic_scholar",
        title=title,
        year=year or values.year_in(text(paper, "publicationDate")),
        abstract=text(paper, "abstract"),
        doi=doi,
        type=values.document_type(next((kind for kind in ("Review", "JournalArticle") if kind in types), text(types))),
        subjects=[text(subject) for subject in entries(paper, "fieldsOfStudy")],
        journal=text(paper, "publicationVenue", "name") or text(paper, "venue") or text(paper, "journal", "name"),
        times_cited=text(paper, "citationCount"),
        bylines=[_byline(author) for author in entries(paper, "authors")],
        references=[_reference(cited) for cited in entries(paper, "references")],
        volume=text(paper, "journal", "volume"),
        page=values.first_page(text(paper, "journal", "pages")),
        pmid=text(paper, "externalIds", "PubMed"),
    )


def _byline(author: Document) -> Byline:
    number = text(author, "authorId")
    return Byline(
        f"semantic_scholar:{number}" if number else None,
        text(author, "name") or None,
        affiliations=[Affiliation(text(address)) for address in entries(author, "affiliations")],
    )


def _reference(cited: Document) -> Reference:
    title, doi = text(cited, "title"), _doi(cited)
    return keys.reference(
        title or None,
        cited_id=text(cited, "paperId"),
        dois=[doi] if doi else [],
        year=text(cited, "year"),
        titles=[title],
        # Without an id, a short title is mostly a heading or a scrap that was taken for a reference.
        wording=title if title.count(" ") > 2 else "",
    )


def _doi(paper: Document) -> str:
    return values.doi(text(paper, "externalIds", "DOI") or text(paper, "doi"))
