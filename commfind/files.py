"""Files as the driver sees them, and the local file system."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Protocol
from urllib.parse import unquote, urlparse

from commfind.errors import CommfindError

MARKER = ".commfind"
"""The hidden folder that marks a folder as a run's."""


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
        _require_reachable(path)
        found = ((file, os.stat(file)) for file in _walk(path) if os.path.isfile(file))
        # Unlike the modification time, the status time cannot be carried over by a copy or an archive.
        return sorted(File(file, stat.st_size, max(stat.st_mtime_ns, stat.st_ctime_ns)) for file, stat in found)

    def matching(self, pattern: str) -> list[str]:
        # glob passes over the folders that it cannot enter.
        for searched in (
            inner.parent for inner in (PurePath(pattern), *PurePath(pattern).parents) if _is_searched(inner)
        ):
            for path in glob.glob(str(searched), recursive=True):
                _require_reachable(path)
        return sorted(glob.glob(pattern, recursive=True))

    def local(self, path: str) -> Path:
        return Path(path)

    def write(self, path: str, content: bytes) -> None:
        target = Path(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = Path(draft_of(path))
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


def _walk(path: str) -> Iterator[str]:
    """The path, and all below it. Links are followed, but a link back to a folder above adds nothing."""
    yield path
    for top, folders, names in os.walk(path, followlinks=True):
        real = Path(top).resolve()
        folders[:] = [name for name in folders if not real.is_relative_to(Path(top, name).resolve())]
        for name in [*folders, *names]:
            if not name.startswith(".") and name != "lost+found":
                _require_reachable(os.path.join(top, name))
            yield os.path.join(top, name)


def _is_searched(pattern: PurePath) -> bool:
    """Whether a wildcard stands at or above the pattern's last name."""
    return glob.escape(str(pattern)) != str(pattern)


def _require_reachable(path: str) -> None:
    if os.path.islink(path) and not os.path.exists(path):
        raise CommfindError(
            f"{path} is a link to {os.readlink(path)}, which cannot be reached. Mend or remove the link."
        )
    if os.path.isdir(path) and not os.access(path, os.R_OK | os.X_OK):
        raise CommfindError(f"The folder {path} cannot be read. Change its permissions, or move it away.")


def draft_of(path: str) -> str:
    folder, name = os.path.split(path)
    return os.path.join(folder, f".{name}.draft")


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


def local_only(path: str) -> Files:
    """The file system of a path, for a command that has no Spark."""
    if is_remote(path):
        raise CommfindError(f"{path} is remote, and only Spark reads remote files. Copy it to this machine first.")
    return LocalFiles()
