"""The cores and memory that clustering tasks may use, and taking turns at the memory."""

from contextlib import AbstractContextManager
from dataclasses import dataclass

from pyspark.sql import SparkSession

from commfind import machine
from commfind.spark.internals import heap_bytes, setting_bytes
from commfind.spark.tuning import is_local
from commfind.turns import Turns

SHARED = 0.8
_MEMORY = Turns()
"""Shared by every task of this process that holds a whole graph."""


@dataclass(frozen=True)
class Capacity:
    threads: int
    memory: int
    """Bytes for Python beside one executor's heap."""
    advice: str
    """How to get more."""

    def reserving(self, forecast: int) -> AbstractContextManager[None]:
        """Tasks run side by side while their forecasts add up to no more than most of one executor's memory.

        That is safe wherever Spark places them, and leaves the workers of other stages some.
        """
        return _MEMORY.taking(forecast, SHARED * self.memory)


def capacity(spark: SparkSession) -> Capacity:
    context = spark.sparkContext
    if is_local(spark):
        threads = min(context.defaultParallelism, machine.cores())
        return Capacity(
            threads, machine.memory() - heap_bytes(spark), "A smaller SPARK_DRIVER_MEMORY also leaves more."
        )
    conf = context.getConf()
    threads, heap = int(conf.get("spark.task.cpus", "1")), setting_bytes(spark, conf.get("spark.executor.memory", "1g"))
    advice = "On a cluster, that memory is spark.executor.memoryOverhead."
    if overhead := conf.get("spark.executor.memoryOverhead"):
        return Capacity(threads, setting_bytes(spark, overhead), advice)
    if (master := str(context.master)).startswith(("yarn", "k8s")):
        usual = "0.4" if master.startswith("k8s") else "0.1"
        factor = float(conf.get("spark.executor.memoryOverheadFactor", usual))
        return Capacity(threads, max(384 * 2**20, int(factor * heap)), advice)
    # A standalone worker sets Python no limit but its machine's.
    return Capacity(threads, context.parallelize([0], 1).map(lambda _: machine.memory()).first() - heap, advice)
