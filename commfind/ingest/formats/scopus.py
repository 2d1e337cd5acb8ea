"""Scopus CSV exports, in the layouts from 2016 on."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

import pyarrow as pa

from commfind.folding import words
from commfind.ingest.columns import simplified
from commfind.ingest.decoding import tabular
from commfind.ingest.decoding.tabular import Grid
from commfind.ingest.formats.registry import Sample, register
from commfind.ingest.linking import keys
from commfind.ingest.linking.identifiers import canonical_id
from commfind.ingest.records import ExportedRecord, Tally, stand_in_id
from commfind.schema.record import Byline, Reference

_EID = re.compile(r"2-s2\.0-\d+")
_INITIALS = r"(?:[^\W\d_a-z][a-z]?\.[ -]{0,2}){1,6}|[A-Z](?:-?[A-Z]){0,3}"
_NAME = rf"[^\s,;:()\d]+(?: [^\s,;:()\d]+){{0,3}}?,? (?:{_INITIALS})(?:,? (?:Jr|Sr|II|III|IV)\.?)?"
_AUTHOR = re.compile(_NAME)
_NEXT_AUTHOR = re.compile(rf"({_NAME}|[Ee]t al\.?)[,;] +")
_BYLINE = re.compile(rf"(.+?),? ({_INITIALS})")
_NAME_TAIL = re.compile(rf"{_INITIALS}|(?:Jr|Sr|II|III|IV)\.?")
_YEAR = re.compile(r"\(((?:1[5-9]|20)\d\d)\)")
_PLACE = re.compile(r", (\d+)(?: \([^)]{1,20}\)|, [^,]{1,20})?, (?:pp?\.|art\. no\.) (\w+)")
_DOI = re.compile(r"10\.\d{4,9}/[^\s,]+")
_MOST_COMMAS = 8
"""A title runs up to one of the reference's next commas; this many are tried."""


@register("scopus", "a Scopus table")
def read_table(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    grid = sample.table(_is_header)
    return sample.batches(_records(grid, sample.tally)) if grid else None


def _is_header(cells: Sequence[str]) -> bool:
    names = set(map(simplified, cells))
    return "id" not in names and "title" in names and len(names & {"authors", "sourcetitle", "eid", "authorsid"}) > 1


def _records(grid: Grid, tally: Tally) -> Iterator[ExportedRecord]:
    names = [simplified(cell) for cell in grid.header]
    while not names[-1]:
        names.pop()
    if "references" not in names:
        tally.without_references[
            f"{grid.source.path} is a Scopus export without references. Export it again as CSV, and under "
            '"Other information" tick "Include references".'
        ] = 1
    for line, cells in tabular.rows(grid):
        aligned = _aligned(cells, names)
        fields = defaultdict(str, zip(names, map(str.strip, aligned), strict=False))
        if len(aligned) != len(names):
            raise tabular.wrong_width(grid, line, cells)
        if not (_EID.fullmatch(fields["eid"]) if fields["eid"] else fields["title"]):
            raise tabular.no_record(grid, line, "EID")
        yield _record(fields)


def split_references(text: str) -> list[str]:
    """A semicolon ends a reference, unless it stands between its authors or inside its title."""
    found: list[list[str]] = []
    in_authors = in_title = False
    for piece in filter(None, map(str.strip, text.split("; "))):
        only_author = bool(_AUTHOR.fullmatch(piece))
        has_author = only_author or bool(_NEXT_AUTHOR.match(piece))
        joins = in_authors or (in_title and not has_author)
        if joins:
            found[-1].append(piece)
        else:
            found.append([piece])
        in_authors, in_title = only_author, (has_author or joins) and not _YEAR.search(piece)
    return ["; ".join(pieces) for pieces in found]


def parse_reference(text: str) -> Reference:
    """The keys of `Doe, J., Title (2015) Journal, 7, pp. 1-9` or `Doe J., Title, Journal, 7, pp. 1-9, (2015)`."""
    dois = [doi.rstrip(".").lower() for doi in _DOI.findall(text)]
    found = [keys.BY_DOI + doi for doi in dois]
    start, surname = 0, ""
    while author := _NEXT_AUTHOR.match(text, start):
        start, surname = author.end(), surname or keys.cited_author(author[1])[0]
    body = text[start : start + 2000]
    if years := list(_YEAR.finditer(body)):
        year, before, after = years[-1][1], body[: years[-1].start()], body[years[-1].end() :]
        titled = before if before.strip() else after
        for title in accumulate(words(part) for part in re.split(r"[,\[]", titled)[:_MOST_COMMAS]):
            found += keys.cited_title_keys(surname, year, title)
        if surname and (place := _PLACE.search(body)):
            venue = body[: place.start()].rpartition(years[-1][0])[2].rpartition(",")[2]
            found.append(keys.page_key(surname, year, keys.venue_key(venue), place[1], place[2]))
    name = min(dois) if dois else " ".join([surname, *words(body)]).strip()
    return Reference(name if name and "no title captured" not in name else None, list(dict.fromkeys(found)), text)


def _aligned(cells: list[str], names: list[str]) -> list[str]:
    """The row as wide as the header, if it can be made so.

    Scopus spreads a long funding text over further fields, and the header may name too few of them. They lie just
    before the references; the EID in the last place proves the mending right.
    """
    surplus = len(cells) - len(names)
    if surplus <= 0 or not any(map(str.strip, cells[len(names) :])):
        return cells[: len(names)]
    funding = [place for place, name in enumerate(names) if name.startswith("fundingtext")]
    if not funding or names[-1] != "eid":
        return cells
    return cells[: funding[-1] + 1] + cells[funding[-1] + 1 + surplus :]


def _record(fields: dict[str, str]) -> ExportedRecord:
    doi, eid = canonical_id(fields["doi"]), _EID.search(fields["eid"] or fields["link"])
    return ExportedRecord(
        id=eid[0] if eid else stand_in_id("scopus", doi, fields["title"], fields["year"], fields["sourcetitle"]),
        database="scopus",
        title=fields["title"],
        year=fields["year"],
        abstract=fields["abstract"].removeprefix("[No abstract available]"),
        doi=doi,
        type=fields["documenttype"],
        language=fields["languageoforiginaldocument"],
        bylines=[Byline(author_id, name) for author_id, name in _authors(fields)],
        journal=fields["sourcetitle"],
        references=[parse_reference(text) for text in split_references(fields["references"])],
        venues=(fields["abbreviatedsourcetitle"],),
        volume=fields["volume"],
        pages=(fields["pagestart"], fields["artno"]),
        early="in press" in (fields["publicationstage"] + fields["documenttype"]).lower(),
    )


def _authors(fields: dict[str, str]) -> list[tuple[str | None, str | None]]:
    if full := fields["authorfullnames"]:
        parts = (re.findall(r"^(.*?)(?: ?\((\d+)\))?$", entry.strip(), re.DOTALL)[0] for entry in full.split(";"))
        return [(f"scopus:{number}" if number else None, name) for name, number in parts if name]
    names: list[str] = []
    for piece in map(str.strip, re.split("[;,]", fields["authors"])):
        if names and _NAME_TAIL.fullmatch(piece):
            names[-1] += f", {piece}"
        elif piece:
            names.append(f"{name[1]}, {name[2]}" if (name := _BYLINE.fullmatch(piece)) else piece)
    numbers = re.findall(r"\d+", fields["authorsid"])
    # Where the two lists differ in length, nothing says whose id is whose.
    ids = [f"scopus:{number}" for number in numbers] if len(numbers) == len(names) else [None] * len(names)
    return list(zip(ids, names, strict=True))
