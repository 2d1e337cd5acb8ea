"""Whether the executors see the driver's files. If they did not, each would write its rows to a disk of its own."""

import os
from collections.abc import Iterable

from pyspark.sql import SparkSession

from commfind.errors import CommfindError
from commfind.files import is_remote
from commfind.spark.tuning import is_local


def require_shared(spark: SparkSession, paths: Iterable[str]) -> None:
    """Have a task in each slot look for the local ones among `paths`."""
    local = [path for path in paths if not is_remote(path)]
    if is_local(spark) or not local:
        return
    slots = spark.sparkContext.defaultParallelism
    tasks = spark.sparkContext.parallelize(range(slots), slots)
    if unseen := tasks.flatMap(lambda _: [path for path in local if not os.path.exists(path)][:1]).collect():
        raise CommfindError(
            f"An executor cannot see {min(unseen)}. Put the inputs and --out on storage that all machines share, "
            "or give URIs such as hdfs:///results or s3a://bucket/results."
        )
