"""Tell a file's format by its content, and hand it to that format's reader."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import pyarrow as pa

from commfind.errors import CommfindError
from commfind.ingest.columns import CLUSTERING, Kind
from commfind.ingest.decoding import tabular
from commfind.ingest.decoding.streams import Source, UnrecognisedFileError
from commfind.ingest.formats import plain
from commfind.ingest.formats.registry import Sample, claim
from commfind.ingest.parsed import count_rows, number_of, stamped, table_batches, tally_batch
from commfind.ingest.readings import Reading
from commfind.ingest.records import Tally
from commfind.ingest.unpacking import reading_of_file, unpacked
from commfind.settings.inputs import InputSettings

Part = tuple[Reading, Iterator[pa.RecordBatch]]
"""An export, or one of the tables in a file."""


def parse_file(source: Source, kind: Kind | None, settings: InputSettings) -> Iterator[pa.RecordBatch]:
    """A file, or the files of a zip archive, as rows of `PARSED`.

    Without a `kind` from the user, a file that is not recognised is named and skipped.
    """
    tally = Tally()
    try:
        members = unpacked(source, lambda note: tally.notes.update([note]))
    except UnrecognisedFileError as error:
        members = []
        _skip(error, kind, tally)
    for member in members:
        yield from _parse_member(member, kind, settings)
    yield tally_batch(tally)


def _parse_member(source: Source, kind: Kind | None, settings: InputSettings) -> Iterator[pa.RecordBatch]:
    tally, file, parts = Tally(), number_of(f"{source.path} {kind and kind.name}"), list[Part]()
    try:
        parts = _recognise(source, kind, settings, tally)
    except UnrecognisedFileError as error:
        _skip(error, kind, tally)
    read = []
    for reading, batches in parts:
        rows = Counter[str]()
        for batch in batches:
            rows.update(count_rows(batch))
            yield stamped(batch, file=file, reading=number_of(reading.key))
        tally.tables[f"{reading.key} citations"] += rows["citations"]
        read.append(replace(reading_of_file(reading, source), rows=rows[reading.kind]).stored())
    if read:
        tally.files[json.dumps({"path": source.path, "digest": source.digest(), "readings": read})] = 1
    yield stamped(tally_batch(tally), file=file)


def _recognise(source: Source, kind: Kind | None, settings: InputSettings, tally: Tally) -> list[Part]:
    """A file that no format claims may hold plain tables."""
    own, sample = settings.columns, Sample(source, tally)
    # Naming the id column is how a user has an export read as a plain table.
    is_plain = kind == CLUSTERING or (kind and (own.id or own.citing or own.article_id)) or plain.is_parquet(source)
    if not is_plain and (claimed := claim(sample)):
        known, batches = claimed
        tally.facts[f"{known.database}_files"] += 1
        unused = tabular.unused_sheets(sample.readings, sample.tables[-1:]) if sample.tables else []
        return [(Reading(kind="exports", format=re.sub("^an? ", "", known.title), unused_sheets=unused), batches)]
    tables = plain.find_tables(source, lambda: sample.readings, kind, own)
    tally.facts["table_files"] += 1
    return [(table.reading, _plain_batches(table, tally)) for table in tables]


def _plain_batches(table: plain.PlainTable, tally: Tally) -> Iterator[pa.RecordBatch]:
    for piece in table.pieces:
        yield from table_batches(piece, table.kind, tally)


def _skip(error: UnrecognisedFileError, kind: Kind | None, tally: Tally) -> None:
    if kind:
        raise CommfindError(str(error)) from None
    tally.notes[f"Skipped: {error}"] = 1
