"""The one reader of a stored run. It hides the folders, the files and the format that the run was stored in."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import TYPE_CHECKING, Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset as ds

from commfind.errors import CommfindError
from commfind.files import Files, spark_pattern
from commfind.schema.manifest import Manifest
from commfind.schema.table import GroupKind, Table
from commfind.schema.tables import TABLES
from commfind.settings import Settings
from commfind.settings.loading import stored_settings
from commfind.store import scanning
from commfind.store.stored_run import StoredRun

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession

_FEW = 100
_NULLABLE = {pa.int32(): pd.Int64Dtype(), pa.int64(): pd.Int64Dtype()}


@dataclass(frozen=True)
class Run:
    """A finished run, seen through one kind of group: a table that each kind has gives the rows of that kind alone."""

    _stored: StoredRun
    kind: GroupKind = GroupKind.COMMUNITY
    _datasets: dict[tuple[str, GroupKind], ds.Dataset] = field(default_factory=dict, repr=False)

    def of_kind(self, kind: GroupKind) -> Run:
        return replace(self, kind=kind)

    @property
    def folder(self) -> str:
        return self._stored.folder

    @property
    def files(self) -> Files:
        """The file system that the folder is on, for the reviews and exports that are kept beside the tables."""
        return self._stored.files

    @property
    def manifest(self) -> Manifest:
        return self._stored.manifest

    @cached_property
    def settings(self) -> Settings:
        return stored_settings(self.manifest["settings"])

    @property
    def clustering(self) -> str:
        """The clustering whose clusters are the groups of this kind."""
        return self.settings.selection.primary if self.kind == GroupKind.COMMUNITY else str(self.kind)

    @property
    def table_names(self) -> list[str]:
        return sorted(self.manifest["tables"])

    @property
    def digest(self) -> str:
        """A checksum of all the tables."""
        digests = sorted(folder["digest"] for folder in self.manifest["folders"].values())
        return hashlib.sha256(" ".join(digests).encode()).hexdigest()

    def table(self, name: str) -> Table:
        """The declaration of a table that this run holds."""
        if name not in self.table_names:
            raise CommfindError(f"This run has no table {name!r}. It has {', '.join(self.table_names)}.")
        return TABLES[name]

    def has(self, table: Table) -> bool:
        return bool(self._folders(table))

    def scan(
        self, table: Table, columns: str = "", where: pc.Expression | None = None, **among: Iterable[Any]
    ) -> pa.Table:
        """The rows that meet `where` and whose values are `among` those given, in no particular order.

        `columns` are names with spaces between them, and all by default. A table that the run lacks has no rows.
        """
        names = columns.split() or table.names
        wanted = {name: _array(values, table.arrow.field(name).type) for name, values in among.items()}
        if not self.has(table) or not all(map(len, wanted.values())):
            return table.arrow.empty_table().select(names)
        for name, values in wanted.items():
            condition = pc.field(name) == values[0] if len(values) == 1 else pc.field(name).isin(values)
            where = condition if where is None else where & condition
        if where is None or min(map(len, wanted.values()), default=0) > _FEW:
            return scanning.many_rows(self._dataset(table), names, where)
        return scanning.few_rows(self._dataset(table), names, where)

    def rows(
        self, table: Table, columns: str = "", where: pc.Expression | None = None, **among: Iterable[Any]
    ) -> pd.DataFrame:
        """What `scan` gives, in pandas."""
        return as_pandas(self.scan(table, columns, where, **among))

    def count(self, table: Table) -> int:
        return self._dataset(table).count_rows()

    def count_missing(self, table: Table, column: str) -> int:
        """How many rows have no value in this column."""
        return scanning.null_count(self._dataset(table), column)

    def frame(self, table: Table, spark: SparkSession) -> DataFrame:
        """The table in the caller's Spark session."""
        from pyspark.sql import DataFrame
        from pyspark.sql import functions as F

        by_kind: dict[str | None, list[str]] = {}
        for folder in self._folders(self.table(table.name)):
            kind = self.manifest["folders"][folder].get("kind") if "kind" in table.names else None
            by_kind.setdefault(kind, []).extend(map(spark_pattern, self._stored.paths(folder)))
        frames = {kind: spark.read.schema(table.ddl).parquet(*paths) for kind, paths in by_kind.items()}
        marked = (frame.withColumn("kind", F.lit(str(kind))) if kind else frame for kind, frame in frames.items())
        return reduce(DataFrame.union, marked)

    def _folders(self, table: Table) -> list[str]:
        if not table.per_kind:
            return self.manifest["tables"].get(table.name, [])
        of_all_kinds = self._folders(table.of_all_kinds)
        return [folder for folder in of_all_kinds if self.manifest["folders"][folder]["kind"] == self.kind]

    def _dataset(self, table: Table) -> ds.Dataset:
        key = (table.name, self.kind if table.per_kind else GroupKind.COMMUNITY)
        if key not in self._datasets:
            self._datasets[key] = scanning.dataset(self._stored, self._folders(table), table.arrow)
        return self._datasets[key]


def as_pandas(table: pa.Table) -> pd.DataFrame:
    """Whole numbers stay whole where some are missing."""
    return table.to_pandas(types_mapper=_NULLABLE.get)


def _array(values: Iterable[Any], kind: pa.DataType) -> pa.Array:
    return values.combine_chunks() if isinstance(values, pa.ChunkedArray) else pa.array(values, kind)
