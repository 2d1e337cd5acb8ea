"""Rows and cells from text with a separator between its cells."""

import csv
import io
import re
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from commfind.errors import CommfindError
from commfind.ingest.decoding import streams
from commfind.ingest.decoding.streams import Source, UnrecognisedFileError

SEPARATORS = {"\t": "tab", ",": "comma", ";": "semicolon", "|": "bar", " ": "space"}
COMMENT = re.compile(r"\s*(#(?!N/A)|%|//|```|sep=.?$)")

Row = tuple[int, list[str]]
"""A line number and the cells that start on it."""


class Layout(NamedTuple):
    source: Source
    separator: str
    header: Sequence[str]
    start: int
    """The number of the last line above the data."""


def first_rows(source: Source, count: int) -> dict[str, list[Row]]:
    """The filled rows among the first lines, as each separator splits them."""
    head = streams.head(source)
    if not head.strip():
        raise UnrecognisedFileError(f"{source.path} is empty.")
    # A cut line or quote at the end does no harm here, as the data is read again from the top.
    start = [f"{line[: 1 << 16]}\n" for line in head.split("\n", count)[:count]]
    csv.field_size_limit(streams.MAX_LINE)
    return {
        mark: [(number, cells) for number, line in enumerate(start, 1) if is_filled(cells := _split(line, mark))]
        for mark in SEPARATORS
    }


def pieces(layout: Layout, shortcut: Callable[[str], pa.Table | None]) -> Iterator[list[Row] | pa.Table]:
    """Each block of the data as a list of rows, or as the table that `shortcut` makes of it."""
    csv.field_size_limit(streams.MAX_LINE)
    blocks, line = streams.blocks(layout.source), 0
    for block in blocks:
        while block and (line < layout.start or (not line and COMMENT.match(block))):
            block, line = block.partition("\n")[2], line + 1
        if block and (table := shortcut(block)) is not None:
            line += block.count("\n")
            yield table
        else:
            piece, line = _parse(deque(io.StringIO(block)), blocks, line, layout)
            yield piece


def _parse(waiting: deque[str], blocks: Iterator[str], line: int, layout: Layout) -> tuple[list[Row], int]:
    """Parse the waiting lines, and one more block whenever a quoted cell runs past their end."""
    separator, used = layout.separator, list[str]()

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
            cells = _settle_quotes(cells, used, waiting, layout, line + 1)
        if is_filled(cells) and cells != layout.header:
            found.append((line + 1, cells))
        line += len(used)
    return found, line


def _settle_quotes(
    cells: list[str] | None, used: list[str], waiting: deque[str], layout: Layout, line: int
) -> list[str]:
    """The cells of a row whose quotes are malformed (`cells` is None) or run over several lines.

    Any `used` lines that turn out to belong to later rows go back to `waiting`.
    Tab-separated files often quote nothing, so that a title may begin with a quote. Then each line is a full row.
    """
    width = len(layout.header)
    if layout.separator == "\t" and width > 2 and all(text.count("\t") >= width - 1 for text in used[:2]):
        waiting.extendleft(reversed(used[1:]))
        del used[1:]
        return used[0][:-1].split("\t")
    if cells is not None:
        return cells
    if len(used) == 1 and used[0].count('"') % 2 == 0:
        return used[0][:-1].split("\t") if layout.separator == "\t" else _split(used[0], layout.separator)
    raise CommfindError(
        f"{layout.source.path}, line {line}: a double quote opens and is not properly closed. "
        'The file may be cut short; a quote inside a quoted value is written twice ("").'
    )


def read_regular(block: str, layout: Layout, places: dict[str, int]) -> pa.Table | None:
    """Read a block with Arrow, which is much faster. None if it has quotes, comments, headers or uneven rows."""
    separator = layout.separator
    doubtful = ['"', "#", "%", "`", *(["\t"] if separator == " " else [])]
    if any(mark in block for mark in doubtful) or ("/" in block and "\n//" in block):
        return None
    if any(layout.header) and separator.join(layout.header) in block:
        return None
    names = [str(place) for place in range(len(layout.header))]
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


def is_filled(cells: Sequence[str]) -> bool:
    return any(map(str.strip, cells))
