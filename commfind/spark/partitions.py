"""Between DataFrames and Arrow tables."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession

from commfind.algorithms.packed import pack, unpack

CHUNK_BYTES = 16 * 2**20
_BUCKETS = 256


def frame_of(spark: SparkSession, name: str, values: Sequence[str]) -> DataFrame:
    """One column of strings. It goes through Arrow, which starts no Python worker."""
    return spark.createDataFrame(pa.table({name: pa.array(values, pa.string())}))


def map_chunks(frame: DataFrame, work: Callable[[pa.Table], pa.Table], schema: str) -> DataFrame:
    """Call `work` on tables of about `CHUNK_BYTES`, which bounds its memory whatever the size of a partition."""

    def task(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for chunk in chunks(batches):
            yield from work(chunk).to_batches()

    return frame.mapInArrow(task, schema)


def chunks(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.Table]:
    held, size = [], 0
    for batch in batches:
        held.append(batch)
        size += batch.nbytes
        if size >= CHUNK_BYTES:
            yield pa.Table.from_batches(held)
            held, size = [], 0
    if size:
        yield pa.Table.from_batches(held)


def map_whole(frame: DataFrame, work: Callable[[pa.Table], pa.Table], schema: str) -> DataFrame:
    """Call `work` on each partition that has rows, as one table whose rows come in any order."""

    def task(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        filled = (batch for batch in batches if batch.num_rows)
        if (first := next(filled, None)) is not None:
            # No name here holds the table, so `work` can free it.
            yield from work(pa.Table.from_batches([first, *filled])).to_batches(max_chunksize=100_000)
        pa.default_memory_pool().release_unused()

    return frame.mapInArrow(task, schema)


def map_groups(frame: DataFrame, key: str, work: Callable[[pa.Table], pa.Table], schema: str) -> DataFrame:
    """Call `work` on tables that each hold all the rows of many values of `key`.

    Unlike `applyInArrow`, this needs no sort, and makes one call for thousands of small groups.
    """
    return map_whole(frame.repartition(key), work, schema)


def map_entries(
    frame: DataFrame,
    entries_of: Callable[[pa.Table], np.ndarray],
    kind: np.dtype,
    work: Callable[[np.ndarray], pa.Table],
    schema: str,
) -> DataFrame:
    """Turn the rows into entries of a structured `kind`, and call `work` on whole groups of them by their first field.

    The entries travel in large binary values, so Spark shuffles thousands of rows in place of many millions.
    """
    assert kind.names
    key = kind.names[0]

    def scatter(rows: pa.Table) -> pa.Table:
        entries = entries_of(rows)
        bucket = (entries[key] % _BUCKETS).astype(np.uint8)
        sizes = np.bincount(bucket, minlength=_BUCKETS)
        packed = pack(np.r_[0, np.cumsum(sizes)], entries.take(np.argsort(bucket, kind="stable")))
        return pa.table({"bucket": np.arange(_BUCKETS), "entries": packed}).filter(sizes > 0)

    scattered = map_chunks(frame, scatter, "bucket bigint, entries binary")
    return map_groups(scattered, "bucket", lambda rows: work(unpack(rows["entries"], kind)[1]), schema)
