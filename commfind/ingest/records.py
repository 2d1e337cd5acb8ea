"""What the reader of an export produces."""

import hashlib
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, field

from commfind.schema.record import Record


@dataclass(kw_only=True)
class ExportedRecord(Record):
    """A record, with what serves only to match references with it and to merge it with others."""

    database: str
    venues: tuple[str, ...] = ()
    """The abbreviations of the journal's name."""
    volume: str = ""
    page: str = ""
    """The first page."""
    article_number: str = ""
    pmid: str = ""
    groups: tuple[str, ...] = ()
    """The group authors, under whose names it may be cited as well."""
    early_year: str = ""
    """The year of early access, under which it may be cited as well."""
    early: bool = False
    """Whether this is the early-access version, which a final one overrules."""
    version: str = ""
    """Of several rows with one id, only those of the greatest version count."""


@dataclass
class Tally:
    """What a reader has to say besides its data."""

    facts: Counter[str] = field(default_factory=Counter)
    dropped: Counter[str] = field(default_factory=Counter)
    notes: Counter[str] = field(default_factory=Counter)
    without_references: Counter[str] = field(default_factory=Counter)
    """For each export that lacks its references, the message that says how to get them."""
    tables: Counter[str] = field(default_factory=Counter)
    """Rows by `kind`, the records with `bylines`, and under `KEY citations` the citations that a reading gave."""
    files: Counter[str] = field(default_factory=Counter)
    """For each file that was read, its `path`, its `digest` and its `readings`, as JSON."""


def stand_in_id(database: str, doi: str, *description: str) -> str:
    """An id for a record that lacks one: the same in every export of it."""
    return doi or f"{database}:{hashlib.sha256('|'.join(description).encode()).hexdigest()[:16]}"


def plain_number(text: str) -> str:
    """`1995` for what pandas or a spreadsheet has made of it: `1995.0`, `1,995` or `1.995E+03`. Other text stays."""
    if text.isascii() and (text.isdecimal() or not text):
        return text
    number = unicodedata.normalize("NFKC", text)
    if re.fullmatch(r"\d\.\d+E\+0?\d", number):
        return f"{float(number):.0f}"
    if re.fullmatch(r"[1-9]\d{0,2}([,.' ]\d{3})+", number):
        return re.sub(r"\D", "", number)
    return re.sub(r"^(\d+)[.,]0+$", r"\1", number)


def listed(text: str, separator: str = ";") -> list[str]:
    """The entries of a list that a format writes as one text."""
    return [entry for part in text.split(separator) if (entry := part.strip())]
