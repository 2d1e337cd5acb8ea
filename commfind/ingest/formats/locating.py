"""Find the plain tables in delimited text or a workbook: their separator, their header and their kind."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from commfind.errors import CommfindError
from commfind.ingest.columns import CITATIONS, Kind, find_columns, fits, kind_of
from commfind.ingest.decoding import tabular
from commfind.ingest.decoding.streams import UnrecognisedFileError
from commfind.ingest.decoding.tabular import Grid
from commfind.ingest.linking import identifiers
from commfind.settings.inputs import ColumnSettings

_DECIMAL_COMMA = re.compile(r"\s*[+-]?\d+,\d+([Ee][+-]?\d+)?\s*")


def locate(readings: Sequence[Grid], kind: Kind, own: ColumnSettings, *, any_names: bool = False) -> Grid:
    """Find a table of this kind in a file. Where the kind allows, it may lack a header.

    With `any_names`, the first two columns are taken under any header that has none of ours.
    """
    # The authorships of a workbook would fit as its articles too, so a sheet that is of this very kind goes first.
    sheets = [] if readings[0].separator else readings
    if grid := tabular.under_header(sheets, lambda cells: kind_of(cells, own) == kind):
        return grid
    if grid := tabular.under_header(readings, lambda cells: fits(cells, kind, own)):
        return grid
    grid = likeliest(readings)
    if not grid.sample:
        raise CommfindError(f"{grid.source.path} has no rows, only comments or empty lines.")
    width = _usual_width(grid)
    # Whatever is narrower than the table and above it is a title.
    sample = grid.sample[next(n for n, (_, cells) in enumerate(grid.sample) if len(cells) >= min(width, 2)) :]
    line, first = sample[0]
    if kind.header_optional and width > 1 and not find_columns(first, kind, own).keys() & set(kind.required):
        has_weight = [cell.strip().lower() for cell in first[2:]] == ["weight"]
        if not (has_weight or _looks_like_names(first, [cells for _, cells in sample[1:]])):
            return replace(grid, header=[""] * max(width, len(first)), start=line - 1)
        if any_names and (len(first) == 2 or has_weight):
            headed = tabular.under_header(sheets, lambda cells: cells == first)
            return replace(headed or replace(grid, header=first, start=line), by_position=True)
    return replace(grid, header=first, start=line)


def recognise(readings: Sequence[Grid], own: ColumnSettings) -> list[tuple[Grid, Kind]]:
    """The table of a text file, or those of a workbook, where the user did not say what kind they are."""
    tables: list[tuple[Grid, Kind]] = []
    left = list(readings)
    while grid := tabular.under_header(left, lambda cells: bool(kind_of(cells, own))):
        if not _is_prose(grid) and (kind := kind_of(grid.header, own, lambda: grid.first_data)):
            tables.append((grid, kind))
        left = [sheet for sheet in left if sheet.sheet and sheet.sheet not in grid.sheets]
    if tables:
        return tables
    path, rows = readings[0].source.path, [cells for _, cells in likeliest(readings).sample[1:]]
    if rows and all(len(cells) in (2, 3) and re.search(r"\d", cells[0]) for cells in rows):
        raise UnrecognisedFileError(
            f"{path} has pairs of ids, but no header that says what they are. If they are citations, "
            f"give the file with --{CITATIONS.name}."
        )
    raise UnrecognisedFileError(f"{path} is no export, and no table with column names that are known.")


def _is_prose(grid: Grid) -> bool:
    """A sentence of a README can hold the names of columns, but the lines below it have other numbers of words."""
    return grid.separator == " " and 2 * len(grid.first_data) <= sum(line > grid.start for line, _ in grid.sample)


def likeliest(readings: Sequence[Grid]) -> Grid:
    """The reading of a file without a known header: the first separator that splits most of its rows."""
    if any(map(_has_commas_in_values, readings)):
        readings = [grid for grid in readings if grid.separator != ","]
    return max(readings, key=_regularity)


def _has_commas_in_values(grid: Grid) -> bool:
    """Whether this separator makes a table in which commas belong to values, as in `1;2;0,5` or `Doe, J;Roe, A`."""
    if grid.separator not in (";", "|", " ") or _regularity(grid) < 1:
        return False
    rows = [cells for _, cells in grid.sample if len(cells) > 1]
    return len(set(map(len, rows))) == 1 and all(
        _DECIMAL_COMMA.fullmatch(cell) if place > 1 else grid.separator == ";" and not re.search(r",\S", cell)
        for cells in rows
        for place, cell in enumerate(cells)
        if "," in cell
    )


def _usual_width(grid: Grid) -> int:
    widths = Counter(len(cells) for _, cells in grid.sample)
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _regularity(grid: Grid) -> float:
    """The share of rows that split into several cells. Any share over a half counts as 1."""
    split = sum(len(cells) > 1 for _, cells in grid.sample) / max(len(grid.sample), 1)
    return split if split <= 0.5 else 1


def _looks_like_names(first: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether a first row is a header of unknown names: words above numbers, or above ids that all have digits."""
    names = [cell.strip() for cell in first[:2]]
    ids = [cell.strip() for cells in below for cell in cells[:2] if not re.match(identifiers.NO_VALUE, cell.strip())]
    if not ids or set(names) & set(ids):
        return False
    shapes = (r"^[\d.]+$", r"\d")
    return any(
        all(re.search(shape, cell) for cell in ids) and not any(re.search(shape, name) for name in names)
        for shape in shapes
    )
