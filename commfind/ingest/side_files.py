"""Small side files, read whole and without Spark: alias tables, seed ids, stop words."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from commfind.ingest.columns import Kind
from commfind.ingest.decoding import streams, tabular
from commfind.ingest.decoding.streams import Source
from commfind.ingest.formats import plain
from commfind.settings.inputs import ColumnSettings


def read_rows(path: Path, columns: Sequence[str]) -> pa.Table:
    """These columns of a table with a header, as trimmed strings; an empty cell is null."""
    kind, own = Kind(" and ".join(columns), tuple(columns)), ColumnSettings()
    grid = plain.locate(tabular.readings(Source(str(path))), kind, own)
    pieces = [piece.select(list(columns)) for piece in plain.read_table(grid, kind, own)]
    return pa.concat_tables(pieces) if pieces else pa.schema(dict.fromkeys(columns, pa.string())).empty_table()


def read_lines(path: Path) -> list[str]:
    """The trimmed lines of a text file, without empty ones and `#` comments."""
    trimmed = (line.strip() for line in streams.lines(Source(str(path))))
    return [line for line in trimmed if line and not line.startswith("#")]
