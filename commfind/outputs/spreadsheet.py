"""CSV files and workbooks that open properly in Excel, and in which text stays text."""

import math
from collections.abc import Mapping

import pandas as pd

from commfind.errors import CommfindError
from commfind.outputs.xlsx import Column, Sheet, xlsx_bytes

EXCEL_ROWS = 2**20 - 1
"""The rows that a sheet holds beneath its header."""
SHEET_ROWS = 100_000
"""A longer table stays out of a workbook, which would be slow to write and to open."""
_NARROWEST, _WIDEST = 8, 60


def csv_bytes(table: pd.DataFrame) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that it would run as a formula gets a leading apostrophe."""
    safe = table.copy()
    for name in table.select_dtypes(include=["object", "string"]):
        text = table[name].astype("string")
        safe[name] = text.mask(text.str.lstrip().str.startswith(("=", "+", "-", "@"), na=False), "'" + text)
    return safe.to_csv(index=False, lineterminator="\r\n", float_format="%.10g").encode("utf-8-sig")


def workbook_bytes(sheets: Mapping[str, pd.DataFrame]) -> bytes:
    """An Excel workbook with a sheet for each table."""
    return xlsx_bytes(as_sheets(sheets))


def as_sheets(tables: Mapping[str, pd.DataFrame]) -> dict[str, Sheet]:
    for name, table in tables.items():
        if len(table) > EXCEL_ROWS:
            raise CommfindError(f"{name} has {len(table):,} rows, and Excel holds {EXCEL_ROWS:,}. Write a CSV file.")
    return {
        name: Sheet(len(table), [_column(str(header), values) for header, values in table.items()])
        for name, table in tables.items()
    }


def _column(header: str, values: pd.Series) -> Column:
    filled = values.reset_index(drop=True).dropna()
    cells = [cell if isinstance(cell, int | float) and math.isfinite(cell) else str(cell) for cell in filled.tolist()]
    return Column(header, _width(header, values), pd.api.types.is_float_dtype(values), filled.index.tolist(), cells)


def _width(header: str, values: pd.Series) -> int:
    longest = 0 if pd.api.types.is_numeric_dtype(values) else max(map(len, map(str, values[:200].dropna())), default=0)
    return min(max(_NARROWEST, len(header) + 3, longest + 1), _WIDEST)
