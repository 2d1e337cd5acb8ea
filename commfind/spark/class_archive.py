"""Spark's Java classes, stored in the form that the JVM maps into memory. That saves every later run some seconds.

The first run that finishes leaves the archive. The JVM ignores one that does not suit it.
"""

import os
import shlex
import sys
import threading
from contextlib import suppress
from pathlib import Path

ARCHIVE = Path(sys.prefix, "share/commfind/spark-classes.jsa")
RUN_FINISHED = threading.Event()
"""Until this is set, the JVM has loaded too few classes to be worth keeping."""


def reading_options() -> list[str]:
    return [shlex.quote(f"-XX:SharedArchiveFile={ARCHIVE}")] if ARCHIVE.exists() else []


def writing_options() -> list[str]:
    """For a JVM of our own. As it ends, it writes a draft, unless there is an archive or no place for one."""
    with suppress(OSError):
        ARCHIVE.parent.mkdir(parents=True, exist_ok=True)
    is_wanted = not ARCHIVE.exists() and os.access(ARCHIVE.parent, os.W_OK)
    return [shlex.quote(f"-XX:ArchiveClassesAtExit={_draft()}")] if is_wanted else []


def settle_draft() -> None:
    """Once the JVM has ended, make its draft the archive, or remove it."""
    with suppress(OSError):
        if RUN_FINISHED.is_set():
            _draft().replace(ARCHIVE)
        else:
            _draft().unlink()


def _draft() -> Path:
    return ARCHIVE.with_suffix(f".{os.getpid()}")
