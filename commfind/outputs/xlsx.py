"""Writing a workbook from plain Python values.

This imports neither NumPy nor pandas, which load only once in a process. So it can run in a second interpreter.
"""

import io
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any, NamedTuple

_CELL_CHARACTERS = 32_767


class Column(NamedTuple):
    header: str
    width: int
    has_fractions: bool
    rows: list[int]
    """The places of the cells that are filled, from 0."""
    cells: list[str | float]


class Sheet(NamedTuple):
    rows: int
    columns: list[Column]


def xlsx_bytes(sheets: Mapping[str, Sheet]) -> bytes:
    """A workbook whose sheets each have a fixed header row with filters.

    No text becomes a formula, a link, a number or a date. The same sheets always give the same bytes.
    """
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1, tzinfo=UTC)})
        bold = book.add_format({"bold": True, "bottom": 1})
        fraction = book.add_format({"num_format": "0.0##"})
        for name, (rows, columns) in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, rows, len(columns) - 1)
            for place, column in enumerate(columns):
                sheet.set_column(place, place, column.width, fraction if column.has_fractions else None)
                sheet.write_string(0, place, column.header, bold)
                _write_cells(sheet, place, column)
    return content.getvalue()


def _write_cells(sheet: Any, place: int, column: Column) -> None:
    for row, cell in zip(column.rows, column.cells, strict=True):
        if isinstance(cell, bool):
            sheet.write_boolean(row + 1, place, cell)
        elif not isinstance(cell, str):
            sheet.write_number(row + 1, place, cell)
        elif len(cell) > _CELL_CHARACTERS:
            sheet.write_string(row + 1, place, cell[: _CELL_CHARACTERS - 1] + "…")
        else:
            # XlsxWriter would take a text between these tags for its own markup, and leave it unescaped.
            sheet.write_string(row + 1, place, f"{cell} " if cell.startswith("<r>") and cell.endswith("</r>") else cell)
