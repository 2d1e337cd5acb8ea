"""What every reader of an export produces, and the one table in which all parsed files reach Spark."""

import hashlib
import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import pyarrow as pa

from commfind.ingest.decoding import streams
from commfind.ingest.linking import keys
from commfind.ingest.linking.keys import Reference

_TEXT = "kind article_id cited year title abstract doi type language subjects author_id author_name position"
PARSED = pa.schema(
    {
        **dict.fromkeys(_TEXT.split(), pa.string()),
        "database": pa.string(),
        "version": pa.string(),
        "early": pa.bool_(),
        "title_key": pa.string(),
        "work_key": pa.string(),
        "keys": pa.list_(pa.string()),
        "authors": pa.list_(pa.struct({"author_id": pa.string(), "author_name": pa.string()})),
        "references": pa.list_(pa.struct({"name": pa.string(), "keys": pa.list_(pa.string())})),
        "number": pa.int64(),
    }
)
"""`kind` is `exports`, the name of a plain table, or the part of a `Tally` whose text is in `title`."""

PARSED_NAMES = {"id": "article_id", "citing": "article_id", "cluster": "cited"}
"""Where `PARSED` keeps those columns of plain tables that it has under another name."""

_COPYRIGHT = re.compile(r"(?:Crown )?(?:Copyright:? )?(?:©|\([Cc]\) (?=(?:19|20)\d\d\b))")
_LONGEST_COPYRIGHT = 250
_MARKUP = re.compile(r"</?(?:i|b|em|strong|sub|sup|inf|scp|italic|bold|span)>")
_ENTITY = re.compile(r"&#?\w{1,8};")


@dataclass
class Record:
    """One work as a database exports it. Absent text is empty."""

    id: str
    database: str
    title: str = ""
    year: str = ""
    abstract: str = ""
    doi: str = ""
    type: str = ""
    language: str = ""
    subjects: str = ""
    authors: list[tuple[str | None, str | None]] = field(default_factory=list)
    """Each author's id and name."""
    references: list[Reference] = field(default_factory=list)
    venues: tuple[str, ...] = ()
    """The journal's name and its abbreviations."""
    volume: str = ""
    pages: tuple[str, ...] = ()
    """The first page and the article number."""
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
    """Rows by `kind`, and under `authors` the records that name some."""


def stand_in_id(database: str, doi: str, *description: str) -> str:
    """An id for a record that lacks one: the same in every export of it."""
    return doi or f"{database}:{hashlib.sha256('|'.join(description).encode()).hexdigest()[:16]}"


def as_parsed(table: pa.Table, kind: str) -> Iterator[pa.RecordBatch]:
    given = {PARSED_NAMES.get(name, name): table[name] for name in table.column_names}
    given["kind"] = pa.repeat(kind, len(table))
    columns = [given[part.name] if part.name in given else pa.nulls(len(table), part.type) for part in PARSED]
    return iter(pa.table(columns, schema=PARSED).to_batches(max_chunksize=50_000))


def record_batches(records: Iterable[Record], path: str, tally: Tally) -> Iterator[pa.RecordBatch]:
    # Each record gets a number of its own, which tells the references of two copies of a work apart.
    numbered = enumerate(records, int.from_bytes(hashlib.sha256(path.encode()).digest()[:7]) << 6)
    while rows := [_row(record, number) for number, record in islice(numbered, 500)]:
        tally.tables.update(exports=len(rows), authors=sum(bool(row["authors"]) for row in rows))
        yield pa.RecordBatch.from_pylist(rows, PARSED)


def tally_batch(tally: Tally) -> pa.RecordBatch:
    entries = ((part, entry) for part, counts in vars(tally).items() for entry in counts.items())
    rows = [{"kind": part, "title": text, "number": count} for part, (text, count) in entries]
    return pa.RecordBatch.from_pylist(rows, PARSED)


def _row(record: Record, number: int) -> dict[str, Any]:
    author = (record.authors[0][1] or "") if record.authors else ""
    # An export that went through pandas or a spreadsheet has 1995.0 for 1995.
    year, volume, *pages = (number.removesuffix(".0") for number in (record.year, record.volume, *record.pages))
    title = _plain(record.title)
    years = {year, record.early_year} - {""}
    return {
        "kind": "exports",
        "article_id": record.id,
        "year": record.year,
        "title": title,
        "abstract": _without_copyright(_plain(record.abstract)),
        "doi": record.doi,
        "type": record.type,
        "language": record.language,
        "subjects": _plain(record.subjects),
        "database": record.database,
        "version": record.version,
        "early": record.early,
        "title_key": keys.title_key(title),
        "work_key": keys.work_key(author, year, title),
        "keys": keys.of_record(author, years, title, record.venues, volume, pages),
        "authors": record.authors,
        "references": record.references,
        "number": number,
    }


def _plain(text: str) -> str:
    """The text without HTML entities and formatting tags."""
    text = _MARKUP.sub("", _ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
    # JSON can hold half a surrogate pair, which no UTF-8 table can.
    return streams.tidied(text).strip().encode(errors="replace").decode()


def _without_copyright(abstract: str) -> str:
    """A closing copyright line would put the publisher's name among a community's words."""
    notice = _COPYRIGHT.search(abstract, max(len(abstract) - _LONGEST_COPYRIGHT, 20))
    return abstract[: notice.start()].rstrip() if notice else abstract
