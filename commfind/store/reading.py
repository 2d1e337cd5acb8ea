"""Reading a stored run, with or without Spark."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from commfind.errors import CommfindError
from commfind.files import Files, HadoopFiles, LocalFiles, absolute, is_remote, spark_pattern
from commfind.tables import TABLES, Table

if TYPE_CHECKING:
    import pyarrow as pa
    import pyarrow.compute as pc
    import pyarrow.dataset as ds
    from pyspark.sql import DataFrame, SparkSession

FORMAT_VERSION = 1
MANIFEST = "run.json"


@dataclass(frozen=True)
class StoredRun:
    """A run's folder and what its run.json says."""

    folder: str
    manifest: dict[str, Any]
    files: Files
    _datasets: dict[str, ds.Dataset] = field(default_factory=dict, repr=False)

    def has(self, table: Table) -> bool:
        return table.name in self.manifest["tables"]

    def dataset(self, table: Table) -> ds.Dataset:
        """The table as an Arrow dataset, for scans that keep little in memory."""
        import pyarrow.dataset as ds

        if table.name not in self._datasets:
            paths = [str(self.files.local(path)) for path in self._paths(table)]
            piecemeal = ds.ParquetFileFormat(pre_buffer=False, use_buffered_stream=True, buffer_size=1 << 20)
            self._datasets[table.name] = ds.dataset(paths, schema=table.arrow, format=piecemeal)
        return self._datasets[table.name]

    def read(self, table: Table, columns: list[str] | None = None, where: pc.Expression | None = None) -> pa.Table:
        """Some columns and rows of a table, in no particular order."""
        import pyarrow as pa

        found = self.dataset(table).to_table(columns, filter=where, batch_readahead=2, fragment_readahead=2)
        pa.default_memory_pool().release_unused()
        return found

    def frame(self, table: Table, spark: SparkSession) -> DataFrame:
        return spark.read.schema(table.ddl).parquet(*map(spark_pattern, self._paths(table)))

    def table(self, name: str) -> Table:
        """The declaration of a table that this run holds."""
        if name not in self.manifest["tables"]:
            raise CommfindError(f"This run has no table {name!r}. It has {', '.join(sorted(self.manifest['tables']))}.")
        return TABLES[name]

    def _paths(self, table: Table) -> list[str]:
        paths = []
        for folder in self.manifest["tables"][self.table(table.name).name]:
            parts = self.manifest["folders"][folder]["files"]
            if not is_whole(self.files, f"{self.folder}/{folder}", parts):
                raise CommfindError(f"{self.folder}/{folder} has lost or changed files. Run commfind again to mend it.")
            paths += [f"{self.folder}/{folder}/{part}" for part in parts]
        return paths


def is_whole(files: Files, folder: str, parts: dict[str, int]) -> bool:
    """Whether the folder still holds each of the named files, at its size."""
    return parts.items() <= {file.name: file.size for file in files.under(folder)}.items()


def open_run(folder: str | os.PathLike[str], spark: SparkSession | None = None) -> StoredRun:
    """Open the last finished run in `folder`. A remote one needs Spark, and starts it unless `spark` is given."""
    if not is_remote(path := absolute(folder)):
        return _open(path, LocalFiles())
    from commfind.spark.failures import explained
    from commfind.spark.session import get_session

    with explained():
        return _open(path, HadoopFiles(spark or get_session(), path))


def _open(path: str, files: Files) -> StoredRun:
    if not files.under(f"{path}/{MANIFEST}"):
        raise CommfindError(f"{path} holds no finished run. Name the --out folder of `commfind run`.")
    return StoredRun(path, open_manifest(path, files), files)


def open_manifest(folder: str, files: Files) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads(files.local(f"{folder}/{MANIFEST}").read_bytes())
        newer = manifest["format_version"] > FORMAT_VERSION and manifest["commfind"]
    except (ValueError, KeyError, TypeError):
        raise CommfindError(f"{folder}/{MANIFEST} is damaged, or commfind did not write it.") from None
    if newer:
        raise CommfindError(f"{folder} was written by commfind {newer}, in a newer format. Upgrade to open it.")
    return manifest
