"""An edge list, read on this machine without Spark by the code that reads any citations table."""

import re
from collections.abc import Iterator, Sequence

import pyarrow as pa

from commfind.errors import CommfindError
from commfind.files import File
from commfind.ingest.columns import CITATIONS, require_columns
from commfind.ingest.decoding import tabular
from commfind.ingest.decoding.streams import Source, open_bytes
from commfind.ingest.formats import plain
from commfind.settings.inputs import InputSettings


def read_edges(files: Sequence[File], settings: InputSettings) -> pa.Table:
    """The string columns `citing` and `cited` of these files. Loops and repeats are left in."""
    pieces = []
    for file in without_paperwork(files):
        for piece in _read_file(Source(file.path, settings.encoding), settings):
            if piece["citing"].null_count or piece["cited"].null_count:
                row = next(row for row in piece.to_pylist() if None in row.values())
                raise CommfindError(
                    f"{file.path} has an edge that lacks an id: {row['citing'] or '(none)'} to "
                    f"{row['cited'] or '(none)'}. Fill in or remove such rows."
                )
            pieces.append(piece.select(CITATIONS.columns))
    if not sum(map(len, pieces)):
        raise CommfindError(f"{files[0].path} has no edges. Each row needs two ids.")
    return pa.concat_tables(pieces)


def without_paperwork(files: Sequence[File]) -> list[File]:
    """The files of a table's folder, without a README or the like."""
    paperwork = re.compile(r"(?i)(read_?me|licen[cs]e|manifest|changelog)(\.\w+)?|.*\.(md|pdf)|~\$.*")
    return [file for file in files if not paperwork.fullmatch(file.name)] or list(files)


def _read_file(source: Source, settings: InputSettings) -> Iterator[pa.Table]:
    if plain.is_parquet(source):
        return _read_parquet(source, settings)
    grid = plain.locate(tabular.readings(source), CITATIONS, settings.columns, any_names=True)
    return plain.read_table(grid, CITATIONS, settings.columns)


def _read_parquet(source: Source, settings: InputSettings) -> Iterator[pa.Table]:
    import pyarrow.parquet as pq

    with open_bytes(source) as stream:
        try:
            file = pq.ParquetFile(stream)
            names = file.schema_arrow.names
            places = require_columns(names, CITATIONS, settings.columns, source.path)
            table = file.read([names[place] for place in places.values()])
        except pa.ArrowException, OSError:
            raise plain.damaged_parquet(source.path) from None
    ends = [_as_text(table[names[place]], source) for place in places.values()]
    yield plain.cleaned(pa.Table.from_arrays(ends, list(places)), source.path)


def _as_text(ids: pa.ChunkedArray, source: Source) -> pa.ChunkedArray:
    try:
        return (ids.cast(pa.int64()) if pa.types.is_floating(ids.type) else ids).cast(pa.string())
    except pa.ArrowException:
        raise CommfindError(f"{source.path} has ids of type {ids.type}. Store them as text or integers.") from None
