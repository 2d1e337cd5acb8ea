"""The SparkSession of a run: the caller's, spark-submit's, or a local one sized for the machine and the input."""

import atexit
import logging
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from pyspark import SparkConf, SparkContext
from pyspark.errors import PySparkRuntimeError
from pyspark.java_gateway import launch_gateway
from pyspark.sql import SparkSession

from commfind import machine
from commfind.errors import CommfindError
from commfind.machine import GB
from commfind.resources import resource
from commfind.spark.jars import JARS_VARIABLE, Package
from commfind.spark.java import java_home

MB = 2**20
TINY_INPUT = 3 * MB
"""Below this many bytes, interpreting a query is quicker than generating code for it."""
SMALL_INPUT = 300 * MB
"""Below this many, adaptive planning and the JVM's optimising compiler cost more than they gain."""
PARTITION_BYTES = 64 * MB
QUIET_LOG = f"-Dlog4j2.configurationFile={(resource('conf') / 'log4j2.properties').as_uri()}"
CLASS_ARCHIVE = Path(sys.prefix, "share/commfind/spark-classes.jsa")
"""Spark's classes, parsed in advance by `commfind.precompile`. The JVM ignores an archive that does not suit it."""
_QUICK_START = (
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:Tier3InvocationThreshold=1000",
    "-XX:Tier3MinInvocationThreshold=500",
    "-XX:Tier3CompileThreshold=8000",
)


def get_session(packages: Sequence[Package] = (), input_bytes: int | None = None) -> SparkSession:
    """The session that exists, else the one that spark-submit set up, else a new local one with `packages`."""
    if SparkContext._active_spark_context is None and "PYSPARK_GATEWAY_PORT" not in os.environ:
        _start_local(packages, input_bytes)
    return SparkSession.getActiveSession() or SparkSession.builder.getOrCreate()


@contextmanager
def tuned(spark: SparkSession, input_bytes: int | None) -> Iterator[None]:
    """Suit the SQL settings that nobody has set to the size of the input, and unset them afterwards."""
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


def _sql_settings(spark: SparkSession, input_bytes: int | None) -> dict[str, str]:
    settings = {"spark.sql.join.preferSortMergeJoin": "false", "spark.sql.constraintPropagation.enabled": "false"}
    if is_local(spark):
        # With no network to cross, a broadcast costs only heap, and spares the abstracts a shuffle.
        settings["spark.sql.autoBroadcastJoinThreshold"] = str(heap_bytes(spark) // 60)
    if input_bytes is None:
        return settings
    slots = spark.sparkContext.defaultParallelism
    if input_bytes < TINY_INPUT:
        settings["spark.sql.codegen.factoryMode"] = "NO_CODEGEN"
    if input_bytes < SMALL_INPUT:
        partitions = max(min(slots, 8, 1 + input_bytes // MB), input_bytes // PARTITION_BYTES)
        return settings | {"spark.sql.shuffle.partitions": str(partitions), "spark.sql.adaptive.enabled": "false"}
    return settings | {"spark.sql.shuffle.partitions": str(max(2 * slots, input_bytes // PARTITION_BYTES))}


def heap_bytes(spark: SparkSession) -> int:
    """The most that the driver's JVM heap can grow to."""
    return int(spark._jvm.Runtime.getRuntime().maxMemory())  # type: ignore[union-attr]


def _start_local(packages: Sequence[Package], input_bytes: int | None) -> None:
    os.environ["JAVA_HOME"] = java_home()
    os.environ["PYSPARK_PYTHON"] = sys.executable
    os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    conf = SparkConf(loadDefaults=False).setAll(list(_local_settings(packages, input_bytes).items()))
    with tempfile.TemporaryFile("w+") as log:
        try:
            gateway = SparkContext._gateway or launch_gateway(conf, {"stdout": log, "stderr": subprocess.STDOUT})
        except PySparkRuntimeError:
            log.seek(0)
            told = log.read()
            if packages and ("unresolved dependency" in told or "download failed" in told):
                raise CommfindError(" ".join(["A download failed.", *(p.advice for p in packages)])) from None
            raise CommfindError(f"Spark did not start. It said:\n{told[-1500:].strip()}") from None
    atexit.register(_end_jvm, gateway.proc)
    context = SparkContext(gateway=gateway, conf=conf)
    # PySpark would print a stack trace when the JVM ends.
    context._accumulatorServer.handle_error = lambda *_: None  # type: ignore[method-assign]


def _local_settings(packages: Sequence[Package], input_bytes: int | None) -> dict[str, str]:
    small = input_bytes is not None and input_bytes < SMALL_INPUT
    # The clusterings run in Python, outside the heap, and need the larger part of the memory.
    wanted = GB + machine.cores() * GB // 4 + 3 * (4 * GB if input_bytes is None else input_bytes) // 4
    heap = max(min(wanted, machine.memory() // 3), GB // 2)
    java_options = [
        QUIET_LOG,
        *(_QUICK_START if small else ["-XX:+UseParallelGC"]),
        f"-Xms{min(heap, GB) // MB}m" * ("SPARK_DRIVER_MEMORY" not in os.environ),
        "-XX:MetaspaceSize=400m",
        "-XX:+UseTransparentHugePages" * (sys.platform == "linux"),
        shlex.quote(f"-XX:SharedArchiveFile={CLASS_ARCHIVE}") * CLASS_ARCHIVE.exists(),
        "-Darrow.enable_unsafe_memory_access=true",
    ]
    settings = {
        "spark.master": f"local[{machine.cores()}]",
        "spark.app.name": "commfind",
        "spark.driver.memory": os.environ.get("SPARK_DRIVER_MEMORY", f"{heap // MB}m"),
        "spark.driver.maxResultSize": "0",
        "spark.driver.extraJavaOptions": " ".join(java_options),
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.broadcast.compress": "false",
        "spark.sql.ui.explainMode": "simple",
        "spark.sql.maxPlanStringLength": "0",
        "spark.sql.codegen.cache.maxEntries": "2000",
        "spark.sql.artifact.isolation.enabled": "false",
        "spark.python.daemon.module": "commfind.spark.daemon",
        "spark.python.unix.domain.socket.enabled": "true",
        "spark.python.sql.dataFrameDebugging.enabled": "false",
    }
    if folder := os.environ.get(JARS_VARIABLE):
        settings["spark.jars"] = ",".join(map(str, sorted(Path(folder).glob("*.jar"))))
    elif packages:
        settings["spark.jars.packages"] = ",".join(package.coordinates for package in packages)
    return settings


def _end_jvm(jvm: subprocess.Popen[bytes] | None) -> None:
    """Let the JVM clear its temporary files, and see it gone before we are."""
    if jvm is None:
        return
    logging.disable()  # py4j would report every Java object that it can no longer release.
    jvm.terminate()
    try:
        jvm.wait(timeout=120)
    except subprocess.TimeoutExpired:
        jvm.kill()
