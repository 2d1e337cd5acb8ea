"""The files inside a zip archive. They are read as streams, and nothing is unpacked to disk."""

import re
import zipfile

from commfind.errors import CommfindError
from commfind.ingest.decoding import streams
from commfind.ingest.decoding.streams import Source, UnrecognisedFileError

MAX_UNPACKED = 5_000_000_000
"""Bytes in all the files of one archive. `zipfile` reads no more of a file than its entry declares."""
MAX_FILES = 2_000

_HIDDEN = re.compile(r"(^|/)(\.[^./]|~\$|__MACOSX/|_SUCCESS$)")
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)


def entries(source: Source) -> list[zipfile.ZipInfo]:
    """The table of contents of a zip archive. Any other file has none."""
    with streams.open_bytes(source) as stream:
        return zipfile.ZipFile(stream).infolist() if stream.read(4) == b"PK\x03\x04" else []


def members(source: Source) -> list[Source]:
    """The files of a zip archive in order of name, without hidden ones. Any other file has none."""
    if streams.first_bytes(source, 262)[257:] == b"ustar":
        raise UnrecognisedFileError(f"{source.path} is a tar archive. Unpack it, or pack its files as zip.")
    listed = entries(source)
    if any(entry.filename == "[Content_Types].xml" for entry in listed):
        raise UnrecognisedFileError(f"{source.path} is an Office document, but no workbook.")
    files = [entry for entry in listed if not (entry.is_dir() or _HIDDEN.search(entry.filename))]
    if listed and not files:
        raise UnrecognisedFileError(f"{source.path} is a zip archive without data files.")
    if problem := _problem(source, files):
        raise CommfindError(f"{source.path} {problem}. Unpack it, and give the folder.")
    found = (Source(f"{source.path}/{entry.filename}", source.encoding, member=(source, entry)) for entry in files)
    return sorted(found, key=lambda member: member.path)


def _problem(archive: Source, files: list[zipfile.ZipInfo]) -> str | None:
    if files and archive.member:
        return "is an archive inside an archive"
    if (size := sum(entry.file_size for entry in files)) > MAX_UNPACKED:
        return f"unpacks to {size:,} bytes, and the limit is {MAX_UNPACKED:,}"
    if len(files) > MAX_FILES:
        return f"holds {len(files):,} files, and the limit is {MAX_FILES:,}"
    if any(entry.flag_bits & 1 for entry in files):
        return "is protected by a password"
    if any(entry.compress_type not in _METHODS for entry in files):
        return "is compressed in a way that cannot be read here"
    return None
