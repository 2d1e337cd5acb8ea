"""A user's list of articles: one DOI or id a line, or a table that has a column of them."""

from collections.abc import Sequence
from typing import NamedTuple

from commfind.errors import CommfindError
from commfind.ingest.columns import simplified
from commfind.ingest.decoding import streams, tabular
from commfind.ingest.decoding.streams import Source

_ID_HEADERS = {
    *("doi", "dois", "doilink", "doiurl", "id", "ids", "articleid", "paperid", "workid", "publicationid", "pmid"),
    *("pubmedid", "eid", "ut", "utuniquewosid", "openalexid", "lensid", "identifier"),
}


class Entry(NamedTuple):
    line: int
    ids: Sequence[str]
    """The ids that it gives for one article. A row of a table may give none."""
    text: str
    """What to show if no article is found for it."""


def read_entries(path: str) -> list[Entry]:
    source = Source(path)
    grids = tabular.readings(source)
    if grid := tabular.under_header(grids, lambda cells: bool(_id_columns(cells))):
        if len(grid.header) > 1 or grid.separator is None:
            return [_entry(line, cells, _id_columns(grid.header)) for line, cells in tabular.rows(grid)]
    elif grids and grids[0].separator is None:
        return [_entry(line, cells, range(len(cells))) for sheet in grids for line, cells in sheet.top]
    # A DOI may hold commas and semicolons, so a line is not split.
    lines = enumerate((line.strip() for line in streams.lines(source)), 1)
    entries = [
        Entry(number, [line.strip('",; ')], line)
        for number, line in lines
        if line and number > (grid.start if grid else 0) and not tabular.is_comment([line])
    ]
    if not entries:
        raise CommfindError(f"{path} lists no articles. Give one DOI or id a line, or a table with a column `doi`.")
    return entries


def _id_columns(header: Sequence[str]) -> list[int]:
    """The columns of DOIs come first, since a column called `id` may hold the user's own numbers."""
    names = list(map(simplified, header))
    return sorted(
        (place for place, name in enumerate(names) if name in _ID_HEADERS), key=lambda at: "doi" not in names[at]
    )


def _entry(line: int, cells: Sequence[str], places: Sequence[int]) -> Entry:
    ids = [cell for place in places if place < len(cells) and (cell := cells[place].strip())]
    return Entry(line, ids, ", ".join(ids or filter(None, cells)))
