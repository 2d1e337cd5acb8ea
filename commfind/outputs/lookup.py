"""Looking rows up in a stored run. A table that the run lacks reads as an empty one."""

from collections.abc import Iterable
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from commfind.store.reading import StoredRun
from commfind.tables import Table

_NULLABLE = {pa.int32(): pd.Int64Dtype(), pa.int64(): pd.Int64Dtype()}


def scan(
    run: StoredRun, table: Table, columns: str = "", where: pc.Expression | None = None, **among: Iterable[Any]
) -> pa.Table:
    """The named columns (space-separated; all by default) of the rows whose values are `among` those given."""
    names = columns.split() or table.names
    wanted = {name: _array(values, table.arrow.field(name).type) for name, values in among.items()}
    if not run.has(table) or not all(map(len, wanted.values())):
        return table.arrow.empty_table().select(names)
    for name, values in wanted.items():
        condition = pc.field(name).isin(values)
        where = condition if where is None else where & condition
    return run.read(table, names, where)


def as_pandas(table: pa.Table) -> pd.DataFrame:
    """Whole numbers stay whole where some are missing."""
    return table.to_pandas(types_mapper=_NULLABLE.get)


def rows(
    run: StoredRun, table: Table, columns: str = "", where: pc.Expression | None = None, **among: Iterable[Any]
) -> pd.DataFrame:
    """`scan`, in pandas."""
    return as_pandas(scan(run, table, columns, where, **among))


def setting(run: StoredRun, key: str) -> Any:
    """A setting of the run, such as `selection.min_size`."""
    section, name = key.split(".")
    return run.manifest["settings"][section][name]


def primary(run: StoredRun) -> list[str]:
    """The primary clustering, as a filter for the column `clustering`."""
    return [setting(run, "selection.primary")]


def _array(values: Iterable[Any], kind: pa.DataType) -> pa.Array:
    return values.combine_chunks() if isinstance(values, pa.ChunkedArray) else pa.array(values, kind)
