"""From the files that a user names to the files that hold data, and what each adds to the line on its input."""

import codecs
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from commfind.files import File
from commfind.ingest.decoding import archives, workbooks
from commfind.ingest.decoding.streams import Source
from commfind.ingest.readings import Reading

_PAPERWORK = re.compile(r"(?i)(read_?me|licen[cs]e|manifest|changelog)(\.\w+)?|.*\.(md|pdf)|~\$.*")


def without_paperwork[Named: (File, Source)](files: Sequence[Named]) -> list[Named]:
    """The files of a folder or archive, without a README or the like."""
    return [file for file in files if not _PAPERWORK.fullmatch(file.name)] or list(files)


def unpacked(source: Source, note: Callable[[str], None]) -> list[Source]:
    """The data files inside a zip archive, or else the file itself. `note` is told of those that are skipped."""
    if workbooks.is_workbook(source) or not (members := archives.members(source)):
        return [source]
    data = without_paperwork(members)
    for stray in sorted({member.name for member in members} - {member.name for member in data}):
        note(f"Skipped: {stray} in {source.name} is no export or table.")
    return [inner for member in data for inner in unpacked(member, note)]


def copy_note(copy: str, original: str) -> str:
    return f"Skipped: {copy.rpartition('/')[2]} has the same content as {original.rpartition('/')[2]}, which is read."


def reading_of_file(reading: Reading, source: Source) -> Reading:
    """The reading with the file's name, and with its encoding if it has been read as text other than Unicode."""
    name = codecs.lookup(source.text_encoding).name if source.was_decoded else "utf-8"
    encodings = [] if name.startswith("utf") else [re.sub(r"^cp(?=125)", "Windows-", name)]
    guessed = bool(encodings) and not source.encoding
    return replace(reading, files=[source.name], encodings=encodings, guessed_encoding=guessed)
