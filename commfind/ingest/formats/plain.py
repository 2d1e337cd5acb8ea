"""Plain tables, from one file to Arrow: their columns under our names, as clean strings."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import pyarrow as pa
import pyarrow.compute as pc

from commfind.errors import CommfindError
from commfind.ingest.columns import ARTICLES, CITATIONS, CLUSTERING, ID_COLUMNS, Kind, Roles, fits, kind_of, roles_of
from commfind.ingest.decoding import streams, tabular, workbooks
from commfind.ingest.decoding.streams import Source, UnrecognisedFileError
from commfind.ingest.decoding.tabular import Grid
from commfind.ingest.formats import locating, pajek
from commfind.ingest.linking import id_lists, identifiers
from commfind.ingest.readings import Reading
from commfind.settings.inputs import ColumnSettings

_NO_TABLES = {
    r"(?m)^\s*@[A-Za-z]+\s*\{[^\s,]*,\s*$": "BibTeX",
    r"(?m)^TY  - ": "RIS",
    r"\A\s*<(\?xml|!DOCTYPE|html|graphml|gexf)": "XML or HTML",
    r'\A\s*(\[\s*)?\{\s*"': "JSON",
    r"(?m)\A(Creator .*\n)?(Version .*\n)?\s*graph\s*\[": "GML",
}
"""Formats whose lines can pass for the rows of a table, by a pattern in their first lines."""
_TOTALS = ("total", "totals", "subtotal", "grand total")
_FIELD_TAGS = frozenset(["PT", "AU", "AF", "TI", "SO", "DT", "DE", "AB", "C1", "CR", "TC", "PY", "DI", "UT", "SR"])


@dataclass(frozen=True)
class PlainTable:
    kind: Kind
    reading: Reading
    pieces: Iterator[pa.Table]
    """Trimmed, with missing values as null and ids canonical. The columns are those of `Roles.places`."""


def find_tables(
    source: Source, readings: Callable[[], list[Grid]], kind: Kind | None, own: ColumnSettings, any_names: bool = False
) -> list[PlainTable]:
    """The table of this kind in a file. Without a kind, every table whose kind is clear from its header."""
    if is_parquet(source):
        return [_parquet_table(source, kind, own)]
    head = "" if workbooks.is_workbook(source) else streams.head(source)
    if pajek.is_pajek(head):
        return [_pajek_table(source, kind or CITATIONS)]
    grids = readings()
    if kind == CLUSTERING and _is_one_cluster_a_line(grids, own):
        return [_one_cluster_a_line(source, head)]
    _refuse_other_formats(source, head)
    found = [(locating.locate(grids, kind, own, any_names=any_names), kind)] if kind else locating.recognise(grids, own)
    if not (own.id or own.article_id or own.citing):
        _refuse_tagged(source, [grid.header for grid, _ in found])
    unused = tabular.unused_sheets(grids, [grid for grid, _ in found])
    return [_grid_table(grid, its_kind, own, unused) for grid, its_kind in found]


def is_parquet(source: Source) -> bool:
    return streams.first_bytes(source, 4) == b"PAR1"


def damaged_parquet(path: str) -> CommfindError:
    return CommfindError(f"{path} is cut short or damaged, and cannot be read as Parquet. Copy or write it again.")


def _grid_table(grid: Grid, kind: Kind, own: ColumnSettings, unused_sheets: list[str]) -> PlainTable:
    path, by_position = grid.source.path, grid.by_position or not any(grid.header)
    roles = roles_of(grid.header, kind, own, path, lambda: grid.first_data, by_position)
    starts_with_text = all(roles.places[column] for column in kind.required)
    pieces = _cleaned(tabular.columns(grid, roles.places, starts_with_text), roles, path)
    return PlainTable(kind, replace(roles.reading(grid.format), unused_sheets=unused_sheets), pieces)


def _pajek_table(source: Source, kind: Kind) -> PlainTable:
    if kind.name != CITATIONS.name:
        raise CommfindError(f"{source.path} is a Pajek network, which cannot serve as the {kind.name} table.")
    network = pajek.read_network(source)
    reading = Reading(kind=kind.name, format="Pajek", remarks=network.remarks)
    if network.has_weights and not kind.third_is_weight:
        advice = "; --weights uses them" if "weight" in kind.columns else ""
        reading.remarks.append(f"The weights of its links are not used{advice}.")
    ends = {end: identifiers.canonical_ids(network.links[end]) for end in kind.required}
    weights = {"weight": network.links["weight"]} if kind.third_is_weight else {}
    return PlainTable(kind, reading, iter([pa.table(ends | weights)]))


def _parquet_table(source: Source, kind: Kind | None, own: ColumnSettings) -> PlainTable:
    """For the Parquet files that Spark does not read: edge lists, side files and members of an archive."""
    import pyarrow.parquet as pq

    def batches(names: list[str], size: int) -> Iterator[pa.Table]:
        with streams.open_bytes(source) as stream:
            try:
                file = pq.ParquetFile(stream)
                yield file.schema_arrow.empty_table()
                yield from (pa.table(batch) for batch in (file.iter_batches(size, columns=names) if names else ()))
            except pa.ArrowException, OSError:
                raise damaged_parquet(source.path) from None

    def first_data() -> list[list[str]]:
        top = next((table for table in batches(header, 200) if len(table)), None)
        return [["" if cell is None else str(cell) for cell in row.values()] for row in top.to_pylist()] if top else []

    header = next(batches([], 1)).column_names
    if not (kind := kind or kind_of(header, own, first_data)):
        raise UnrecognisedFileError(f"{source.path} is no table of a known kind. Its columns are: {', '.join(header)}.")
    roles = roles_of(header, kind, own, source.path, first_data)
    names = {column: header[place] for column, place in roles.places.items()}
    pieces = (
        pa.table({column: _as_text(table[name], column, source) for column, name in names.items()})
        for table in batches(list(set(names.values())), 1 << 20)
    )
    return PlainTable(kind, roles.reading("Parquet"), _cleaned(pieces, roles, source.path))


def _as_text(cells: pa.ChunkedArray, column: str, source: Source) -> pa.ChunkedArray:
    try:
        if pa.types.is_list(cells.type) or pa.types.is_large_list(cells.type):
            return pc.binary_join(cells.cast(pa.list_(pa.string())), "; ")
        is_whole = pa.types.is_floating(cells.type) and column != "weight"
        return (cells.cast(pa.int64()) if is_whole else cells).cast(pa.string())
    except pa.ArrowException:
        raise CommfindError(
            f"{source.path} has `{column}` of type {cells.type}. Store it as text or integers."
        ) from None


def _is_one_cluster_a_line(readings: Sequence[Grid], own: ColumnSettings) -> bool:
    """Whether this is the output of `mcl`. It starts with its largest cluster, so two cells there mean a table."""
    if tabular.under_header(readings, lambda cells: fits(cells, CLUSTERING, own)):
        return False
    grid = locating.likeliest(readings)
    rows = [[cell for cell in cells if cell] for _, cells in grid.sample]
    # In a table of id, cluster and more, the clusters repeat; among members of clusters nothing does.
    cells = [cell for row in rows for cell in row]
    return grid.separator in ("\t", " ") and bool(rows) and len(rows[0]) > 2 and len(set(cells)) == len(cells)


def _one_cluster_a_line(source: Source, head: str) -> PlainTable:
    filled = (line for line in streams.lines(source) if line.strip() and not tabular.is_comment([line]))
    clusters = pc.split_pattern_regex(pa.array(filled, pa.large_string()), "\t" if "\t" in head else " +")
    labels = pc.add(pc.list_parent_indices(clusters), 1)
    members = _ids(pa.chunked_array([pc.list_flatten(clusters).cast(pa.string())]), source.path)
    table = pa.table([members, labels.cast(pa.string())], CLUSTERING.columns)
    return PlainTable(CLUSTERING, Reading(kind=CLUSTERING.name, format="the output of mcl"), iter([table]))


def _refuse_other_formats(source: Source, head: str) -> None:
    # A table's abstracts may quote anything, so only the very first lines count.
    start = "\n".join(head.split("\n", 12)[:12])
    for pattern, name in _NO_TABLES.items():
        if re.search(pattern, start):
            raise UnrecognisedFileError(f"{source.path} is {name}, but neither a table nor an export that is known.")


def _refuse_tagged(source: Source, headers: Iterable[Sequence[str]]) -> None:
    """Among field tags, ID stands for Keywords Plus, and must never pass for the article's id."""
    if any(len(_FIELD_TAGS.intersection(cell.strip().upper() for cell in header)) > 3 for header in headers):
        raise CommfindError(
            f"{source.path} has the field tags of Web of Science as its header, but not those that an export needs. "
            "Export it again, or name its id column with --set input.columns.id=NAME to have it read as a plain table."
        )


def _cleaned(tables: Iterable[pa.Table], roles: Roles, where: str) -> Iterator[pa.Table]:
    for table in tables:
        if roles.kind.name == CITATIONS.name:
            for column in roles.id_columns:
                table = id_lists.one_id_a_row(table, column, where)
        cells = {}
        for name in table.column_names:
            if name in roles.id_columns and roles.rivals:
                # A rounded id matters only in the column that is chosen, and is refused then.
                cells[name] = identifiers.canonical_ids(table[name])
            elif name in ID_COLUMNS:
                cells[name] = _ids(table[name], where)
            else:
                cells[name] = identifiers.missing_as_null(pc.utf8_trim_whitespace(table[name]))
        if roles.kind.name == ARTICLES.name:
            # The sum beneath a spreadsheet's rows is no record. It is dropped and counted like any row without an id.
            cells["id"] = pc.if_else(pc.is_in(pc.utf8_lower(cells["id"]), pa.array(_TOTALS)), None, cells["id"])
        yield pa.table(cells)


def _ids(cells: pa.ChunkedArray, where: str) -> pa.ChunkedArray:
    ids = identifiers.canonical_ids(cells)
    identifiers.refuse_rounded(ids, where)
    return ids
