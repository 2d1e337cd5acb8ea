"""Between DataFrames and Arrow tables."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession


def frame_of(spark: SparkSession, name: str, values: Sequence[str]) -> DataFrame:
    """One column of strings. It goes through Arrow, which starts no Python worker."""
    return spark.createDataFrame(pa.table({name: pa.array(values, pa.string())}))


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
