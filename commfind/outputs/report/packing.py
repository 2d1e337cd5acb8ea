"""Data as the report's scripts read it: JSON, compressed, in base 64. No text of the user's reaches the HTML."""

import base64
import gzip
import json
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc


def pack(data: Any) -> str:
    text = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    return base64.b64encode(gzip.compress(text.encode(), compresslevel=4, mtime=0)).decode()


def columns(table: pa.Table | pd.DataFrame, names: str) -> dict[str, list[Any]]:
    """The named columns as lists, with fractions rounded. Columns compress better than rows."""
    if isinstance(table, pd.DataFrame):
        table = pa.Table.from_pandas(table[names.split()], preserve_index=False)
    found = {name: table[name] for name in names.split()}
    return {
        name: (pc.round(values, 4) if pa.types.is_floating(values.type) else values).to_pylist()
        for name, values in found.items()
    }
