"""Small side files, read whole and without Spark: alias tables, seed ids, stop words."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import pyarrow as pa

from commfind.ingest.columns import Kind
from commfind.ingest.decoding import streams, tabular
from commfind.ingest.decoding.streams import Source
from commfind.ingest.formats import plain
from commfind.ingest.readings import Reading
from commfind.ingest.unpacking import reading_of_file
from commfind.settings.inputs import ColumnSettings


def read_kind(path: Path, kind: Kind) -> tuple[pa.Table, Reading]:
    """All the columns of `kind` as trimmed strings or nulls, and how the file was read."""
    source = Source(str(path))
    (found,) = plain.find_tables(source, partial(tabular.readings, source), kind, ColumnSettings())
    empty = pa.schema(dict.fromkeys(kind.columns, pa.string())).empty_table()
    table = pa.concat_tables([empty, *found.pieces], promote_options="default").select(kind.columns)
    return table, replace(reading_of_file(found.reading, source), rows=len(table))


def read_rows(path: Path, columns: Sequence[str]) -> pa.Table:
    """These columns of a table with a header."""
    return read_kind(path, Kind(" and ".join(columns), tuple(columns)))[0]


def read_lines(path: Path) -> list[str]:
    """The trimmed lines of a text file, without empty ones and `#` comments."""
    trimmed = (line.strip() for line in streams.lines(Source(str(path))))
    return [line for line in trimmed if line and not line.startswith("#")]
