"""Helpers that keep the number of Spark queries low. On a small input, each costs more than its data does."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import reduce
from typing import Any

from pyspark import inheritable_thread_target
from pyspark.sql import Column, DataFrame, Observation, SparkSession
from pyspark.sql import functions as F

from commfind.spark import internals

Keep = Callable[[DataFrame], DataFrame]
"""Writes a frame to scratch storage and returns it read back."""


def keep_and_measure(keep: Keep, frame: DataFrame, *aggregates: Column) -> tuple[DataFrame, dict[str, Any]]:
    """The kept frame, and these aggregates by name. They are picked up while the rows are written."""
    measured = Observation()
    return keep(frame.observe(measured, *aggregates)), measured.get


@contextmanager
def side_by_side(spark: SparkSession) -> Iterator[Callable[..., None]]:
    """Gives a function that starts a call in a thread, so that one query is planned while another runs.

    The threads belong to the caller's job group. Leaving waits for all of them, and raises the first failure.
    """
    started: list[Future[object]] = []

    def start(function: Callable[..., object], *arguments: object) -> None:
        def call() -> object:
            internals.activate_in_this_thread(spark)
            return function(*arguments)

        started.append(pool.submit(inheritable_thread_target(spark)(call)))

    with ThreadPoolExecutor() as pool:
        yield start
    for future in started:
        future.result()


def union(frames: Iterable[DataFrame]) -> DataFrame:
    return reduce(lambda left, right: left.unionByName(right, allowMissingColumns=True), frames)


def nothing(spark: SparkSession, columns: str) -> DataFrame:
    """A frame without rows, which the optimiser removes and which starts no Python worker."""
    return spark.range(0).select(F.from_json(F.lit("{}"), columns).alias("row")).select("row.*").limit(0)
