"""Rows and cells from delimited text or a workbook: where the header is, and the columns below it."""

import csv
import io
import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from commfind.errors import CommfindError
from commfind.ingest.decoding import streams
from commfind.ingest.decoding.streams import Source, UnrecognisedFileError

SEPARATORS = ("\t", ",", ";", "|", " ")
MAX_WORKBOOK = 1_000_000_000
"""Bytes in an unpacked workbook, which is read whole."""

_HEAD_ROWS = 200
_COMMENT = re.compile(r"\s*(#(?!N/A)|%|//|```|sep=.?$)")
_WORKBOOK_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

Row = tuple[int, list[str]]
"""A line number and the cells that start on it."""


@dataclass(frozen=True)
class Grid:
    """One way to read a file as a table."""

    source: Source
    separator: str | None
    """None for a sheet of a workbook."""
    top: list[Row]
    """The first rows, comments included; in a sheet, all rows."""
    header: Sequence[str] = ()
    start: int = 0
    """The line of the header, or the last line above the data."""

    @property
    def sample(self) -> list[Row]:
        """The first rows that are no comments."""
        return [row for row in self.top[:_HEAD_ROWS] if not is_comment(row[1])]


def is_comment(cells: Sequence[str]) -> bool:
    return bool(_COMMENT.match(cells[0]))


def is_workbook(source: Source) -> bool:
    return streams.first_bytes(source, 4) in _WORKBOOK_MAGIC


def readings(source: Source) -> list[Grid]:
    """The file under each separator, or each sheet of a workbook."""
    if is_workbook(source):
        return _sheets(source)
    head = streams.head(source)
    if not head.strip():
        raise UnrecognisedFileError(f"{source.path} is empty.")
    # A cut line or quote at the end does no harm here, as the data is read again from the top.
    start = [f"{line[: 1 << 16]}\n" for line in head.split("\n", _HEAD_ROWS)[:_HEAD_ROWS]]
    csv.field_size_limit(streams.MAX_LINE)
    return [
        Grid(source, mark, [(n, cells) for n, line in enumerate(start, 1) if _filled(cells := _split(line, mark))])
        for mark in SEPARATORS
    ]


def under_header(grids: Sequence[Grid], is_header: Callable[[Sequence[str]], bool]) -> Grid | None:
    """The reading with the topmost header. Titles and notes above it are passed over.

    A header may be written as a comment, as in `# FromNodeId ToNodeId`, if it is as wide as the data.
    """
    found = []
    for grid in grids:
        for line, cells in grid.top[:40]:
            if not is_header(cells):
                continue
            below = next((row for number, row in grid.sample if number > line), cells)
            is_prose = is_comment(cells) or grid.separator == " "
            if is_comment(cells):
                cells = cells if (cells[0].strip(" #%/") or grid.separator != " ") else cells[1:]
            if not is_prose or len(cells) == len(below):
                found.append(replace(grid, header=cells, start=line))
                break
    # A title such as "Articles" can pass for a header of one column, so the wider one wins.
    return min(found, key=lambda grid: (len(grid.header) < 2, grid.start), default=None)


def rows(grid: Grid) -> Iterator[Row]:
    """The rows below the header, without empty ones and the repeated headers of joined files."""
    for piece in _pieces(grid, lambda block: None):
        yield from piece


def columns(grid: Grid, places: dict[str, int], starts_with_text: bool) -> Iterator[pa.Table]:
    """The named columns as strings, in pieces. A row of the wrong width is refused, as its cells may have shifted.

    Comment lines are left out. Where the first column holds text, a full row that starts with `#` is data.
    """
    width, needed = len(grid.header), max(places.values()) + 1
    for piece in _pieces(grid, lambda block: _read_regular(block, grid, places)):
        if isinstance(piece, pa.Table):
            yield piece
            continue
        kept = []
        for line, cells in piece:
            if is_comment(cells) and not (starts_with_text and len(cells) == width):
                continue
            if len(cells) < needed or (len(cells) > width and _filled(cells[width:])):
                raise wrong_width(grid, line, cells)
            kept.append(cells)
        yield pa.table({name: pa.array([row[place] for row in kept], pa.string()) for name, place in places.items()})


def wrong_width(grid: Grid, line: int, cells: Sequence[str]) -> CommfindError:
    shown = (grid.separator or ", ").join(cells)[:80]
    return CommfindError(
        f"{grid.source.path}, line {line}: {len(cells)} field(s) where the table has {len(grid.header)}: {shown!r}. "
        "Mend or remove the line; a value that holds the separator or a line break needs double quotes."
    )


def no_record(grid: Grid, line: int, field: str) -> CommfindError:
    return CommfindError(f"{grid.source.path}, line {line}: this row has no valid {field}. Mend or remove it.")


def _pieces(grid: Grid, shortcut: Callable[[str], pa.Table | None]) -> Iterator[Any]:
    """Each block of the file as a list of rows, or as the table that `shortcut` makes of it."""
    if grid.separator is None:
        yield [row for row in grid.top if row[0] > grid.start and row[1] != grid.header]
        return
    csv.field_size_limit(streams.MAX_LINE)
    blocks, line = streams.blocks(grid.source), 0
    for block in blocks:
        while block and (line < grid.start or (not line and _COMMENT.match(block))):
            block, line = block.partition("\n")[2], line + 1
        if block and (table := shortcut(block)) is not None:
            line += block.count("\n")
            yield table
        else:
            piece, line = _parse(deque(io.StringIO(block)), blocks, line, grid)
            yield piece


def _parse(waiting: deque[str], blocks: Iterator[str], line: int, grid: Grid) -> tuple[list[Row], int]:
    """Parse the waiting lines, and one more block whenever a quoted cell runs past their end."""
    separator, used = grid.separator or "", list[str]()

    def next_line() -> str:
        if not waiting:
            waiting.extend(io.StringIO(next(blocks, "")))
        if not waiting:
            raise csv.Error
        used.append(text := waiting.popleft())
        return _single_spaced(text) if separator == " " else text

    reader, found = csv.reader(iter(next_line, None), delimiter=separator, skipinitialspace=True, strict=True), []
    while waiting:
        used.clear()
        try:
            cells = next(reader)
        except csv.Error:
            cells = None
        if cells is None or len(used) > 1:
            cells = _settle_quotes(cells, used, waiting, grid, line + 1)
        if _filled(cells) and cells != grid.header:
            found.append((line + 1, cells))
        line += len(used)
    return found, line


def _settle_quotes(cells: list[str] | None, used: list[str], waiting: deque[str], grid: Grid, line: int) -> list[str]:
    """The row where quotes were malformed (no `cells`) or ran over several lines. Lines not its own wait again.

    Tab-separated files often quote nothing, so that a title may begin with a quote. Then each line is a full row.
    """
    width = len(grid.header)
    if grid.separator == "\t" and width > 2 and all(text.count("\t") >= width - 1 for text in used[:2]):
        waiting.extendleft(reversed(used[1:]))
        del used[1:]
        return used[0][:-1].split("\t")
    if cells is not None:
        return cells
    if len(used) == 1 and used[0].count('"') % 2 == 0:
        return used[0][:-1].split("\t") if grid.separator == "\t" else _split(used[0], grid.separator or "")
    raise CommfindError(
        f"{grid.source.path}, line {line}: a double quote opens and is not properly closed. "
        'The file may be cut short; a quote inside a quoted value is written twice ("").'
    )


def _read_regular(block: str, grid: Grid, places: dict[str, int]) -> pa.Table | None:
    """Arrow's reading, ten times as fast, of a block without quotes, comments, headers or rows of another width."""
    separator = grid.separator or ""
    doubtful = ['"', "#", "%", "`", *(["\t"] if separator == " " else [])]
    if any(mark in block for mark in doubtful) or ("/" in block and "\n//" in block):
        return None
    if any(grid.header) and separator.join(grid.header) in block:
        return None
    names = [str(place) for place in range(len(grid.header))]
    try:
        table = pyarrow.csv.read_csv(
            pa.py_buffer(block.encode()),
            pyarrow.csv.ReadOptions(column_names=names),
            pyarrow.csv.ParseOptions(delimiter=separator, quote_char=False),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None
    table = table.select([names[place] for place in places.values()]).rename_columns(list(places))
    return None if _has_blank(table.column(0)) or (separator == " " and _has_blank(table.column(-1))) else table


def _has_blank(cells: pa.ChunkedArray) -> bool:
    return not pc.min(pc.binary_length(cells)).as_py() or pc.any(pc.ascii_is_space(cells)).as_py()


def _split(line: str, separator: str) -> list[str]:
    line = _single_spaced(line) if separator == " " else line
    return next(csv.reader([line.rstrip("\n")], delimiter=separator, skipinitialspace=True), [])


def _single_spaced(line: str) -> str:
    return " ".join(line.split()) + "\n"


def _filled(cells: Sequence[str]) -> bool:
    return any(map(str.strip, cells))


def _sheets(source: Source) -> list[Grid]:
    import zipfile

    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with streams.open_bytes(source) as stream:
            if stream.read(2) == b"PK":
                parts = zipfile.ZipFile(stream).infolist()
                if not any(part.filename.startswith("xl/") or part.filename == "content.xml" for part in parts):
                    raise UnrecognisedFileError(f"{source.path} is a zip archive, not a workbook; unpack it first.")
                if sum(part.file_size for part in parts) > MAX_WORKBOOK:
                    raise CommfindError(f"{source.path} unpacks to over {MAX_WORKBOOK:,} bytes. Save it as CSV.")
            stream.seek(0)
            book = CalamineWorkbook.from_filelike(stream)
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names]
    except (CalamineError, zipfile.BadZipFile) as error:
        raise CommfindError(f"{source.path} is a damaged workbook or archive ({error}). Save it again.") from None
    numbered = (enumerate(([_cell_text(cell) for cell in row] for row in sheet), 1) for sheet in sheets)
    return [Grid(source, None, [row for row in sheet if _filled(row[1])]) for sheet in numbered]


def _cell_text(value: object) -> str:
    # From 16 digits on, a spreadsheet has rounded the number, and the exponent gives that away.
    if isinstance(value, float) and value.is_integer():
        return str(int(value)) if abs(value) < 1e15 else f"{value:E}"
    return streams.tidied(str(value))
