"""Remote files, reached through Spark's own Hadoop client.

They thus need no second set of credentials, and any URI that Spark reads works here too.
"""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from commfind.files import File, Files, LocalFiles, draft_of, is_remote
from commfind.spark import internals

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


class HadoopFiles:
    def __init__(self, spark: SparkSession, uri: str) -> None:
        self._spark, self._hadoop = spark, internals.hadoop_package(spark)
        self._system = self._hadoop.Path(uri).getFileSystem(internals.hadoop_configuration(spark))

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
        copy = Path(tempfile.mkdtemp(dir=temporary_folder()), path.rsplit("/", 1)[-1])
        self._system.copyToLocalFile(False, self._path(path), self._hadoop.Path(f"file://{copy}"), True)
        return copy

    def write(self, path: str, content: bytes) -> None:
        # An object store shows a file only once it is closed. HDFS shows it at once, but renames in one step.
        renames = self._system.getScheme() in ("hdfs", "viewfs")
        written = self._path(draft_of(path) if renames else path)
        stream = self._system.create(written, True)
        stream.write(content)
        stream.close()
        if renames:
            context = self._hadoop.FileContext.getFileContext(self._system.getUri(), self._system.getConf())
            options = self._hadoop.Options.Rename
            context.rename(written, self._path(path), internals.java_array(self._spark, options, options.OVERWRITE))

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


def files_at(path: str, spark: Callable[[], SparkSession]) -> Files:
    """The file system of a path. Only a remote one calls for `spark`."""
    return HadoopFiles(spark(), path) if is_remote(path) else LocalFiles()


def temporary_folder() -> str:
    """A folder that lasts until the process ends, since the copy of a remote file may outlive what fetched it."""
    return _until_exit().name


@cache
def _until_exit() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="commfind-")
