"""Tell a file's format by its content, and hand it to that format's reader."""

from collections.abc import Iterator, Sequence

import pyarrow as pa

from commfind.errors import CommfindError
from commfind.ingest.columns import CITATIONS, CLUSTERING, Kind, kind_of
from commfind.ingest.decoding import streams, tabular
from commfind.ingest.decoding.streams import Source, UnrecognisedFileError
from commfind.ingest.decoding.tabular import Grid
from commfind.ingest.formats import icite, openalex, plain, scopus, wos
from commfind.ingest.records import Tally, as_parsed, record_batches, tally_batch
from commfind.settings.inputs import InputSettings

_TABLE_EXPORTS = {
    "web_of_science": (wos.is_header, wos.read_table),
    "scopus": (scopus.is_header, scopus.read_table),
    "openalex": (openalex.is_header, openalex.read_table),
}


def parse_file(source: Source, kind: Kind | None, settings: InputSettings) -> Iterator[pa.RecordBatch]:
    """A file as rows of `PARSED`. Without a `kind` from the user, one that is not recognised is named and skipped."""
    tally = Tally()
    try:
        name, batches = _recognise(source, kind, settings, tally)
    except UnrecognisedFileError as error:
        if kind:
            raise CommfindError(str(error)) from None
        tally.notes[f"Skipped: {error}"] = 1
    else:
        tally.facts[f"{name}_files"] += 1
        yield from batches
    yield tally_batch(tally)


def _recognise(
    source: Source, kind: Kind | None, settings: InputSettings, tally: Tally
) -> tuple[str, Iterator[pa.RecordBatch]]:
    named, own = settings.keep_unmatched, settings.columns
    if kind == CLUSTERING:
        return "table", _plain_batches(plain.read_clusters(source, own), kind, tally)
    if not tabular.is_workbook(source):
        head = streams.head(source)
        if wos.is_plain_text(head):
            return "web_of_science", record_batches(wos.read_plain_text(source, tally, named), source.path, tally)
        if openalex.is_json(head):
            return "openalex", record_batches(openalex.read_json(source, tally, named), source.path, tally)
    readings = tabular.readings(source)
    # Naming the id column is how a user has an export read as a plain table.
    if not (kind and (own.id or own.citing or own.article_id)):
        for name, (is_header, read) in _TABLE_EXPORTS.items():
            if grid := tabular.under_header(readings, is_header):
                return name, record_batches(read(grid, tally, named), source.path, tally)
        if grid := tabular.under_header(readings, icite.is_header):
            return "icite", icite.read_table(grid, tally)
    tables = [(plain.locate(readings, kind, own), kind)] if kind else _plain_tables(readings, settings)
    batches = (_plain_batches(plain.read_table(grid, kind, own), kind, tally) for grid, kind in tables)
    return "table", (batch for table in batches for batch in table)


def _plain_tables(readings: Sequence[Grid], settings: InputSettings) -> list[tuple[Grid, Kind]]:
    """The table of a text file, or that of each sheet in a workbook."""
    own, path = settings.columns, readings[0].source.path
    sheets = [readings] if readings[0].separator else [[sheet] for sheet in readings]
    found = (tabular.under_header(sheet, lambda cells: bool(kind_of(cells, own))) for sheet in sheets)
    if tables := [(grid, kind) for grid in found if grid and (kind := kind_of(grid.header, own))]:
        return tables
    if plain.looks_like_edges(readings):
        raise UnrecognisedFileError(
            f"{path} has pairs of ids, but no header that says what they are. If they are citations, "
            f"give the file with --{CITATIONS.name}."
        )
    raise UnrecognisedFileError(f"{path} is no export, and no table with column names that are known.")


def _plain_batches(tables: Iterator[pa.Table], kind: Kind, tally: Tally) -> Iterator[pa.RecordBatch]:
    tally.tables[kind.name] += 0
    for table in tables:
        tally.tables[kind.name] += len(table)
        yield from as_parsed(table, kind.name)
