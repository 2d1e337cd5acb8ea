"""The known formats. Each module in this package registers its own, so adding a format changes no other file."""

import pkgutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module

import pyarrow as pa

from commfind.errors import CommfindError
from commfind.ingest import formats
from commfind.ingest.decoding import streams, tabular, workbooks
from commfind.ingest.decoding.streams import Source
from commfind.ingest.decoding.tabular import Grid
from commfind.ingest.parsed import record_batches
from commfind.ingest.records import ExportedRecord, Tally


@dataclass(frozen=True)
class Sample:
    """A file, with the first part of it that formats look at."""

    source: Source
    tally: Tally
    tables: list[Grid] = field(default_factory=list)
    """The tables that formats have found in it."""

    @cached_property
    def head(self) -> str:
        """The first lines of a text file. A workbook has none."""
        return "" if workbooks.is_workbook(self.source) else streams.head(self.source)

    @cached_property
    def readings(self) -> list[Grid]:
        return tabular.readings(self.source)

    def table(self, is_header: Callable[[Sequence[str]], bool]) -> Grid | None:
        """The table under such a header, if the file has one."""
        if grid := tabular.under_header(self.readings, is_header):
            self.tables.append(grid)
        return grid

    def batches(self, records: Iterable[ExportedRecord]) -> Iterator[pa.RecordBatch]:
        return record_batches(records, self.source.path, self.tally)


Reader = Callable[[Sample], Iterator[pa.RecordBatch] | None]
"""Returns None for a file of another format. It must read nothing beyond the sample until its rows are asked for."""


@dataclass(frozen=True)
class Format:
    database: str
    """The name under which run.json counts its files."""
    title: str
    """Its name in messages and in the line on how an input was read."""
    read: Reader


NearMiss = Callable[[Sample], None]
"""Raises an error that names the export which a file resembles, and otherwise returns."""

_REGISTERED: list[Format] = []
_NEAR_MISSES: list[NearMiss] = []


def register(database: str, title: str) -> Callable[[Reader], Reader]:
    def add(read: Reader) -> Reader:
        _REGISTERED.append(Format(database, title, read))
        return read

    return add


def near_miss(check: NearMiss) -> NearMiss:
    """Register a check for the files that no format claims, so that a damaged export never passes for a plain table.

    A `CommfindError` stops the run. An `UnrecognisedFileError` has the file named and skipped.
    """
    _NEAR_MISSES.append(check)
    return check


@cache
def known_formats() -> list[Format]:
    for module in pkgutil.iter_modules(formats.__path__):
        import_module(f"{formats.__name__}.{module.name}")
    return sorted(_REGISTERED, key=lambda known: known.title)


def claim(sample: Sample) -> tuple[Format, Iterator[pa.RecordBatch]] | None:
    """The one format that claims the file and the rows that it reads, or None if none does."""
    claims = [(known, rows) for known in known_formats() if (rows := known.read(sample)) is not None]
    if len(claims) > 1:
        raise CommfindError(
            f"{sample.source.path} looks like {' and like '.join(known.title for known, _ in claims)}. "
            "If it was put together from several exports, give the original files."
        )
    if not claims:
        for check in sorted(_NEAR_MISSES, key=lambda check: check.__module__):
            check(sample)
    return claims[0] if claims else None
