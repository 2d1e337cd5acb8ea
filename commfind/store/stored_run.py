"""A finished run in its folder: what its run.json says, and which files hold each table."""

import json
from dataclasses import dataclass

from commfind.errors import CommfindError
from commfind.files import Files
from commfind.schema.manifest import FORMAT_VERSION, MANIFEST, Manifest
from commfind.schema.migrations import migrated


@dataclass(frozen=True)
class StoredRun:
    folder: str
    manifest: Manifest
    files: Files

    def paths(self, folder: str) -> list[str]:
        """The Parquet files in one of the manifest's folders."""
        parts = self.manifest["folders"][folder]["files"]
        if not is_whole(self.files, f"{self.folder}/{folder}", parts):
            raise CommfindError(f"{self.folder}/{folder} has lost or changed files. Run commfind again to mend it.")
        return [f"{self.folder}/{folder}/{part}" for part in parts]


def is_whole(files: Files, folder: str, parts: dict[str, int]) -> bool:
    """Whether the folder still holds each of the named files, at its size."""
    return parts.items() <= {file.name: file.size for file in files.under(folder)}.items()


def open_stored(folder: str, files: Files) -> StoredRun:
    """The last finished run in `folder`, whichever release stored it."""
    if not files.under(f"{folder}/{MANIFEST}"):
        raise CommfindError(f"{folder} holds no finished run. Name the --out folder of `commfind run`.")
    try:
        stored = json.loads(files.local(f"{folder}/{MANIFEST}").read_bytes())
        if stored["format_version"] > FORMAT_VERSION:
            raise CommfindError(
                f"{folder} was written by commfind {stored['commfind']}, in a newer format. Upgrade to open it."
            )
        return StoredRun(folder, migrated(stored), files)
    except ValueError, KeyError, TypeError:
        raise CommfindError(f"{folder}/{MANIFEST} is damaged, or commfind did not write it.") from None
