"""Looking rows up in a stored run. A table that the run lacks reads as an empty one."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset as ds

from commfind.store.reading import StoredRun
from commfind.tables import Table

_FEW = 100
_THREADS = 8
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
        condition = pc.field(name) == values[0] if len(values) == 1 else pc.field(name).isin(values)
        where = condition if where is None else where & condition
    if where is None or min(map(len, wanted.values()), default=0) > _FEW:
        return run.read(table, names, where)
    return _few_rows(run, table, names, where)


def _few_rows(run: StoredRun, table: Table, names: list[str], where: pc.Expression) -> pa.Table:
    """Test the condition first, and decode the other columns only of the row groups that hold a match."""
    schema = table.arrow

    def matches_in(group: ds.ParquetFileFragment) -> pa.Table:
        hits = group.to_table(schema, columns={"hit": where}, use_threads=False)["hit"]
        if not pc.any(hits).as_py():
            return schema.empty_table().select(names)
        places = pc.indices_nonzero(hits)
        return group.scanner(schema, columns=names, use_threads=False).take(places)

    groups = [group for part in run.dataset(table).get_fragments() for group in part.split_by_row_group(where, schema)]
    with ThreadPoolExecutor(min(pa.cpu_count(), _THREADS)) as pool:
        return pa.concat_tables([schema.empty_table().select(names), *pool.map(matches_in, groups)])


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
