"""Spark's settings, chosen from the machine and the size of the input. A size of None means that it is unknown."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from pyspark.sql import SparkSession

from commfind import machine
from commfind.machine import GB
from commfind.resources import resource
from commfind.spark import class_archive
from commfind.spark.internals import heap_bytes

MB = 2**20
TINY_INPUT = 3 * MB
"""Below this many bytes, interpreting a query is quicker than generating code for it."""
SMALL_INPUT = 300 * MB
"""Below this many, adaptive planning and the JVM's optimising compiler cost more than they gain."""
PARTITION_BYTES = 64 * MB

_SHORT_RUN = ("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=512m")
_LONG_RUN = ("-XX:+UseParallelGC",)
_SQL = {
    "spark.sql.join.preferSortMergeJoin": "false",
    "spark.sql.adaptive.maxShuffledHashJoinLocalMapThreshold": str(PARTITION_BYTES),
    "spark.sql.constraintPropagation.enabled": "false",
    # Our groups number millions, and would miss the small first map every time.
    "spark.sql.codegen.aggregate.map.twolevel.enabled": "false",
    # Without its number in the name, the code of a step is compiled once for all the queries that have that step.
    "spark.sql.codegen.useIdInClassName": "false",
    # Under any other limit, Spark measures an Arrow batch again after each row.
    "spark.sql.execution.arrow.maxBytesPerBatch": str(2**31 - 1),
    # ICU takes two seconds to load.
    "spark.sql.icu.caseMappings.enabled": "false",
}


def harmless_java_options() -> list[str]:
    """Options that conflict with none that a user may give the driver."""
    return [
        f"-Dlog4j2.configurationFile={(resource('conf') / 'log4j2.properties').as_uri()}",
        # Spark generates one long method to clean a row, which Java would otherwise interpret for all millions of them.
        "-XX:-DontCompileHugeMethods",
        *class_archive.reading_options(),
    ]


def local_settings(input_bytes: int | None) -> dict[str, str]:
    """For a session that we start ourselves."""
    # The least heap leaves room for a later, larger run in the same process. The most leaves the clusterings,
    # which run in Python, two thirds of the machine.
    wanted = GB + machine.cores() * GB // 4 + max(input_bytes or 0, 3 * GB) * 3 // 4
    heap = max(min(wanted, machine.memory() // 3), GB // 2)
    is_small = input_bytes is not None and input_bytes < SMALL_INPUT
    java_options = [
        *harmless_java_options(),
        *class_archive.writing_options(),
        *(_SHORT_RUN if is_small else _LONG_RUN),
        "-XX:InitialRAMPercentage=5",
        "-XX:MetaspaceSize=400m",
        "-XX:+UseTransparentHugePages",
        "-Darrow.enable_unsafe_memory_access=true",
    ]
    return {
        "spark.master": f"local[{machine.cores()}]",
        "spark.app.name": "commfind",
        "spark.driver.memory": os.environ.get("SPARK_DRIVER_MEMORY", f"{heap // MB}m"),
        "spark.driver.maxResultSize": "0",
        "spark.driver.extraJavaOptions": " ".join(java_options),
        # A task that runs out of heap would end this JVM before it could say why.
        "spark.executor.killOnFatalError.depth": "0",
        # Every join and aggregation takes whole pages, which Spark would make up to 64 MB large.
        "spark.buffer.pageSize": "2m",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.broadcast.compress": "false",
        "spark.shuffle.compress": str(not is_small).lower(),
        "spark.shuffle.checksum.enabled": "false",
        "spark.sql.codegen.cache.maxEntries": "2000",
        "spark.sql.dataFrameQueryContext.enabled": "false",
        "spark.sql.artifact.isolation.enabled": "false",
        # Huge pages for the workers. They save Leiden a tenth of its time.
        "spark.executorEnv.GLIBC_TUNABLES": os.environ.get("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1"),
        "spark.python.daemon.module": "commfind.spark.daemon",
        # Spark hands tasks to its idle workers in turn, so each further one would learn the vocabulary and keep it.
        "spark.python.factory.idleWorkerMaxPoolSize": str(machine.cores()),
        "spark.python.unix.domain.socket.enabled": "true",
        "spark.python.sql.dataFrameDebugging.enabled": "false",
    }


@contextmanager
def tuned(spark: SparkSession, input_bytes: int | None) -> Iterator[None]:
    """Set the SQL settings that nobody has set, in any session, and unset them afterwards."""
    ours = {key: value for key, value in _sql_settings(spark, input_bytes).items() if spark.conf.get(key, None) is None}
    for key, value in ours.items():
        spark.conf.set(key, value)
    try:
        yield
    finally:
        with suppress(Exception):  # A dead JVM has no settings to restore, and must not hide why it died.
            for key in ours:
                spark.conf.unset(key)


def is_local(spark: SparkSession) -> bool:
    """Whether tasks run in the driver's own JVM."""
    return str(spark.sparkContext.master).partition("[")[0] == "local"


def stages_at_once(spark: SparkSession, input_bytes: int | None) -> int:
    """How many stages may run side by side. On one machine, each holds its broadcast tables in the one heap."""
    is_small = input_bytes is not None and input_bytes < SMALL_INPUT
    return _busy_stages(spark) if is_local(spark) and not is_small else sys.maxsize


def _busy_stages(spark: SparkSession) -> int:
    """Enough stages to keep every slot busy while one of them plans a query."""
    return spark.sparkContext.defaultParallelism + 1


def _sql_settings(spark: SparkSession, input_bytes: int | None) -> dict[str, str]:
    settings = dict(_SQL)
    if spark.sparkContext.uiWebUrl is None:
        settings |= {"spark.sql.ui.explainMode": "simple", "spark.sql.maxPlanStringLength": "0"}
    if is_local(spark):
        # With no network to cross, a broadcast costs only heap, and spares the abstracts a shuffle.
        settings["spark.sql.autoBroadcastJoinThreshold"] = str(heap_bytes(spark) // 20 // _busy_stages(spark))
        # These checksums tell whether a task gave other rows when it ran again for a lost machine.
        for switch in ("enabled", "enableFullRetryOnMismatch"):
            settings[f"spark.sql.shuffle.orderIndependentChecksum.{switch}"] = "false"
    if input_bytes is None:
        return settings
    slots = spark.sparkContext.defaultParallelism
    if input_bytes < TINY_INPUT:
        settings["spark.sql.codegen.factoryMode"] = "NO_CODEGEN"
    if input_bytes < SMALL_INPUT:
        partitions = max(min(slots, 8, 1 + input_bytes // MB), input_bytes // PARTITION_BYTES)
        return settings | {"spark.sql.shuffle.partitions": str(partitions), "spark.sql.adaptive.enabled": "false"}
    return settings | {"spark.sql.shuffle.partitions": str(max(2 * slots, input_bytes // PARTITION_BYTES))}
