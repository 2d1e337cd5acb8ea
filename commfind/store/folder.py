"""Writing a run's folder: claiming it, locking it, publishing a finished run and clearing what is no longer named.

Nothing here relies on renaming a folder, so the same rules hold on object storage.
"""

import json
import re
import threading
import time
import uuid
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress

from filelock import FileLock, Timeout

from commfind.errors import CommfindError
from commfind.files import MARKER, Files, is_remote
from commfind.schema.manifest import MANIFEST, Manifest
from commfind.store.stored_run import open_stored
from commfind.written import Writer

LEASE_SECONDS = 30.0
_KEY = r"[0-9a-f]{16}"
_SPARK_FILE = r"(\.?part-\d+-[0-9a-f-]{36}[-.\w]*\.parquet(\.crc)?|\.?_SUCCESS(\.crc)?|_temporary/.*)"
_PART = re.compile(rf"(?P<folder>(tables/\w+|{MARKER}/scratch/\d+)/{_KEY})/{_SPARK_FILE}")
_RECEIPT = re.compile(rf"{MARKER}/stages/(?P<key>{_KEY})\.json")


def claim(folder: str, files: Files) -> None:
    """Mark an empty or missing folder as commfind's, and refuse one that belongs to somebody else."""
    if files.under(f"{folder}/{MANIFEST}") and not files.under(f"{folder}/{MARKER}"):
        open_stored(folder, files)
    elif not files.under(f"{folder}/{MARKER}") and files.under(folder):
        raise CommfindError(f"{folder} is not empty, and commfind did not make it. Choose a new or empty --out folder.")
    if not files.under(f"{folder}/{MARKER}/README"):
        files.write(f"{folder}/{MARKER}/README", b"commfind keeps its lock and its record of finished stages here.\n")


@contextmanager
def locked(folder: str, files: Files) -> Iterator[None]:
    """Be the only writer of the folder. The lock of a killed run needs no removing."""
    try:
        with _leased(folder, files) if is_remote(folder) else FileLock(f"{folder}/{MARKER}/lock", timeout=0):
            yield
    except Timeout:
        raise CommfindError(
            f"Another commfind is writing to {folder}. Wait for it, or choose another folder."
        ) from None


@contextmanager
def _leased(folder: str, files: Files) -> Iterator[None]:
    """A lock for stores that have none: a file that its holder keeps renewing, judged by the store's own clock."""
    leases = f"{folder}/{MARKER}/leases"
    mine, released = uuid.uuid4().hex, threading.Event()

    def keep_renewing() -> None:
        while not released.wait(LEASE_SECONDS / 6):
            with suppress(Exception):  # One failed renewal does not end the lease.
                files.write(f"{leases}/{mine}", b"")

    def renewals() -> dict[str, int]:
        return {lease.name: lease.changed for lease in files.under(leases) if not lease.name.startswith(".")}

    files.write(f"{leases}/{mine}", b"")
    renewer = threading.Thread(target=keep_renewing, daemon=True)
    renewer.start()
    try:
        for other, renewed in renewals().items():
            while other != mine and other in (now := renewals()):
                if now[other] != renewed:
                    raise Timeout(folder)
                if now.get(mine, 0) - renewed > LEASE_SECONDS * 1e9:
                    files.remove(f"{leases}/{other}")
                time.sleep(LEASE_SECONDS / 30)
        yield
    finally:
        released.set()
        renewer.join()
        with suppress(Exception):  # It expires by itself, and must not hide why the run ended.
            files.remove(f"{leases}/{mine}")


def receipt_path(folder: str, key: str) -> str:
    return f"{folder}/{MARKER}/stages/{key}.json"


def publish(
    folder: str,
    writer: Writer,
    outputs: Mapping[str, bytes],
    possible: Collection[str],
    manifest: Manifest | None = None,
) -> None:
    """Write the rendered `outputs`, remove those of `possible` that this run lacks, and write a new run.json last."""
    recorded = json.dumps(manifest, indent=2, ensure_ascii=False).encode()
    # A full disk stops this trial, before anything of the finished run has been replaced.
    trial = f"{folder}/{MARKER}/room"
    try:
        writer.files.write(trial, b"".join([*outputs.values(), recorded]))
    finally:
        writer.files.remove(trial)
    for name in sorted(set(possible) - set(outputs)):
        writer.remove(f"{folder}/{name}")
    for name, content in outputs.items():
        writer.write(f"{folder}/{name}", content)
    if manifest:
        writer.files.write(f"{folder}/{MANIFEST}", recorded)


def sweep(folder: str, files: Files, parts: Collection[str], keys: Collection[str]) -> None:
    """Remove the table folders other than `parts` and the receipts other than `keys`."""
    for file in files.under(f"{folder}/{MARKER}/stages"):
        if (receipt := _RECEIPT.search(file.path)) and receipt["key"] not in keys:
            files.remove(file.path)
    for root in ("tables", f"{MARKER}/scratch"):
        clear(folder, files, root, keep=parts)


def clear(folder: str, files: Files, root: str, keep: Collection[str] = ()) -> None:
    """Remove what Spark wrote below `root`, but for the folders in `keep`. A file that a user added stays."""
    for file in files.under(f"{folder}/{root}"):
        if (part := _PART.fullmatch(file.path.removeprefix(f"{folder}/"))) and part["folder"] not in keep:
            files.remove(file.path)
    files.prune(f"{folder}/{root}")
