"""CSV files and workbooks that open properly in Excel, and in which text stays text."""

import io
import math
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

import pandas as pd

from commfind.errors import CommfindError

EXCEL_ROWS = 2**20 - 1
"""The rows that a sheet holds beneath its header."""
SHEET_ROWS = 100_000
"""A longer table stays out of a workbook, which would be slow to write and to open."""
_CELL_CHARACTERS = 32_767
_NARROWEST, _WIDEST = 8, 60


def csv_bytes(table: pd.DataFrame) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that it would run as a formula gets a leading apostrophe."""
    safe = table.copy()
    for name in table.select_dtypes(include=["object", "string"]):
        text = table[name].astype("string")
        safe[name] = text.mask(text.str.lstrip().str.startswith(("=", "+", "-", "@"), na=False), "'" + text)
    return safe.to_csv(index=False, lineterminator="\r\n", float_format="%.10g").encode("utf-8-sig")


def workbook_bytes(sheets: Mapping[str, pd.DataFrame]) -> bytes:
    """An Excel workbook with a sheet for each table, under a fixed header row with filters.

    No text becomes a formula, a link, a number or a date. The same tables always give the same bytes.
    """
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1, tzinfo=UTC)})
        bold = book.add_format({"bold": True, "bottom": 1})
        fraction = book.add_format({"num_format": "0.0##"})
        for name, table in sheets.items():
            if len(table) > EXCEL_ROWS:
                raise CommfindError(
                    f"{name} has {len(table):,} rows, and Excel holds {EXCEL_ROWS:,}. Write a CSV file."
                )
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(table), len(table.columns) - 1)
            for column, (header, values) in enumerate(table.items()):
                style = fraction if pd.api.types.is_float_dtype(values) else None
                sheet.set_column(column, column, _width(str(header), values), style)
                sheet.write_string(0, column, str(header), bold)
                _write_column(sheet, column, values.reset_index(drop=True).dropna())
    return content.getvalue()


def _write_column(sheet: Any, column: int, values: pd.Series) -> None:
    for row, value in zip((values.index + 1).tolist(), values.tolist(), strict=True):
        if isinstance(value, bool):
            sheet.write_boolean(row, column, value)
        elif isinstance(value, int | float) and math.isfinite(value):
            sheet.write_number(row, column, value)
        elif len(text := str(value)) > _CELL_CHARACTERS:
            sheet.write_string(row, column, text[: _CELL_CHARACTERS - 1] + "…")
        else:
            # XlsxWriter would take a text between these tags for its own markup, and leave it unescaped.
            sheet.write_string(row, column, f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text)


def _width(header: str, values: pd.Series) -> int:
    longest = 0 if pd.api.types.is_numeric_dtype(values) else max(map(len, map(str, values[:200].dropna())), default=0)
    return min(max(_NARROWEST, len(header) + 3, longest + 1), _WIDEST)
