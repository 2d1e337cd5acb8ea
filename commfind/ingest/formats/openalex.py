"""OpenAlex works: JSON Lines, pages of the API, and CSV."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

import pyarrow as pa

from commfind.ingest.conventions import advice, json_documents, named_columns
from commfind.ingest.conventions import fields as values
from commfind.ingest.conventions.fields import without_url
from commfind.ingest.conventions.json_documents import Document, entries, text
from commfind.ingest.conventions.named_columns import Fields, Layout
from commfind.ingest.decoding import tabular
from commfind.ingest.decoding.tabular import Grid
from commfind.ingest.formats.registry import Sample, register
from commfind.ingest.linking import keys
from commfind.ingest.linking.identifiers import DELETED_WORK
from commfind.ingest.records import ExportedRecord, Tally, listed
from commfind.schema.record import Affiliation, Byline, Funder

FIELDS = (
    "id", "doi", "updated_date", "publication_year", "title", "display_name", "abstract_inverted_index", "authorships",
    "type", "language", "primary_topic", "primary_location", "keywords", "cited_by_count", "funders", "grants",
)  # fmt: skip
"""The fields of a work that describe it, beside its references."""

_WORK_ID = re.compile(r"W\d+")
_OTHER_NAMES = {
    "workid": "id", "displayname": "title", "year": "publicationyear", "citationcount": "citedbycount",
    "author": "authorshipsauthordisplayname", "authorids": "authorshipsauthorid",
    "institution": "authorshipsinstitutionsdisplayname", "source": "primarylocationsourcedisplayname",
    "funder": "fundersdisplayname", "keyword": "keywordsdisplayname",
}  # fmt: skip
_LAYOUT = Layout("OpenAlex", needs=["id"], aliases=_OTHER_NAMES)


@register("openalex", "OpenAlex JSON")
def read_json(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    own = r'"id"\s*:\s*"(?:https:\\?/\\?/openalex\.org\\?/)?W\d|"referenced_works"'
    return sample.batches(_json_records(sample)) if json_documents.mentions(sample.head, own) else None


@register("openalex", "an OpenAlex table")
def read_table(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    grid = sample.table(_has_api_names)
    if not grid and (grid := sample.table(_has_website_names)):
        # A user's own table may have a column "Work ID" too.
        grid = grid if any("openalex.org/W" in cell for _, cells in grid.sample for cell in cells) else None
    return sample.batches(_table_records(grid, sample.tally)) if grid else None


def as_record(work: Document, tally: Tally) -> ExportedRecord:
    cited = [without_url(reference) for reference in entries(work, "referenced_works") if reference]
    if deleted := cited.count(DELETED_WORK):
        tally.dropped["references to works that OpenAlex deleted"] += deleted
    return ExportedRecord(
        id=without_url(work["id"]),
        database="openalex",
        title=text(work, "title") or text(work, "display_name"),
        year=text(work, "publication_year"),
        abstract=text(work, "abstract") or _abstract(work.get("abstract_inverted_index"), tally),
        doi=values.doi(text(work, "doi")),
        type=text(work, "type"),
        language=text(work, "language"),
        subjects=listed(without_url(text(work, "primary_topic", "subfield", "id"))),
        journal=text(work, "primary_location", "source", "display_name"),
        keywords=[name for one in entries(work, "keywords") if (name := text(one, "display_name"))],
        times_cited=text(work, "cited_by_count"),
        funders=_funders(work),
        bylines=[_byline(authorship) for authorship in entries(work, "authorships")],
        references=[keys.id_reference(one) for one in cited if one != DELETED_WORK],
        volume=text(work, "biblio", "volume"),
        page=text(work, "biblio", "first_page"),
        pmid=without_url(text(work, "ids", "pmid")),
        version=text(work, "updated_date"),
    )


def _byline(authorship: Document) -> Byline:
    """An author without an id is OpenAlex's way to say that it knows of none. The others keep their places."""
    addresses = {
        institution: text(one, "raw_affiliation_string") or None
        for one in entries(authorship, "affiliations")
        for institution in entries(one, "institution_ids")
    }
    affiliations = [
        Affiliation(addresses.get(one.get("id")), name, _organisation_id(one), text(one, "country_code") or None)
        for one in entries(authorship, "institutions")
        if (name := text(one, "display_name"))
    ]
    known = {affiliation.text for affiliation in affiliations}
    written = map(text, entries(authorship, "raw_affiliation_strings"))
    affiliations += [Affiliation(address) for address in written if address and address not in known]
    if not (author := without_url(text(authorship, "author", "id"))):
        return Byline(affiliations=affiliations)
    name = text(authorship, "author", "display_name") or text(authorship, "raw_author_name")
    return Byline(f"openalex:{author}", name or None, affiliations=affiliations)


def _funders(work: Document) -> list[Funder]:
    """Works from before 2026 have `grants` in place of `funders`."""
    grants = [
        {"id": one.get("funder"), "display_name": one.get("funder_display_name")} for one in entries(work, "grants")
    ]
    named = (one for one in entries(work, "funders") or grants if one.get("display_name"))
    return values.each_once(Funder(text(one, "display_name"), _organisation_id(one)) for one in named)


def _organisation_id(organisation: Document) -> str | None:
    return without_url(text(organisation, "ror") or text(organisation, "id")) or None


def _json_records(sample: Sample) -> Iterator[ExportedRecord]:
    def convert(work: Document) -> tuple[ExportedRecord, bool] | None:
        record = as_record(work, sample.tally)
        return (record, "referenced_works" in work) if _WORK_ID.fullmatch(record.id) else None

    has_references = False
    for record, listed_them in json_documents.read(sample.source, convert, "OpenAlex work with an id such as W123"):
        has_references = has_references or listed_them
        yield record
    if not has_references:
        advice.lacks_references(sample.source.path, "OpenAlex", sample.tally)


def _has_api_names(cells: Sequence[str]) -> bool:
    names = [cell.strip().lower() for cell in cells]
    return "id" in names and any(re.fullmatch(r"referenced.works|authorships[._ ][\w. ]+", name) for name in names)


def _has_website_names(cells: Sequence[str]) -> bool:
    return {"work id", "title"} <= {cell.strip().lower() for cell in cells}


def _table_records(grid: Grid, tally: Tally) -> Iterator[ExportedRecord]:
    for line, row in named_columns.rows(grid, _LAYOUT, tally):
        if not _WORK_ID.fullmatch(without_url(row["id"])):
            raise tabular.no_record(grid, line, "OpenAlex id, such as W123")
        yield _table_record(row, tally)
    if "referencedworks" not in _LAYOUT.names(grid.header):
        advice.lacks_references(grid.source.path, "OpenAlex", tally)


def _table_record(row: Fields, tally: Tally) -> ExportedRecord:
    """Lists are joined by `|`. The institutions of all authors form one list, so they belong to no particular one."""

    def named(column: str) -> list[Document]:
        return [{"display_name": name} for name in values.each_once(listed(row[column], "|"))]

    work: Document = {
        **{name: row[name] for name in ("id", "doi", "title", "abstract", "type", "language")},
        **{name: row[name.replace("_", "")] for name in ("publication_year", "cited_by_count", "updated_date")},
        "abstract_inverted_index": row["abstractinvertedindex"],
        "referenced_works": _WORK_ID.findall(row["referencedworks"]),
        "primary_topic": {"subfield": {"id": row["primarytopicsubfieldid"]}},
        "primary_location": {"source": {"display_name": row["primarylocationsourcedisplayname"]}},
        "biblio": {"volume": row["bibliovolume"], "first_page": row["bibliofirstpage"]},
        "ids": {"pmid": row["idspmid"]},
        "keywords": named("keywordsdisplayname"),
        "funders": named("fundersdisplayname") or named("grantsfunderdisplayname"),
    }
    record = as_record(work, tally)
    ids, people = (row[f"authorshipsauthor{part}"].split("|") for part in ("id", "displayname"))
    if row["authorshipsauthorid"]:
        authors = zip_longest(ids, people if len(people) == len(ids) else ())
        bylines = [
            _byline({"author": {"id": re.findall(r"A\d+", author), "display_name": name}}) for author, name in authors
        ]
    else:
        bylines = [Byline(author_name=name.strip()) for name in people if name.strip()]
    institutions = _byline({"institutions": named("authorshipsinstitutionsdisplayname")})
    record.bylines = [*bylines, institutions] if institutions.affiliations else bylines
    return record


def _abstract(index: Any, tally: Tally) -> str:
    """The text of `{"word": [positions]}`, which may itself come as a JSON string."""
    try:
        index = (json.loads(index) if index and isinstance(index, str) else index) or {}
        index = index["InvertedIndex"] if isinstance(index.get("InvertedIndex"), dict) else index
        placed = {int(place): word for word, places in index.items() for place in places or ()}
        return " ".join([placed[place] for place in sorted(placed)])
    except ValueError, AttributeError, TypeError:
        tally.dropped["abstracts whose word index is damaged"] += 1
        return ""
