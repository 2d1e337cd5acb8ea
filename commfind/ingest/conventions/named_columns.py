"""Exports that are tables: their rows by column name, and what to say when the header is not the usual one."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from commfind.errors import CommfindError
from commfind.ingest.columns import simplified
from commfind.ingest.decoding import tabular
from commfind.ingest.decoding.tabular import Grid
from commfind.ingest.records import Tally

Fields = dict[str, str]
"""A record's values by name. An absent one is empty."""

_MISSING = frozenset({"NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null", "None", "<NA>"})
"""What an empty cell has become after a trip through R, pandas or a database."""
_FULL_CELL = range(32_760, 32_768)
"""The lengths of a text that Excel has cut off."""
_PLAIN_NAMES = frozenset({"id", "title", "articleid", "paperid", "citing", "authorid", "authorname", "author"})


@dataclass(frozen=True)
class Layout:
    """The columns of one database's table. Names are compared without case, spaces or punctuation."""

    database: str
    needs: Sequence[str]
    """The columns without which the file is refused."""
    expects: Sequence[str] = ()
    """The columns whose absence is worth a note."""
    aliases: Mapping[str, str] = field(default_factory=dict)
    """The usual name for each other name of a column, both simplified."""

    def names(self, header: Sequence[str]) -> list[str]:
        """The usual name of each column. A line of JSON has none, though its keys may be the same."""
        if re.match(r'\s*\[?\s*\{\s*"', header[0]):
            return []
        return [self.aliases.get(name, name) for name in map(simplified, header)]


def rows(
    grid: Grid,
    layout: Layout,
    tally: Tally,
    mend: Callable[[list[str], list[str]], list[str]] = lambda cells, names: cells,
) -> Iterator[tuple[int, Fields]]:
    """Each row's line, and its cells by simplified name. `mend` may repair the cells, given the names."""
    names, path = layout.names(grid.header), grid.source.path
    while not names[-1]:
        names.pop()
    if lacking := [name for name in layout.needs if simplified(name) not in names]:
        raise CommfindError(
            f"{path} looks like an export from {layout.database}, but has no column {lacking[0]!r}. Put the name back "
            "in the header, or export it again with the site set to English. To have it read as a plain table, "
            "give it with --articles and name its id column in input.columns.id."
        )
    for name in layout.expects:
        if simplified(name) not in names:
            tally.notes[f"{path}, an export from {layout.database}, has no column {name!r}."] = 1
    for line, written in tabular.rows(grid):
        cells = mend(written, names)
        if len(cells) < len(names) or any(map(str.strip, cells[len(names) :])):
            raise tabular.wrong_width(grid, line, written)
        if any(len(cell) in _FULL_CELL for cell in cells):
            tally.notes[
                f"{path} has cells of about 32,767 characters, where Excel cuts text off, so references or authors "
                "may be lost. Give the export as it was downloaded."
            ] = 1
        filled = zip(names, map(str.strip, cells), strict=False)
        yield line, defaultdict(str, {name: cell for name, cell in filled if cell and cell not in _MISSING})


def refuse_by_ids(readings: Sequence[Grid], id_pattern: str, database: str) -> None:
    """Refuse a table of records with this database's ids, whose header is missing or in an unknown language."""
    for grid in readings:
        top = [cells for _, cells in grid.sample[:5]]
        if grid.separator == " " or any(simplified(cell) in _PLAIN_NAMES for cells in top for cell in cells):
            continue
        for cells in top:
            has_title = any(cell.count(" ") > 2 for cell in cells)
            if len(cells) > 4 and has_title and any(re.fullmatch(id_pattern, cell.strip()) for cell in cells):
                raise CommfindError(
                    f"{grid.source.path} holds records from {database}, but its header is missing, renamed or "
                    f"translated. Export it again with {database} set to English, and leave the header as it is."
                )
