"""Servers that a test starts and ends. Every one listens on the loopback address alone."""

import json
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pyspark

from commfind.spark.java import java_home

LOOPBACK = "127.0.0.1"
SPARK_HOME = Path(pyspark.__file__).parent


def bare_environment():
    """A node's: Java, Spark, and the Python that the tests' environment was made from, which lacks our libraries."""
    return {
        "PATH": f"{sys.base_prefix}/bin:/usr/bin:/bin",
        "SPARK_HOME": str(SPARK_HOME),
        "JAVA_HOME": java_home(),
        "SPARK_LOCAL_IP": LOOPBACK,
    }


def free_port():
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return probe.getsockname()[1]


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        # A server that is still starting refuses connections, or answers with a page that is no JSON.
        with suppress(OSError, json.JSONDecodeError):
            if found := condition():
                return found
        time.sleep(0.1)
    raise TimeoutError


def until_listening(port):
    until(lambda: socket.create_connection((LOOPBACK, port)).close() is None)


@contextmanager
def serving(*command, log=subprocess.DEVNULL, **more):
    """Leaving kills the process and all that it started."""
    server = subprocess.Popen(list(map(str, command)), stdout=log, stderr=log, **more)
    try:
        yield server
    finally:
        with suppress(psutil.NoSuchProcess):
            for process in psutil.Process(server.pid).children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        server.kill()
        server.wait()
