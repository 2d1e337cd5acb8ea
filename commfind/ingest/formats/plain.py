"""Plain tables of a known kind, from one file to Arrow: columns under our names, as clean strings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from commfind.errors import CommfindError
from commfind.ingest.columns import CLUSTERING, ID_COLUMNS, Kind, find_columns, fits, require_columns
from commfind.ingest.decoding import tabular
from commfind.ingest.decoding.streams import Source, first_bytes, head, lines
from commfind.ingest.decoding.tabular import Grid
from commfind.ingest.linking import identifiers
from commfind.settings.inputs import ColumnSettings


def read_table(grid: Grid, kind: Kind, own: ColumnSettings) -> Iterator[pa.Table]:
    """The columns of `kind` that the table has: trimmed, missing values as null, and ids canonical."""
    if any(grid.header):
        places = require_columns(grid.header, kind, own, grid.source.path)
    else:
        places = {column: place for place, column in enumerate(kind.required)}
    starts_with_text = all(place for column, place in places.items() if column in kind.required)
    for table in tabular.columns(grid, places, starts_with_text):
        yield cleaned(table, grid.source.path)


def locate(readings: Sequence[Grid], kind: Kind, own: ColumnSettings, *, any_names: bool = False) -> Grid:
    """Find a table of this kind in a file. Where the kind allows, it may lack a header.

    With `any_names`, the first two columns are taken under any header that has none of ours.
    """
    if grid := tabular.under_header(readings, lambda cells: fits(cells, kind, own)):
        return grid
    grid = max(readings, key=_regularity)
    if not grid.sample:
        raise CommfindError(f"{grid.source.path} has no rows, only comments or empty lines.")
    width = _usual_width(grid)
    # Whatever is narrower than the table and above it is a title.
    sample = grid.sample[next(n for n, (_, cells) in enumerate(grid.sample) if len(cells) >= min(width, 2)) :]
    line, first = sample[0]
    if kind.header_optional and width > 1 and not find_columns(first, kind, own):
        if not _looks_like_names(first, [cells for _, cells in sample[1:]]):
            return replace(grid, header=[""] * max(width, len(first)), start=line - 1)
        if any_names and len(first) == 2:
            return replace(grid, header=[""] * width, start=line)
    return replace(grid, header=first, start=line)


def looks_like_edges(readings: Sequence[Grid]) -> bool:
    rows = [cells for _, cells in max(readings, key=_regularity).sample[1:]]
    return bool(rows) and all(len(cells) in (2, 3) and re.search(r"\d", cells[0]) for cells in rows)


def read_clusters(source: Source, own: ColumnSettings) -> Iterator[pa.Table]:
    """A table of id and cluster, or the output of `mcl`: no header, and a line of tab-separated ids for each cluster.

    `mcl` writes its largest cluster first, so a first line of two cells is taken for a row of the table.
    """
    readings = tabular.readings(source)
    grid = tabular.under_header(readings, lambda cells: fits(cells, CLUSTERING, own))
    if grid or tabular.is_workbook(source) or not _is_one_cluster_a_line(readings):
        yield from read_table(grid or locate(readings, CLUSTERING, own, any_names=True), CLUSTERING, own)
        return
    filled = (line for line in lines(source) if line.strip() and not tabular.is_comment([line]))
    clusters = pc.split_pattern_regex(pa.array(filled, pa.large_string()), "\t" if "\t" in head(source) else " +")
    labels = pc.add(pc.list_parent_indices(clusters), 1)
    table = pa.table([pc.list_flatten(clusters).cast(pa.string()), labels.cast(pa.string())], CLUSTERING.columns)
    yield cleaned(table, source.path)


def cleaned(table: pa.Table, where: str) -> pa.Table:
    columns = zip(table.column_names, table.columns, strict=True)
    cells = [_ids(column, where) if name in ID_COLUMNS else _text(column) for name, column in columns]
    return pa.Table.from_arrays(cells, table.column_names)


def is_parquet(source: Source) -> bool:
    return first_bytes(source, 4) == b"PAR1"


def damaged_parquet(path: str) -> CommfindError:
    return CommfindError(f"{path} is cut short or damaged, and cannot be read as Parquet. Copy or write it again.")


def _text(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    cells = pc.utf8_trim_whitespace(cells)
    missing = pc.match_substring_regex(cells, identifiers.NO_VALUE)
    return pc.if_else(missing, pa.nulls(len(cells), pa.string()), cells) if pc.any(missing).as_py() else cells


def _ids(cells: pa.ChunkedArray, where: str) -> pa.ChunkedArray:
    if pc.all(pc.ascii_is_decimal(cells), min_count=0).as_py():
        return cells
    cells = pc.utf8_trim_whitespace(cells)
    if not pc.any(pc.match_substring_regex(cells, f"{identifiers.IRREGULAR}|{identifiers.ROUNDED}")).as_py():
        return cells
    if len(rounded := cells.filter(pc.match_substring_regex(cells, identifiers.ROUNDED))):
        raise identifiers.rounded_id_error(where, rounded[0].as_py())
    cells = pc.replace_substring_regex(cells, identifiers.SEVERAL_IDS, r"\1\2")
    cells = pc.replace_substring_regex(cells, identifiers.DECORATION, "", max_replacements=1)
    cells = pc.replace_substring_regex(cells, identifiers.WHOLE_NUMBER, r"\1")
    return _text(pc.if_else(pc.match_substring_regex(cells, identifiers.DOI), pc.utf8_lower(cells), cells))


def _is_one_cluster_a_line(readings: Sequence[Grid]) -> bool:
    grid = max(readings, key=_regularity)
    rows = [[cell for cell in cells if cell] for _, cells in grid.sample]
    # In a table of id, cluster and more, the clusters repeat; among members of clusters nothing does.
    cells = [cell for row in rows for cell in row]
    return grid.separator in ("\t", " ") and bool(rows) and len(rows[0]) > 2 and len(set(cells)) == len(cells)


def _usual_width(grid: Grid) -> int:
    widths = Counter(len(cells) for _, cells in grid.sample)
    return max(widths, key=lambda width: (widths[width], width), default=0)


def _regularity(grid: Grid) -> float:
    """The share of rows that split in several cells; all the same to every separator from a half up."""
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
