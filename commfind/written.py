"""One rule for every file that commfind writes for people: it replaces or removes only what it wrote itself.

A hidden folder beside each file records what was written. A file that differs from its record, or has none, is the
user's. It is kept under another name when its place is needed, and the user is told.
"""

import hashlib
import json
import posixpath
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from itertools import count

from commfind.files import Files

RECORDS = ".commfind-written"


@dataclass(frozen=True)
class Record:
    digests: list[str] = field(default_factory=list)
    """The checksums of the file and of the version that it replaced, since a crash may leave either."""
    is_result: bool = False
    """A result is passed over when its folder is read as input."""
    shows: str = ""
    """A checksum of the tables that the file shows, if it must go when they change."""


@dataclass(frozen=True)
class Writer:
    files: Files
    say: Callable[[str], None]

    def write(self, path: str, content: bytes, *, is_result: bool = True, shows: str = "") -> None:
        """A file that has this content already is not touched, and so keeps its time."""
        new, present = hashlib.sha256(content).hexdigest(), _digest(self.files, path)
        is_ours = present in record_of(self.files, path).digests
        if present and present != new and not is_ours:
            self._keep(path)
        record = Record([new, *([present] if present and is_ours else [])], is_result, shows)
        self.files.write(_record_path(path), json.dumps(asdict(record)).encode())
        if present != new:
            self.files.write(path, content)

    def remove(self, path: str) -> None:
        """Remove a file that no longer belongs to the results."""
        if is_unchanged(self.files, path):
            self.files.remove(path)
        elif _digest(self.files, path):
            self.say(f"{path} is no part of these results. It stays, since it may hold your own work.")
        self.files.remove(_record_path(path))

    def remove_outdated(self, folder: str, shows: str) -> None:
        """Remove the files in `folder` that show other tables."""
        for record in self.files.under(f"{folder}/{RECORDS}"):
            if record_of(self.files, path := f"{folder}/{record.name}").shows not in ("", shows):
                self.remove(path)

    def _keep(self, path: str) -> None:
        stem, suffix = posixpath.splitext(path)
        names = (f"{stem}.kept-{number}{suffix}" for number in count(1))
        kept = next(name for name in names if not self.files.under(name))
        self.files.write(kept, self.files.local(path).read_bytes())
        self.say(f"{path} may hold your own work, so that version is kept as {posixpath.basename(kept)}.")


def record_of(files: Files, path: str) -> Record:
    """What commfind wrote at `path`. The record is empty if it wrote nothing there."""
    if files.under(_record_path(path)):
        with suppress(ValueError, TypeError):  # A damaged record vouches for nothing.
            return Record(**json.loads(files.local(_record_path(path)).read_bytes()))
    return Record()


def is_unchanged(files: Files, path: str) -> bool:
    """Whether the file is there, and is as commfind wrote it."""
    return _digest(files, path) in record_of(files, path).digests


def _record_path(path: str) -> str:
    folder, name = posixpath.split(path)
    return f"{folder}/{RECORDS}/{name}"


def _digest(files: Files, path: str) -> str | None:
    """The checksum is None for a file that is missing or empty, since neither holds anything to lose."""
    if not any(file.path == path and file.size for file in files.under(path)):
        return None
    with files.local(path).open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()
