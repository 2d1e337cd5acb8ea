"""A record from Web of Science's field tags, whichever kind of file they came in."""

import re
from collections.abc import Iterable, Iterator

from commfind.ingest.conventions import advice, wos_bylines
from commfind.ingest.conventions import fields as values
from commfind.ingest.conventions.named_columns import Fields
from commfind.ingest.conventions.wos_references import parse_reference
from commfind.ingest.records import ExportedRecord, Tally, listed, stand_in_id
from commfind.schema.record import Funder

LISTS = ("au", "af", "ba", "bf", "ca", "gp", "cr", "c1")
"""The tags whose entries stand one a line. All tags are in lower case here."""

_GRANTS = re.compile(r" ?\[[^\]]*\]")
_GLUED = re.compile(r"(.{5,150}?)(?:\1|(?<=\))[A-Z][A-Za-z])")


def records(all_fields: Iterable[Fields], path: str, tally: Tally) -> Iterator[ExportedRecord]:
    has_references = expected = False
    for fields in all_fields:
        has_references = has_references or bool(fields["cr"])
        expected = expected or fields["nr"] != "0"
        yield record(fields)
    if expected and not has_references:
        advice.lacks_references(path, "Web of Science", tally)


def record(fields: Fields) -> ExportedRecord:
    doi, accession = values.doi(fields["di"]), re.sub("^(?:ISI|WOS):?(?=[0A])", "WOS:", fields["ut"])
    accession = re.sub("^ISI:", "WOS:", accession)
    collection, colon, number = accession.partition(":")
    return ExportedRecord(
        id=accession or stand_in_id("wos", doi, *(fields[tag] for tag in ("ti", "py", "so", "au", "vl", "bp"))),
        database=f"wos:{collection}" if colon and collection != "WOS" else "wos",
        title=fields["ti"],
        year=fields["py"] or values.year_in(fields["pd"]),
        abstract=fields["ab"],
        doi=doi,
        type=values.document_type(fields["dt"].partition(";")[0]),
        language=fields["la"],
        subjects=listed(fields["wc"]),
        journal=fields["so"],
        keywords=listed(fields["de"]),
        times_cited=fields["tc"],
        funders=[Funder(name) for name in values.each_once(map(_unglued, listed(_GRANTS.sub("", fields["fu"]))))],
        bylines=wos_bylines.bylines(fields),
        references=[parse_reference(line) for line in fields["cr"].split("\n") if line],
        venues=(fields["j9"], fields["ji"]),
        volume=fields["vl"],
        page=fields["bp"],
        article_number=fields["ar"],
        pmid=number if collection == "MEDLINE" else fields["pm"],
        groups=tuple(listed(f"{fields['ca']}\n{fields['gp']}", "\n")),
        early_year=values.year_in(fields["ea"]),
        early="early access" in fields["dt"].lower(),
    )


def _unglued(funder: str) -> str:
    """Exports from about 2021 append the database's own name for a funder without a space."""
    glued = _GLUED.match(funder)
    return glued[1] if glued and not glued[1].endswith(" ") else funder
