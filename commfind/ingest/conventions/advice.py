"""What to tell the user whose export lacks its references."""

from collections.abc import Iterable, Iterator

from commfind.ingest.records import ExportedRecord, Tally

_FETCH = "let `commfind fetch` download the works from OpenAlex."
_HOW = {
    "Web of Science": "Export it again from the Core Collection as a plain text or tab-delimited file, with Record "
    'Content set to "Full Record and Cited References".',
    "Scopus": 'Export it again as CSV, and under "Other information" tick "Include references".',
    "OpenAlex": "The website's exports have none. Use `commfind fetch`, which downloads works with their references.",
    "Lens": 'Export it again from Lens, with "References" among the fields.',
    "Dimensions": 'Export it again with "Export for bibliometric mapping", the only form that has them.',
    "PubMed": "Add iCite's table for the same PMIDs, from icite.od.nih.gov, which lists the citations.",
    "iCite": "Download it again with the fields `references` and `cited_by`, or `citedPmids` and `citedByPmids`.",
    "Crossref": f"Ask for the field `reference`. Where publishers deposit none, {_FETCH}",
    "Semantic Scholar": "Ask for the papers again with `references` among the `fields`.",
    "bibliometrix": "Give the database's own export, made with cited references.",
    "a reference manager": f"Reference managers keep none. Give a database's own export, or {_FETCH}",
}


def lacks_references(path: str, database: str, tally: Tally) -> None:
    tally.without_references[f"{path} is an export from {database} without references. {_HOW[database]}"] = 1


def expecting_references(
    records: Iterable[ExportedRecord], path: str, database: str, tally: Tally
) -> Iterator[ExportedRecord]:
    """The records. If none of them turns out to have a reference, the tally says how to get them."""
    has_references = False
    for record in records:
        has_references = has_references or bool(record.references)
        yield record
    if not has_references:
        lacks_references(path, database, tally)
