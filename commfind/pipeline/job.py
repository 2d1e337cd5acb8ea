"""What a stage is given to save its tables and to record its facts, and the receipt that it leaves."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from commfind.errors import CommfindError
from commfind.files import MARKER, Files, is_remote, spark_pattern, spark_uri
from commfind.schema.table import GroupKind, Table
from commfind.store.folder import clear

if TYPE_CHECKING:
    import pyarrow as pa
    from pyspark.sql import Column, DataFrame, SparkSession

    from commfind.spark.broadcasts import Shared

_WRITING = {
    # The receipt is our commit, so tasks may move their files straight to their place, and need no further mark.
    "mapreduce.fileoutputcommitter.algorithm.version": "2",
    "mapreduce.fileoutputcommitter.marksuccessfuljobs": "false",
    # Most columns are ids or text, for which a dictionary is built only to be given up.
    "parquet.enable.dictionary": "false",
    "parquet.size.statistics.enabled": "false",
}
_STORED, _SCRATCH = "lz4_raw", "snappy"
"""The codecs. Arrow, which reads a stored run, decodes LZ4 quickest. In Spark, only Snappy is native code."""


@dataclass(frozen=True)
class Part:
    """One complete folder of a table."""

    table: str
    folder: str
    files: dict[str, int]
    rows: int
    digest: str
    """A checksum of its rows, in any order."""
    kind: str | None = None
    """The kind of group that its rows describe, in a table that each kind has."""


@dataclass(frozen=True)
class Receipt:
    """Proof that a stage finished. It is written after the stage's tables, which count for nothing without it."""

    parts: dict[str, Part]
    facts: dict[str, Any]
    """Values that later stages take as arguments."""
    record: dict[str, Any]
    """Entries for run.json."""
    seconds: float


@dataclass
class Job:
    spark: SparkSession
    folder: str
    files: Files
    key: str
    saves: tuple[Table, ...]
    """The tables that the stage has declared."""
    kind: GroupKind
    say: Callable[[str], None]
    """Shows a line of progress."""
    parts: dict[str, Part] = field(default_factory=dict)
    facts: dict[str, Any] = field(default_factory=dict)
    record: dict[str, Any] = field(default_factory=dict)
    _scratch: list[str] = field(default_factory=list)
    _shared: list[Shared[Any]] = field(default_factory=list)
    _observed: dict[str, dict[str, Any]] = field(default_factory=dict)

    def save(self, table: Table, frame: DataFrame, *aggregates: Column, kind: GroupKind | None = None) -> DataFrame:
        """Store this stage's rows of `table`, and return them as stored. The `aggregates` cost no further pass.

        A stage that describes several kinds of group saves the table once for each `kind`.
        """
        from pyspark.sql import Observation
        from pyspark.sql import functions as F

        assert table in self.saves, f"The stage does not declare the table {table.name}."
        label = f"{table.name} of {kind}" if kind else table.name
        key = hashlib.sha256(f"{self.key} {kind}".encode()).hexdigest()[: len(self.key)] if kind else self.key
        kind = (kind or self.kind) if table.per_kind else None
        folder, written = f"tables/{table.name}/{key}", Observation()
        rows = table.conform(frame.observe(written, *_checksum(table.names), *aggregates))
        self._write(rows.withColumn("kind", F.lit(str(kind))) if kind else rows, folder, _STORED)
        files = {file.name: file.size for file in self.files.under(f"{self.folder}/{folder}")}
        parquet = {name: size for name, size in files.items() if name.startswith("part-")}
        observed = self._observed[label] = written.get
        self._require_stored(folder, parquet, observed["rows"])
        self.parts[label] = Part(table.name, folder, parquet, observed["rows"], _digest(observed), kind)
        return read_parts(self.spark, self.folder, table, [self.parts[label]])

    def keep(self, frame: DataFrame) -> DataFrame:
        """Compute a frame once that this stage uses several times."""
        return self.spark.read.schema(frame.schema).parquet(spark_pattern(self._write_scratch(frame)))

    def fetch(self, frame: DataFrame) -> pa.Table:
        """Bring a frame to the driver through storage, so that `spark.driver.maxResultSize` sets it no limit."""
        import pyarrow as pa
        import pyarrow.parquet as pq

        parts = (file for file in self.files.under(self._write_scratch(frame)) if file.name.startswith("part-"))
        return pa.concat_tables(pq.ParquetFile(self.files.local(part.path)).read() for part in parts)

    def share[Value](self, value: Value) -> Shared[Value]:
        """Give every task a value, until this stage ends."""
        from commfind.spark.broadcasts import Shared

        self._shared.append(shared := Shared(self.spark.sparkContext, value))
        return shared

    def clean_up(self) -> None:
        """Remove what this stage kept, fetched and shared."""
        for folder in self._scratch:
            clear(self.folder, self.files, folder)
        with suppress(Exception):  # A dead JVM holds nothing, and must not hide why it died.
            for shared in self._shared:
                shared.destroy()

    def observed(self, table: Table) -> dict[str, Any]:
        """The aggregates that were given to `save`, by name."""
        return self._observed[table.name]

    def rows(self, table: Table) -> int:
        return self.parts[table.name].rows

    def _require_stored(self, folder: str, names: Iterable[str], rows: int) -> None:
        """An executor that joins late may write to a local disk of its own, and nothing else would tell."""
        import pyarrow.parquet as pq

        path = f"{self.folder}/{folder}"
        if not is_remote(path) and sum(pq.read_metadata(f"{path}/{name}").num_rows for name in names) != rows:
            raise CommfindError(f"{path} lacks rows that Spark wrote. Put --out on storage that all machines share.")

    def _write_scratch(self, frame: DataFrame) -> str:
        self._scratch.append(folder := f"{MARKER}/scratch/{len(self._scratch)}/{self.key}")
        self._write(frame, folder, _SCRATCH)
        return f"{self.folder}/{folder}"

    def _write(self, frame: DataFrame, folder: str, codec: str) -> None:
        clear(self.folder, self.files, folder)
        frame.write.options(**_WRITING).parquet(spark_uri(f"{self.folder}/{folder}"), mode="append", compression=codec)


def digest_of(frame: DataFrame) -> str:
    """A text that changes with the frame's columns and rows, but not with the order of its rows."""
    plain = frame.toDF(*(f"column{number}" for number in range(len(frame.columns))))
    # Spark hashes no maps, and no reader takes one.
    names = [name for name, kind in plain.dtypes if "map<" not in kind]
    return f"{frame.schema.simpleString()} {_digest(plain.agg(*_checksum(names)).collect()[0].asDict())}"


def _digest(observed: dict[str, Any]) -> str:
    return f"{observed['rows']}-{(observed['checksum'] or 0) % 2**64:016x}"


def _checksum(names: list[str]) -> list[Column]:
    """Aggregates for the number of rows and for a checksum that ignores their order."""
    from pyspark.sql import functions as F

    # A hash skips nulls, so it is also told which values they are.
    values = [part for name in names for part in (F.col(name), F.isnull(name))]
    row = F.xxhash64(*values)
    # Equal rows cancel in the first term, and not in the second, which cannot overflow.
    return [F.count("*").alias("rows"), F.bit_xor(row).bitwiseXOR(F.sum(F.shiftright(row, 40))).alias("checksum")]


def read_parts(spark: SparkSession, folder: str, table: Table, parts: list[Part]) -> DataFrame:
    # Given a glob, Spark first looks for a file of that very name, and logs a stack trace when there is none.
    paths = [spark_pattern(f"{folder}/{part.folder}/{name}") for part in parts for name in part.files]
    return spark.read.schema(table.ddl).parquet(*paths)
