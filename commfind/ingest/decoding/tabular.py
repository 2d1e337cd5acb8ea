"""A table in delimited text or in a workbook: where its header is, and the rows and columns below it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pyarrow as pa

from commfind.errors import CommfindError
from commfind.ingest.decoding import delimited, workbooks
from commfind.ingest.decoding.delimited import Row, is_filled
from commfind.ingest.decoding.streams import Source

_HEAD_ROWS = 200
_HEADER_WITHIN = 40


@dataclass(frozen=True)
class Grid:
    """One way to read a file as a table: with one separator, or from one sheet."""

    source: Source
    separator: str | None
    """None for a sheet of a workbook."""
    top: list[Row]
    """The first rows, comments included; in a sheet, all rows."""
    header: Sequence[str] = ()
    start: int = 0
    """The line of the header, or the last line above the data."""
    sheet: str | None = None
    sequels: Sequence[Grid] = ()
    """The workbook's other sheets with the same column names, in which the table goes on."""
    by_position: bool = False
    """Whether the names in the header mean nothing to us, so that columns count by their place."""

    @property
    def sample(self) -> list[Row]:
        """The first rows that are not comments."""
        return [row for row in self.top[:_HEAD_ROWS] if not is_comment(row[1])]

    @property
    def first_data(self) -> list[list[str]]:
        """The first full rows below the header."""
        return [cells for line, cells in self.sample if line > self.start and len(cells) == len(self.header)]

    @property
    def sheets(self) -> list[str]:
        return [part.sheet for part in (self, *self.sequels) if part.sheet]

    @property
    def format(self) -> str:
        return f"{delimited.SEPARATORS[self.separator]}-separated text" if self.separator else "workbook"

    def place(self, line: int) -> str:
        """The file and line, for a message."""
        return f"{self.source.path}, {f'sheet {" or ".join(self.sheets)}, ' if self.sheet else ''}line {line}"


def is_comment(cells: Sequence[str]) -> bool:
    return bool(delimited.COMMENT.match(cells[0]))


def readings(source: Source) -> list[Grid]:
    """The file as each separator splits it, or each sheet of a workbook."""
    if not workbooks.is_workbook(source):
        return [Grid(source, mark, top) for mark, top in delimited.first_rows(source, _HEAD_ROWS).items()]
    return [
        Grid(source, None, [row for row in enumerate(sheet, 1) if is_filled(row[1])], sheet=name)
        for name, sheet in workbooks.sheets(source).items()
    ]


def under_header(grids: Sequence[Grid], is_header: Callable[[Sequence[str]], bool]) -> Grid | None:
    """The reading with the topmost header, or the first sheet that has one. Titles above it are passed over."""
    found = [headed for grid in grids if (headed := _with_header(grid, is_header))]
    if not found:
        return None
    # A title such as "Articles" can pass for a header of one column, so the wider one wins.
    best = min(found, key=lambda grid: (len(grid.header) < 2, grid.start if grid.separator else 0))
    sequels = [grid for grid in found if grid.sheet != best.sheet and _names(grid) == _names(best)]
    return replace(best, sequels=sequels)


def unused_sheets(grids: Sequence[Grid], used: Sequence[Grid]) -> list[str]:
    """The sheets that hold something, but no part of the `used` tables."""
    read = {sheet for grid in used for sheet in grid.sheets}
    return [grid.sheet for grid in grids if grid.sheet and grid.top and grid.sheet not in read]


def rows(grid: Grid) -> Iterator[Row]:
    """The rows below the header, without empty ones and the repeated headers of joined files."""
    for piece in _pieces(grid, None):
        yield from piece


def columns(grid: Grid, places: dict[str, int], starts_with_text: bool) -> Iterator[pa.Table]:
    """The named columns as strings, in pieces. A row of the wrong width is refused, as its cells may have shifted.

    Comment lines are left out. Where the first column holds text, a full row that starts with `#` is data.
    """
    width, needed = len(grid.header), max(places.values()) + 1
    for piece in _pieces(grid, places):
        if isinstance(piece, pa.Table):
            yield piece
            continue
        kept = []
        for line, cells in piece:
            if is_comment(cells) and not (starts_with_text and len(cells) == width):
                continue
            if len(cells) < needed or (len(cells) > width and is_filled(cells[width:])):
                raise wrong_width(grid, line, cells)
            kept.append(cells)
        yield pa.table({name: pa.array([row[place] for row in kept], pa.string()) for name, place in places.items()})


def wrong_width(grid: Grid, line: int, cells: Sequence[str]) -> CommfindError:
    shown = (grid.separator or ", ").join(cells)[:80]
    return CommfindError(
        f"{grid.place(line)}: {len(cells)} field(s) where the table has {len(grid.header)}: {shown!r}. "
        "Mend or remove the line; a value that holds the separator or a line break needs double quotes."
    )


def no_record(grid: Grid, line: int, field: str) -> CommfindError:
    return CommfindError(f"{grid.place(line)}: this row has no valid {field}. Mend or remove it.")


def _with_header(grid: Grid, is_header: Callable[[Sequence[str]], bool]) -> Grid | None:
    """A header may be written as a comment, as in `# FromNodeId ToNodeId`, if it is as wide as the data."""
    for line, cells in grid.top[:_HEADER_WITHIN]:
        if not is_header(cells):
            continue
        below = next((row for number, row in grid.sample if number > line), cells)
        may_be_prose = is_comment(cells) or grid.separator == " "
        if is_comment(cells):
            cells = cells if (cells[0].strip(" #%/") or grid.separator != " ") else cells[1:]
        if not may_be_prose or len(cells) == len(below):
            return replace(grid, header=cells, start=line)
    return None


def _pieces(grid: Grid, places: dict[str, int] | None) -> Iterator[Any]:
    """The data as lists of rows. With `places`, regular text comes as tables of those columns."""
    if grid.separator:
        layout = delimited.Layout(grid.source, grid.separator, grid.header, grid.start)
        yield from delimited.pieces(
            layout, lambda text: delimited.read_regular(text, layout, places) if places else None
        )
        return
    for sheet in (grid, *grid.sequels):
        data = [row for row in sheet.top if row[0] > sheet.start and row[1] != sheet.header]
        if sheet.header != grid.header:
            place = {_name(cell): place for place, cell in enumerate(sheet.header)}
            order = [place.get(_name(cell)) for cell in grid.header]
            data = [(line, ["" if place is None else cells[place] for place in order]) for line, cells in data]
        yield data


def _names(grid: Grid) -> list[str]:
    return sorted(filter(None, map(_name, grid.header)))


def _name(cell: str) -> str:
    return cell.strip().casefold()
