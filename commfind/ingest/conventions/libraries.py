"""BibTeX and RIS files, whose entries may come from Web of Science, from Scopus or from a reference manager."""

import re
from collections.abc import Iterable, Iterator

from commfind.ingest.conventions import advice, free_text
from commfind.ingest.conventions import fields as values
from commfind.ingest.conventions.named_columns import Fields
from commfind.ingest.records import ExportedRecord, Tally, listed, stand_in_id
from commfind.schema.record import Affiliation, Byline

_ORIGINS = {"wos": "Web of Science", "scopus": "Scopus"}


def records(entries: Iterable[ExportedRecord], path: str, tally: Tally) -> Iterator[ExportedRecord]:
    """The entries. If none has references, the tally says how to get them from where the last one came from."""
    origin, has_references = "", False
    for entry in entries:
        origin, has_references = entry.database.partition(":")[0], has_references or bool(entry.references)
        yield entry
    if not has_references:
        advice.lacks_references(path, _ORIGINS.get(origin, "a reference manager"), tally)


def record(fields: Fields) -> ExportedRecord:
    """An entry of a reference manager. Its id is its DOI, since citation keys differ from one library to the next."""
    doi = values.doi(fields["doi"]) or ("doi.org/" in fields["url"] and values.doi(fields["url"])) or ""
    described = (fields[name] for name in ("title", "year", "journal", "authors", "volume", "page"))
    addresses = [Affiliation(address) for address in listed(fields["addresses"], "\n")]
    pmid = re.search(r"PMID: ?(\d+)", fields["notes"])
    return ExportedRecord(
        id=stand_in_id("library", doi, *described),
        database="library",
        title=fields["title"],
        year=fields["year"],
        abstract=fields["abstract"],
        doi=doi,
        type=values.document_type(fields["type"]),
        language=fields["language"],
        journal=fields["journal"],
        keywords=listed(fields["keywords"], "\n"),
        bylines=[
            *(Byline(author_name=name) for name in listed(fields["authors"], "\n")),
            *([Byline(affiliations=addresses)] if addresses else []),
        ],
        references=[free_text.parse_reference(text) for text in listed(fields["references"], "\n")],
        volume=fields["volume"],
        page=fields["page"],
        pmid=fields["pmid"] or (pmid[1] if pmid else ""),
    )


def times_cited(notes: str) -> str:
    """The count that Scopus and Web of Science put in a note."""
    found = re.search(r"(?:cited by|Times Cited in Web of Science Core Collection)[ :]*(\d+)", notes, re.IGNORECASE)
    return found[1] if found else ""
