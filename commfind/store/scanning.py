"""Reading stored Parquet with Arrow, keeping little in memory."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset as ds
from pyarrow.fs import LocalFileSystem

from commfind.store.stored_run import StoredRun

_THREADS = 8


def dataset(stored: StoredRun, folders: Sequence[str], schema: pa.Schema) -> ds.Dataset:
    """The rows in these folders. A column that their files lack is null, or the folder's kind if it is `kind`."""
    paths, constants = [], []
    for folder in folders:
        kind = stored.manifest["folders"][folder].get("kind") if "kind" in schema.names else None
        for path in stored.paths(folder):
            paths.append(str(stored.files.local(path)))
            constants.append(pc.field("kind") == str(kind) if kind else pc.scalar(True))
    piecemeal = ds.ParquetFileFormat(pre_buffer=False, use_buffered_stream=True, buffer_size=1 << 20)
    return ds.FileSystemDataset.from_paths(paths, schema, piecemeal, LocalFileSystem(), partitions=constants)


def many_rows(rows: ds.Dataset, names: list[str], where: pc.Expression | None) -> pa.Table:
    found = rows.to_table(names, filter=where, batch_size=_batch_rows(names), batch_readahead=2, fragment_readahead=2)
    pa.default_memory_pool().release_unused()
    return found


def few_rows(rows: ds.Dataset, names: list[str], where: pc.Expression) -> pa.Table:
    """Test the condition first, and decode the other columns only of the row groups that hold a match."""
    nothing = rows.schema.empty_table().select(names)

    def matches_in(group: ds.ParquetFileFragment) -> pa.Table:
        hits = group.to_table(rows.schema, columns={"hit": where}, use_threads=False)["hit"]
        if not pc.any(hits).as_py():
            return nothing
        scanner = group.scanner(rows.schema, columns=names, batch_size=_batch_rows(names), use_threads=False)
        return scanner.take(pc.indices_nonzero(hits))

    groups = [group for part in rows.get_fragments() for group in part.split_by_row_group(where, rows.schema)]
    with ThreadPoolExecutor(min(pa.cpu_count(), _THREADS)) as pool:
        return pa.concat_tables([nothing, *pool.map(matches_in, groups)])


def _batch_rows(names: list[str]) -> int:
    """Abstracts come in small batches, which reuse their memory. Asking the system for more doubles the time."""
    return 2**13 if "abstract" in names else 2**17


def null_count(rows: ds.Dataset, name: str) -> int:
    return sum(_nulls(part, rows.schema, name) for part in rows.get_fragments())


def _nulls(part: ds.ParquetFileFragment, schema: pa.Schema, name: str) -> int:
    """The count comes from the file's footer where that has it, which spares reading the abstracts."""
    footer = part.metadata
    if name in footer.schema.names:
        column = footer.schema.names.index(name)
        counts = [footer.row_group(group).column(column).statistics for group in range(footer.num_row_groups)]
        if all(count is not None and count.has_null_count for count in counts):
            return sum(count.null_count for count in counts)
    return sum(batch[name].null_count for batch in part.to_batches(schema, columns=[name], batch_size=4096))
