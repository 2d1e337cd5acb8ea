"""The SparkSession of a run: the caller's, spark-submit's, or a local one of our own."""

import atexit
import logging
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from pyspark import SparkConf, SparkContext
from pyspark.errors import PySparkRuntimeError
from pyspark.sql import SparkSession

from commfind.errors import CommfindError
from commfind.spark import class_archive, internals
from commfind.spark.jars import JARS_VARIABLE, Package
from commfind.spark.java import java_home
from commfind.spark.pandas_warning import arrow_only
from commfind.spark.tuning import local_settings


@arrow_only()
def get_session(packages: Sequence[Package] = (), input_bytes: int | None = None) -> SparkSession:
    """The session that exists, else the one that spark-submit set up, else a new local one with `packages`."""
    if not internals.has_context() and "PYSPARK_GATEWAY_PORT" not in os.environ:
        _start_local(packages, input_bytes)
    return SparkSession.getActiveSession() or SparkSession.builder.getOrCreate()


def _start_local(packages: Sequence[Package], input_bytes: int | None) -> None:
    os.environ["JAVA_HOME"] = java_home()
    os.environ["PYSPARK_PYTHON"] = sys.executable
    os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    conf = SparkConf(loadDefaults=False).setAll(list(local_settings(input_bytes).items()))
    if folder := os.environ.get(JARS_VARIABLE):
        conf.set("spark.jars", ",".join(map(str, sorted(Path(folder).glob("*.jar")))))
    elif packages:
        conf.set("spark.jars.packages", ",".join(package.coordinates for package in packages))
    with tempfile.TemporaryFile("w+") as log:
        try:
            gateway = internals.launch_jvm(conf, log)
        except PySparkRuntimeError:
            log.seek(0)
            told = log.read()
            if packages and ("unresolved dependency" in told or "download failed" in told):
                raise CommfindError(" ".join(["A download failed.", *(p.advice for p in packages)])) from None
            raise CommfindError(f"Spark did not start. It said:\n{told[-1500:].strip()}") from None
    atexit.register(_end_jvm, gateway.proc)
    internals.end_quietly(SparkContext(gateway=gateway, conf=conf))


def _end_jvm(jvm: subprocess.Popen[bytes] | None) -> None:
    """Let the JVM clear its temporary files, and see it gone before we are."""
    if jvm is None:
        return
    logging.disable()  # py4j would report every Java object that it can no longer release.
    jvm.terminate()
    try:
        jvm.wait(timeout=120)
        class_archive.settle_draft()
    except subprocess.TimeoutExpired:
        jvm.kill()
