"""Every use of Spark's private API, so that an upgrade of Spark has one file to check."""

from __future__ import annotations

import subprocess
from typing import IO, TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pyspark import SparkConf, SparkContext
    from pyspark.sql import SparkSession


def spark_home() -> str:
    from pyspark.find_spark_home import _find_spark_home

    return str(_find_spark_home())


def has_context() -> bool:
    from pyspark import SparkContext

    return SparkContext._active_spark_context is not None


def launch_jvm(conf: SparkConf, log: IO[str]) -> Any:
    """The gateway to this process's JVM. A new JVM writes to `log` in place of the terminal."""
    from pyspark import SparkContext
    from pyspark.java_gateway import launch_gateway

    return SparkContext._gateway or launch_gateway(conf, {"stdout": log, "stderr": subprocess.STDOUT})


def end_quietly(context: SparkContext) -> None:
    """Without this, PySpark prints a stack trace when the JVM ends."""
    context._accumulatorServer.handle_error = lambda *_: None  # type: ignore[method-assign]


def activate_in_this_thread(spark: SparkSession) -> None:
    _jvm(spark).SparkSession.setActiveSession(spark._jsparkSession)


def cancel_now_and_later(spark: SparkSession, job_group: str) -> None:
    """Cancel the group's running jobs, and also those that a thread is about to start."""
    spark._jsc.sc().cancelJobGroupAndFutureJobs(job_group)


def heap_bytes(spark: SparkSession) -> int:
    """The most that the driver's JVM heap can grow to."""
    return int(_jvm(spark).Runtime.getRuntime().maxMemory())


def setting_bytes(spark: SparkSession, size: str) -> int:
    """The bytes in a memory setting such as `6g`. A bare number counts megabytes."""
    utilities = _jvm(spark).org.apache.spark.network.util.JavaUtils
    return int(utilities.byteStringAsMb(f"{size}m" if size.isdigit() else size)) << 20


def has_class(spark: SparkSession, name: str) -> bool:
    return bool(_jvm(spark).org.apache.spark.util.Utils.classIsLoadable(name))


def hadoop_package(spark: SparkSession) -> Any:
    """The Java package org.apache.hadoop.fs."""
    return _jvm(spark).org.apache.hadoop.fs


def hadoop_configuration(spark: SparkSession) -> Any:
    """Hadoop's settings, with those of this session applied."""
    return spark._jsparkSession.sessionState().newHadoopConf()


def java_array(spark: SparkSession, java_class: Any, item: Any) -> Any:
    gateway: Any = spark.sparkContext._gateway
    array = gateway.new_array(java_class, 1)
    array[0] = item
    return array


def _jvm(spark: SparkSession) -> Any:
    return spark._jvm
