"""The one table in which the rows of all files reach Spark, so that each file is parsed once."""

import hashlib
import html
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice
from operator import itemgetter
from typing import Any

import numpy as np
import pyarrow as pa

from commfind.ingest.columns import ARTICLES, AUTHORSHIPS, CITATIONS, CLUSTERING, Kind
from commfind.ingest.decoding import streams
from commfind.ingest.linking import keys
from commfind.ingest.records import ExportedRecord, Tally, plain_number
from commfind.schema.record import RECORD_FIELDS, Reference
from commfind.schema.table import arrow_type

_TYPES = {field.name: field.type_as_read for field in RECORD_FIELDS}
EXPORT_COLUMNS = {
    **{"article_id" if name == "id" else name: sql_type for name, sql_type in _TYPES.items()},
    "database": "string",
    "version": "string",
    "early": "boolean",
    "title_key": "string",
    "work_key": "string",
    "keys": "array<string>",
    "number": "bigint",
    "reference_count": "int",
}
"""The Spark type of each column of an exported record."""
PLAIN_KINDS = (CITATIONS, ARTICLES, AUTHORSHIPS, CLUSTERING)
_BUNDLE = 100
"""A narrow table has so many of its rows in one row of `PARSED`, since Spark pays for each empty column in each row."""


def _row_type(kind: Kind) -> str:
    return f"struct<{', '.join(f'`{name}`: string' for name in kind.columns)}, rivals: array<string>>"


def table_rows(kind: Kind) -> str:
    """The SQL expression that gives the rows of a plain table from those of `PARSED`, with its `rivals` as a list."""
    return f"{kind.name}.*" if kind == ARTICLES else f"inline({kind.name})"


_COLUMNS = {
    "kind": "string",
    **EXPORT_COLUMNS,
    **{kind.name: _row_type(kind) if kind == ARTICLES else f"array<{_row_type(kind)}>" for kind in PLAIN_KINDS},
    "file": "bigint",
    "reading": "bigint",
    "tally_entry": "string",
    "tally_count": "bigint",
}
PARSED = pa.schema({name: arrow_type(kind) for name, kind in _COLUMNS.items()})
"""`kind` says which columns a row fills. It is `exports`, the name of a plain table, or a part of a `Tally`.

`file` and `reading` are numbers for the file that a row comes from and for the way in which it was read.
"""
PARSED_DDL = ", ".join(f"`{name}` {kind}" for name, kind in _COLUMNS.items())

_COPYRIGHT = re.compile(r"(?:Crown )?(?:Copyright:? )?(?:©|\([Cc]\) (?=(?:19|20)\d\d\b))")
_LONGEST_COPYRIGHT = 250
_MARKUP = re.compile(
    r"</?(?:i|b|u|em|strong|sub|sup|inf|scp|italic|bold|span|(?:AbstractText|jats:|mml:)[^<>]{0,200})>"
)
_BREAK = re.compile(r"(?: ?(?:</?(?:p|h[1-6])>|<br ?/?>))+ ?")
_ENTITY = re.compile(r"&#?\w{1,8};")


def number_of(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:7])


def stamped(batch: pa.RecordBatch, **numbers: int) -> pa.RecordBatch:
    """The batch with one number in all the rows of each of these columns."""
    for name, number in numbers.items():
        cells = pa.array(np.full(len(batch), number, np.int64))
        batch = batch.set_column(PARSED.get_field_index(name), name, cells)
    return batch


def table_batches(table: pa.Table, kind: Kind, tally: Tally) -> Iterator[pa.RecordBatch]:
    """Rows of a plain table. Its columns that play no role of this `kind` are rivals for one."""
    tally.tables[kind.name] += len(table)
    for piece in table.to_batches(max_chunksize=50_000):
        given = {name: piece[name] for name in piece.column_names if name in kind.columns}
        if rivals := [piece[name] for name in piece.column_names if name not in given]:
            by_row = np.arange(len(rivals) * len(piece)).reshape(len(rivals), -1).T.ravel()
            given["rivals"] = pa.FixedSizeListArray.from_arrays(pa.concat_arrays(rivals).take(by_row), len(rivals))
        rows = _filled(given, pa.schema(arrow_type(_row_type(kind)))).to_struct_array()
        if kind != ARTICLES:
            rows = pa.ListArray.from_arrays([*range(0, len(rows), _BUNDLE), len(rows)], rows)
        yield _filled({"kind": pa.repeat(kind.name, len(rows)), kind.name: rows}, PARSED)


def count_rows(batch: pa.RecordBatch) -> dict[str, int]:
    """How many records or rows of a plain table the batch holds, under their `kind`."""
    if not len(batch):
        return {}
    kind = batch["kind"][0].as_py()
    return {kind: len(batch if kind in ("exports", ARTICLES.name) else batch[kind].flatten())}


def record_batches(records: Iterable[ExportedRecord], path: str, tally: Tally) -> Iterator[pa.RecordBatch]:
    # Each record gets a number of its own, which tells the references of two copies of a work apart.
    numbered = enumerate(records, number_of(path) << 6)
    while rows := [_row(record, number) for number, record in islice(numbered, 500)]:
        tally.tables.update(exports=len(rows), bylines=sum(bool(row["bylines"]) for row in rows))
        references = _references_column([row.pop("references") for row in rows])
        batch = pa.RecordBatch.from_pylist(rows, PARSED)
        yield batch.set_column(PARSED.get_field_index("references"), "references", references)


def tally_batch(tally: Tally) -> pa.RecordBatch:
    entries = ((part, entry) for part, counts in vars(tally).items() for entry in counts.items())
    rows = [{"kind": part, "tally_entry": text, "tally_count": count} for part, (text, count) in entries]
    return pa.RecordBatch.from_pylist(rows, PARSED)


def _filled(given: dict[str, pa.Array], schema: pa.Schema) -> pa.RecordBatch:
    """The given columns, and nulls in the schema's others."""
    rows = len(next(iter(given.values())))
    columns = [given[part.name].cast(part.type) if part.name in given else pa.nulls(rows, part.type) for part in schema]
    return pa.record_batch(columns, schema=schema)


def _references_column(lists: list[Sequence[Reference]]) -> pa.Array:
    """References are most of an export, and Arrow converts them several times faster part by part."""
    kind, entries = PARSED.field("references").type, list(chain.from_iterable(lists))
    parts = [pa.array(list(map(itemgetter(place), entries)), part.type) for place, part in enumerate(kind.value_type)]
    offsets = pa.array(accumulate(map(len, lists), initial=0), pa.int32())
    return pa.ListArray.from_arrays(offsets, pa.StructArray.from_arrays(parts, type=kind.value_type), kind)


def _row(record: ExportedRecord, number: int) -> dict[str, Any]:
    row = {name: _cleaned(getattr(record, name), sql_type) for name, sql_type in _TYPES.items()}
    author, title = (record.bylines[0].author_name or "") if record.bylines else "", row["title"]
    year = plain_number(row["year"])
    return row | {
        "kind": "exports",
        "article_id": record.id,
        "year": year,
        "times_cited": plain_number(row["times_cited"]),
        "abstract": _without_copyright(row["abstract"]),
        "doi": record.doi,
        "database": record.database,
        "version": record.version,
        "early": record.early,
        "title_key": keys.title_key(title),
        "work_key": keys.work_key(author, year, title),
        "keys": keys.of_record(record, author, year, title),
        "number": number,
        "reference_count": len(record.references),
    }


def _cleaned(value: Any, sql_type: str) -> Any:
    if sql_type == "string":
        return _plain(str(value))
    return list(map(_plain, value)) if sql_type == "array<string>" else value


def _plain(text: str) -> str:
    """The text without HTML entities and formatting tags."""
    if "&" in text or "<" in text:
        text = _BREAK.sub(" ", _MARKUP.sub("", _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)))
    if text.isascii() and "\0" not in text:
        return text.strip()
    # JSON can hold half a surrogate pair, which no UTF-8 table can.
    return streams.tidied(text).strip().encode(errors="replace").decode()


def _without_copyright(abstract: str) -> str:
    """A closing copyright line would put the publisher's name among a community's words."""
    notice = _COPYRIGHT.search(abstract, max(len(abstract) - _LONGEST_COPYRIGHT, 20))
    return abstract[: notice.start()].rstrip() if notice else abstract
