"""A record from Scopus's fields, whichever kind of file they came in. They bear the names of its CSV columns."""

import re
from collections.abc import Iterable, Iterator, Sequence

from commfind.folding import words
from commfind.ingest.conventions import fields as values
from commfind.ingest.conventions.named_columns import Fields
from commfind.ingest.conventions.names import only_bearer
from commfind.ingest.conventions.scopus_references import INITIALS, SUFFIX, parse_references
from commfind.ingest.records import ExportedRecord, Tally, listed, stand_in_id
from commfind.schema.record import Affiliation, Byline, Funder

EID = r"2-s2\.0-\d+"

_BYLINE = re.compile(rf"(.+?),? ({INITIALS})")
_NAME_TAIL = re.compile(rf"{INITIALS}|{SUFFIX}")
_CORRESPONDENCE = re.compile(r"\s*([^;]*);.*?(?:email|电子邮件): *([^\s;]+);?", re.DOTALL | re.IGNORECASE)
_FUNDERS = re.compile(r"\n|;(?![^()]*\))")
_GRANTS = re.compile(r", \(.*\)$|: .*\d.*")
_CUT_LIST = 10


def records(all_fields: Iterable[Fields], path: str, tally: Tally) -> Iterator[ExportedRecord]:
    lengths = []
    for fields in all_fields:
        yield (found := record(fields))
        lengths += [len(found.references) + fields["references"].count("undefined")] if found.references else []
    if len(lengths) >= 10 and lengths.count(_CUT_LIST) > len(lengths) / 2:
        tally.notes[
            f"In {path}, {lengths.count(_CUT_LIST):,} of {len(lengths):,} records have exactly {_CUT_LIST} references, "
            "so Scopus seems to have cut the lists short. Export it again, and compare a record with the site."
        ] = 1


def record(fields: Fields) -> ExportedRecord:
    doi, eid = values.doi(fields["doi"]), re.search(EID, fields["eid"] or fields["link"])
    described = (fields[name] for name in ("title", "year", "sourcetitle", "authors", "volume", "pagestart"))
    # A book that Scopus knows only from reference lists has its title in the place of the source.
    book = "" if fields["volume"] or fields["pagestart"] else fields["sourcetitle"]
    return ExportedRecord(
        id=eid[0] if eid else stand_in_id("scopus", doi, *described),
        database="scopus",
        title=fields["title"] or book,
        year=fields["year"],
        abstract=fields["abstract"].removeprefix("[No abstract available]"),
        doi=doi,
        type=fields["documenttype"],
        language=fields["languageoforiginaldocument"],
        journal=fields["sourcetitle"],
        keywords=listed(fields["authorkeywords"]),
        times_cited=fields["citedby"],
        funders=values.each_once(filter(None, map(_funder, _FUNDERS.split(fields["fundingdetails"])))),
        bylines=_bylines(fields),
        references=parse_references(fields["references"]),
        venues=(fields["abbreviatedsourcetitle"],),
        volume=fields["volume"],
        page=fields["pagestart"],
        article_number=fields["artno"],
        pmid=fields["pubmedid"],
        early="in press" in (fields["publicationstage"] + fields["documenttype"]).lower(),
    )


def with_comma(name: str) -> str:
    """`Roe, A.B.` for `Roe A.B.`, so that the surname is known."""
    return f"{parts[1]}, {parts[2]}" if "," not in name and (parts := _BYLINE.fullmatch(name)) else name


def _bylines(fields: Fields) -> list[Byline]:
    ids, names = _authors(fields)
    emails = {
        only_bearer(names, name): email for name, email in _CORRESPONDENCE.findall(fields["correspondenceaddress"])
    }
    addresses = listed(fields["affiliations"])
    own = _own_addresses(names, fields["authorswithaffiliations"], addresses)
    bylines = [
        Byline(ids[place], name, email=emails.get(place), affiliations=list(map(Affiliation, own[place])))
        for place, name in enumerate(names)
    ]
    tied = {address for entries in own for address in entries}
    others = [Affiliation(address) for address in addresses if address not in tied]
    return [*bylines, Byline(affiliations=others)] if others else bylines


def _authors(fields: Fields) -> tuple[Sequence[str | None], list[str]]:
    """The authors' ids and their names."""
    if full := fields["authorfullnames"]:
        parts = [re.findall(r"^(.*?)(?: ?\((\d+)\))?$", entry, re.DOTALL)[0] for entry in listed(full)]
        return [f"scopus:{number}" if number else None for _, number in parts], [name for name, _ in parts]
    names: list[str] = []
    # A list joined by commas has initials alone, so a comma between two words there parts two authors.
    for piece in map(str.strip, re.split(";" if ";" in fields["authors"] else ",", fields["authors"])):
        if names and _NAME_TAIL.fullmatch(piece):
            names[-1] += f", {piece}"
        elif piece:
            names.append(with_comma(piece))
    numbers = re.findall(r"\d+", fields["authorsid"].removesuffix(".0"))
    # Where the two lists differ in length, or a spreadsheet has rounded an id, nothing says whose id is whose.
    is_sure = len(numbers) == len(names) and "E+" not in fields["authorsid"]
    return [f"scopus:{number}" for number in numbers] if is_sure else [None] * len(names), names


def _own_addresses(names: Sequence[str], written: str, addresses: Sequence[str]) -> list[list[str]]:
    """Each author's addresses. Commas join the name and all of them, so they are looked up in the record's list."""
    if len(names) == 1 and addresses:
        return [list(addresses)]
    entries = listed(written)
    surnames = [words(name.partition(",")[0]) for name in names]
    if len(entries) != len(names) or any(
        words(entry[:200])[: len(surname)] != surname for entry, surname in zip(entries, surnames, strict=True)
    ):
        return [[] for _ in names]
    longest_first = sorted(addresses, key=len, reverse=True)
    return [_addresses_in(entry, longest_first) for entry in entries]


def _addresses_in(entry: str, longest_first: Sequence[str]) -> list[str]:
    found, rest = [], entry
    for address in longest_first:
        if address in rest:
            found.append(address)
            rest = rest.replace(address, "")
    if longest_first:
        return sorted(found, key=entry.find)
    name, _, rest = entry.partition(", ")
    rest = rest if _BYLINE.fullmatch(name) else rest.partition(", ")[2]
    return [rest] if rest else []


def _funder(written: str) -> Funder | None:
    """`Name (ACR)` from `Name, ACR, (123)`, `Name, ACR: 123`, `Name, ACR, 123` or `123, ACR, Name`."""
    parts = listed(_GRANTS.sub("", written.strip()), ", ")
    parts = [part for part in parts if not re.search(r"\d", part) or re.search(r"[a-z]{4}.* |[a-z]{4} ", part)]
    acronyms = [part for part in parts if " " not in part and sum(map(str.isupper, part)) > 1]
    name = ", ".join(part for part in parts if part not in acronyms)
    # The BibTeX export writes the name twice over.
    name = name[: len(name) // 2] if name[: len(name) // 2] * 2 == name else name
    if name and acronyms:
        return Funder(f"{name} ({acronyms[0]})")
    return Funder(name or acronyms[0]) if name or acronyms else None
