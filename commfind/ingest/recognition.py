"""Tell a file's format by its content, and hand it to that format's reader."""

from collections.abc import Iterator, Sequence

import pyarrow as pa

from commfind.errors import CommfindError
from commfind.ingest.columns import CITATIONS, CLUSTERING, Kind, kind_of
from commfind.ingest.decoding import tabular
from commfind.ingest.decoding.streams import Source, UnrecognisedFileError
from commfind.ingest.decoding.tabular import Grid
from commfind.ingest.formats import plain
from commfind.ingest.formats.registry import Sample, claim
from commfind.ingest.parsed import table_batches, tally_batch
from commfind.ingest.records import Tally
from commfind.settings.inputs import InputSettings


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
    """The name of the file's format, and its rows. A file that no format claims may be a plain table."""
    own, sample = settings.columns, Sample(source, tally)
    if kind == CLUSTERING:
        return "table", _plain_batches(plain.read_clusters(source, own), kind, tally)
    # Naming the id column is how a user has an export read as a plain table.
    if not (kind and (own.id or own.citing or own.article_id)) and (claimed := claim(sample)):
        return claimed
    readings = sample.readings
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
        yield from table_batches(table, kind, tally)
