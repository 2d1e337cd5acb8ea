"""Writing the tables that answer a question to the file that `--out` names."""

import os
from collections.abc import Callable, Mapping

import pandas as pd

from commfind.errors import CommfindError
from commfind.files import absolute, local_only
from commfind.outputs.spreadsheet import SHEET_ROWS, csv_bytes, workbook_bytes
from commfind.written import Writer


def checked_target(out: str) -> str:
    """The file's absolute path. This is called first, so that a wrong name costs no time."""
    path = absolute(out)
    local_only(path)
    if not path.lower().endswith((".csv", ".xlsx")) or os.path.isdir(path):
        raise CommfindError(f"--out {out} should name a file that ends in .csv or .xlsx.")
    return path


def write_tables(path: str, tables: Mapping[str, pd.DataFrame], say: Callable[[str], None]) -> list[str]:
    """Write a workbook with a sheet for each table, or else CSV files, and return their paths.

    The first table takes the name that is given. The others go beside it, as `NAME.conflicts.csv` does, and so does a
    table that is too long for a sheet.
    """
    stem, suffix = os.path.splitext(path)
    if suffix.lower() == ".xlsx":
        apart = [name for name, table in tables.items() if len(table) > SHEET_ROWS]
        contents = {path: workbook_bytes({name: table for name, table in tables.items() if name not in apart})}
        if apart:
            say(f"A table of over {SHEET_ROWS:,} rows is written as CSV beside the workbook: {', '.join(apart)}.")
    else:
        first, *apart = tables
        contents = {path: csv_bytes(tables[first])}
    contents |= {f"{stem}.{name.lower().replace(' ', '-')}.csv": csv_bytes(tables[name]) for name in apart}
    for target, content in contents.items():
        Writer(local_only(target), say).write(target, content)
    return list(contents)
