"""Turning Spark's failures into the one message that the user can act on."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from urllib.parse import unquote

from py4j.protocol import Py4JError, Py4JJavaError
from pyspark.errors import PySparkException

from commfind.errors import CommfindError

_AGAIN = "Finished stages are kept, so running again goes on from here."
_MORE_HEAP = (
    f"Raise the heap with SPARK_DRIVER_MEMORY (such as 8g) in local mode, or --executor-memory on a cluster. {_AGAIN}"
)
_DAMAGED = r"(?:FAILED_READ_FILE[\w.]*\] [^\n]*? file|footer for file:|DAMAGED_FILE) (?:file:(?://)?)?(\S+?)\.?(?:\s|$)"
_CAUSES: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"(?s)commfind\.errors\.CommfindError: (.+?)(?:\n\n|\n\s+at |\n?\Z)": r"\1",
    r"No space left on device|Disk quota exceeded": (
        f"The disk is full. Make room in the --out folder and in Spark's scratch space (SPARK_LOCAL_DIRS). {_AGAIN}"
    ),
    r"OutOfMemoryError.*(\n\s+at .*){0,12}FileScanRDD": (
        "Spark ran out of heap while reading a file. In a snapshot, a part that has lost its line breaks does that, "
        f"and `gunzip -c PART | wc -L` finds it. Otherwise the heap is too small. {_MORE_HEAP}"
    ),
    _DAMAGED: lambda found: (
        f"{unquote(found[1])} is cut short or damaged, or it changed during the run. Copy or download it again."
    ),
    r"OutOfMemoryError|Not enough memory to build": f"Spark ran out of heap. {_MORE_HEAP}",
    r"Python worker exited unexpectedly": f"A Python worker was killed, most often for want of memory. {_AGAIN}",
    r"ModuleNotFoundError: No module named '(\w+)": (
        r"The executors' Python lacks \1. Ship the environment: see `commfind pack --help`."
    ),
    r"Class (\S+FileSystem) not found|No FileSystem for scheme (\S+)": (
        r"Spark has no connector for that URI (\1\2). Add its package with spark-submit's --packages; "
        "for s3a:// that is org.apache.hadoop:hadoop-aws:3.5.0."
    ),
    r"(?:UnknownStore|AccessDenied|AccessControl|NoAuthWithAWS)Exception: (.{0,300})": (
        r"The storage refused: \1 Check the URI, and the credentials in Spark's settings."
    ),
}
"""By a pattern in Spark's error, our message. The first that fits counts."""


@contextmanager
def explained() -> Iterator[None]:
    """Raise CommfindError for the failures of Spark whose cause is known, and let the others through."""
    try:
        yield
    except (Py4JError, PySparkException, ConnectionError) as error:
        told = str(error)
        for cause, message in _CAUSES.items():
            if found := re.search(cause, told):
                raise CommfindError(message(found) if callable(message) else found.expand(message).strip()) from error
        if not isinstance(error, Py4JJavaError | PySparkException):
            raise CommfindError(f"Spark's JVM has gone, most often for want of memory. {_AGAIN}") from error
        raise
