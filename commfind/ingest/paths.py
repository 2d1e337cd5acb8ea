"""From a path, folder or glob that a user gives to the files that it stands for."""

import os
import re
from collections.abc import Callable

from commfind.errors import CommfindError
from commfind.files import MARKER, File, Files, absolute, local_only
from commfind.written import RECORDS, is_unchanged, record_of

_NOT_DATA = re.compile(r"/(\.|~\$|_SUCCESS$|_temporary/|_(common_)?metadata$|__MACOSX/)")


def find_files(
    pattern: str | os.PathLike[str], files: Files | None = None, note: Callable[[str], None] = lambda text: None
) -> list[File]:
    """The input files, without hidden ones, Spark's markers and the stored runs inside a folder.

    A result that commfind wrote is input only where it is named by itself. `note` is told of any other.
    """
    path = absolute(pattern)
    files = files or local_only(path)
    roots = {path: files.under(path)}
    if not roots[path]:
        roots = {root: files.under(root) for root in files.matching(path)}
    listed = [(file, file.path[len(root) :]) for root, below in roots.items() for file in below]
    runs = tuple({file.path.partition(f"/{MARKER}/")[0] + "/" for file, below in listed if f"/{MARKER}/" in below})
    found = {file for file, below in listed if not _NOT_DATA.search(below) and not file.path.startswith(runs)}
    found -= _results(files, {file for file in found if file.path != path}, note)
    if not found:
        raise CommfindError(f"No file found at {os.fspath(pattern)}. Check the path.")
    return sorted(found)


def _results(files: Files, found: set[File], note: Callable[[str], None]) -> set[File]:
    folders = {os.path.dirname(file.path) for file in found}
    recorded = {f"{folder}/{record.name}" for folder in folders for record in files.under(f"{folder}/{RECORDS}")}
    results = {file for file in found if file.path in recorded and record_of(files, file.path).is_result}
    for file in sorted(results):
        if not is_unchanged(files, file.path):
            raise CommfindError(
                f"{file.path} is a result of commfind that has been changed since, so it may or may not be input. "
                "Rename it to have it read, or move it out of the folder."
            )
        note(f"Skipped: {file.name} is a result of commfind, not input.")
    return results
