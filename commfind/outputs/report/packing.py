"""Data as the report's scripts read it: JSON, compressed, in base 64. app/data/types.ts describes each part."""

import base64
import gzip
import json
from collections.abc import Mapping
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

type Parts = dict[str, str]
"""Packed data by name. A page unpacks only the parts that it needs."""


def pack(data: Any) -> str:
    text = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=5, mtime=0)).decode()


def weight(parts: Mapping[str, str]) -> int:
    """The bytes that the parts take in the file, with the tags around them."""
    return sum(
        len(name) + len(packed) + len('<script type="text/plain" id="data-"></script>\n')
        for name, packed in parts.items()
    )


def columns(table: pa.Table | pd.DataFrame, names: str) -> dict[str, list[Any]]:
    """The named columns as lists, which compress better than rows. Those that are absent or empty are left out.

    Fractions keep all their digits, so that they are rounded only once, when they are shown.
    """
    if isinstance(table, pd.DataFrame):
        table = pa.Table.from_pandas(table.filter(names.split()), preserve_index=False)
    present = [name for name in names.split() if name in table.column_names]
    return {name: table[name].to_pylist() for name in present if table[name].null_count < len(table)}


def places(values: pa.ChunkedArray, among: pa.ChunkedArray) -> pa.ChunkedArray:
    """Where each value first stands in `among`, or null. Parts refer to each other's rows by place, which is short."""
    return pc.index_in(values, among.combine_chunks())


def ordered(table: pa.Table, names: str) -> pa.Table:
    """Sorted by the named columns, with nulls last. A name with a leading minus sign falls."""
    return table.sort_by(
        [(name.lstrip("-"), "descending" if name[0] == "-" else "ascending") for name in names.split()]
    )


def with_column(table: pa.Table, name: str, values: Any) -> pa.Table:
    """The table with this column added or replaced."""
    return table.select([other for other in table.column_names if other != name]).append_column(name, values)
