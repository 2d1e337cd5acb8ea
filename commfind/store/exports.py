"""The networks exported into a run's own folder. Like the report, they must not outlive the tables that they show."""

import hashlib

from commfind.files import MARKER
from commfind.store.reading import StoredRun


def folder_of(run: StoredRun) -> str:
    return f"{run.folder}/exports"


def store(run: StoredRun, name: str, content: bytes) -> None:
    run.files.write(_record(run, name), _digest(content).encode())
    run.files.write(f"{folder_of(run)}/{name}", content)


def remove_stale(run: StoredRun) -> None:
    """Remove the exports of other tables than the run has now. One that a user has changed is theirs, and stays."""
    for record in run.files.under(f"{run.folder}/{MARKER}/exports"):
        if run.files.under(_record(run, record.name)) == [record]:
            continue
        for export in run.files.under(f"{folder_of(run)}/{record.name}"):
            if _digest(run.files.local(export.path).read_bytes()) == run.files.local(record.path).read_text():
                run.files.remove(export.path)
        run.files.remove(record.path)


def _record(run: StoredRun, name: str) -> str:
    """The file that holds the digest of an export made from the run's present tables."""
    tables = " ".join(sorted(part["digest"] for part in run.manifest["folders"].values()))
    return f"{run.folder}/{MARKER}/exports/{_digest(tables.encode())}/{name}"


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
