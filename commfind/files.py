"""Files as the driver sees them: local ones through Python, all others through Spark's own Hadoop client.

Remote files thus need no second set of credentials, and any URI that Spark reads works here too.
"""

from __future__ import annotations

import glob
import os
import re
import tempfile
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol
from urllib.parse import unquote, urlparse

from commfind.errors import CommfindError

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

MARKER = ".commfind"
"""The hidden folder that marks a folder as a run's."""
_NOT_DATA = re.compile(r"/(\.|~\$|_SUCCESS$|_temporary/|_(common_)?metadata$|__MACOSX/)")


@dataclass(frozen=True, order=True)
class File:
    path: str
    """An absolute local path, or a URI."""
    size: int
    changed: int
    """When it last changed, in nanoseconds since 1970."""

    @property
    def name(self) -> str:
        return self.path.rsplit("/", 1)[-1]


class Files(Protocol):
    def under(self, path: str) -> list[File]:
        """The file at `path`, or every file below that folder; empty where there is neither. All begin with `path`."""

    def matching(self, pattern: str) -> list[str]:
        """The files and folders that a glob pattern names."""

    def local(self, path: str) -> Path:
        """The file itself, or a temporary copy of a remote one."""

    def write(self, path: str, content: bytes) -> None:
        """Replace the file whole or not at all."""

    def remove(self, path: str) -> None:
        """Remove the file, if there is one."""

    def prune(self, path: str) -> None:
        """Remove the folders at and below `path` that hold no file."""


class LocalFiles:
    def under(self, path: str) -> list[File]:
        walked = (os.path.join(top, name) for top, _, names in os.walk(path, followlinks=True) for name in names)
        found = ((file, os.stat(file)) for file in (walked if os.path.isdir(path) else [path]) if os.path.isfile(file))
        # Unlike the modification time, the status time cannot be carried over by a copy or an archive.
        return sorted(File(file, stat.st_size, max(stat.st_mtime_ns, stat.st_ctime_ns)) for file, stat in found)

    def matching(self, pattern: str) -> list[str]:
        return sorted(glob.glob(pattern, recursive=True))

    def local(self, path: str) -> Path:
        return Path(path)

    def write(self, path: str, content: bytes) -> None:
        target = Path(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = Path(_draft(path))
        try:
            with draft.open("wb") as stream:
                stream.write(content)
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)

    def remove(self, path: str) -> None:
        Path(path).unlink(missing_ok=True)

    def prune(self, path: str) -> None:
        for folder, _, _ in os.walk(path, topdown=False):
            if not os.listdir(folder):
                os.rmdir(folder)


class HadoopFiles:
    def __init__(self, spark: SparkSession, uri: str) -> None:
        jvm: Any = spark._jvm
        self._hadoop = jvm.org.apache.hadoop.fs
        self._gateway: Any = spark.sparkContext._gateway
        self._system = self._hadoop.Path(uri).getFileSystem(spark._jsparkSession.sessionState().newHadoopConf())

    def under(self, path: str) -> list[File]:
        if not self._system.exists(self._path(path)):
            return []
        # Hadoop lists `hdfs:///a` as `hdfs://host/a`, and callers compare with what they asked for.
        qualified = self._path(path).toString().rstrip("/")
        found, listing = [], self._system.listFiles(self._path(path), True)
        while listing.hasNext():
            status = listing.next()
            below = status.getPath().toString().removeprefix(qualified)
            found.append(File(path + below, status.getLen(), status.getModificationTime() * 10**6))
        return sorted(found)

    def matching(self, pattern: str) -> list[str]:
        return sorted(status.getPath().toString() for status in self._system.globStatus(self._path(pattern)) or [])

    def local(self, path: str) -> Path:
        copy = Path(tempfile.mkdtemp(dir=_copies().name), path.rsplit("/", 1)[-1])
        self._system.copyToLocalFile(False, self._path(path), self._hadoop.Path(f"file://{copy}"), True)
        return copy

    def write(self, path: str, content: bytes) -> None:
        # An object store shows a file only once it is closed. HDFS shows it at once, but renames in one step.
        renames = self._system.getScheme() in ("hdfs", "viewfs")
        written = self._path(_draft(path) if renames else path)
        stream = self._system.create(written, True)
        stream.write(content)
        stream.close()
        if renames:
            context = self._hadoop.FileContext.getFileContext(self._system.getUri(), self._system.getConf())
            overwrite = self._gateway.new_array(self._hadoop.Options.Rename, 1)
            overwrite[0] = self._hadoop.Options.Rename.OVERWRITE
            context.rename(written, self._path(path), overwrite)

    def remove(self, path: str) -> None:
        self._system.delete(self._path(path), False)

    def prune(self, path: str) -> None:
        folder = self._path(path)
        if self._system.isDirectory(folder):
            for inner in self._system.listStatus(folder):
                if inner.isDirectory():
                    self.prune(inner.getPath().toString())
            if self._system.exists(folder) and not len(self._system.listStatus(folder)):
                self._system.delete(folder, False)

    def _path(self, path: str) -> Any:
        return self._system.makeQualified(self._hadoop.Path(path))


def _draft(path: str) -> str:
    folder, name = os.path.split(path)
    return os.path.join(folder, f".{name}.draft")


@cache
def _copies() -> tempfile.TemporaryDirectory[str]:
    """Holds the copies of remote files until the process ends, since a copy may outlive what fetched it."""
    return tempfile.TemporaryDirectory(prefix="commfind-")


def is_remote(path: str) -> bool:
    return bool(re.match(r"(?!file:)[a-zA-Z][\w+.-]+:/", path))


def absolute(path: str | os.PathLike[str]) -> str:
    """A remote URI as it is, and anything else as an absolute local path."""
    text = os.fspath(path)
    if is_remote(text):
        return text.rstrip("/")
    return os.path.abspath(unquote(urlparse(text).path) if text.startswith("file:") else os.path.expanduser(text))


def spark_uri(path: str) -> str:
    """`path` for Spark's writers. The scheme keeps a local path local where the default file system is HDFS."""
    return path if is_remote(path) else f"file://{path}"


def spark_pattern(path: str) -> str:
    """`path` for Spark's readers, which would take `[1]` in a name for a glob pattern."""
    return re.sub(r"([\\\[\]{}*?])", r"\\\1", spark_uri(path))


def files_at(path: str, spark: SparkSession | None = None) -> Files:
    if not is_remote(path):
        return LocalFiles()
    if spark is None:
        raise CommfindError(f"{path} is remote, and only Spark reads remote files. Copy it to this machine first.")
    return HadoopFiles(spark, path)


def find_files(pattern: str | os.PathLike[str], spark: SparkSession | None = None) -> list[File]:
    """The files that a file name, folder or glob pattern stands for.

    Hidden files, Spark's markers and stored runs inside a folder are no input.
    """
    path = absolute(pattern)
    files = files_at(path, spark)
    roots = {path: files.under(path)}
    if not roots[path]:
        roots = {root: files.under(root) for root in files.matching(path)}
    listed = [(file, file.path[len(root) :]) for root, below in roots.items() for file in below]
    runs = tuple({file.path.partition(f"/{MARKER}/")[0] + "/" for file, below in listed if f"/{MARKER}/" in below})
    found = {file for file, below in listed if not _NOT_DATA.search(below) and not file.path.startswith(runs)}
    if not found:
        raise CommfindError(f"No file found at {os.fspath(pattern)}. Check the path.")
    return sorted(found)
