"""A file's bytes as a stream of text, whatever its compression, encoding and line ends."""

import bz2
import gzip
import io
import lzma
import unicodedata
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any

from commfind.errors import CommfindError

MAX_LINE = 100_000_000
"""Characters in one line, table cell or JSON document. A page of the OpenAlex API has a few million."""

_SAMPLE = 1 << 22
_BLOCK = 1 << 23
_DECOMPRESSORS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh91AY": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "cp1250", "cp1251", "cp932", "cp949", "gb18030")


class UnrecognisedFileError(CommfindError):
    """A file that holds no data of ours. Among exports it is named and skipped."""


@dataclass(frozen=True)
class Source:
    path: str
    encoding: str | None = None
    content: bytes | None = None
    """The bytes of a remote file, which Spark has fetched."""


@contextmanager
def open_bytes(source: Source) -> Iterator[IO[bytes]]:
    """The decompressed content. Any failure to read it becomes a message that names the file."""
    try:
        with open(source.path, "rb") if source.content is None else io.BytesIO(source.content) as raw:
            magic = raw.read(8)
            raw.seek(0)
            decompress = next((opener for start, opener in _DECOMPRESSORS.items() if magic.startswith(start)), None)
            yield decompress(raw) if decompress else raw
    except (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile) as error:
        raise CommfindError(f"{source.path} is cut short or damaged ({error}). Copy or download it again.") from None
    except OSError as error:
        raise CommfindError(f"{source.path} cannot be read: {error.strerror or error}.") from None


def first_bytes(source: Source, count: int) -> bytes:
    with open_bytes(source) as stream:
        return stream.read(count)


def blocks(source: Source, size: int = _BLOCK) -> Iterator[str]:
    """The text in pieces of whole lines, each ending in `\\n`, and tidied."""
    encoding = source.encoding or _encoding(source)
    with open_bytes(source) as stream, io.TextIOWrapper(stream, encoding) as text:
        try:
            while block := text.read(size):
                rest = text.readline(MAX_LINE)
                if len(rest) == MAX_LINE:
                    raise CommfindError(
                        f"{source.path} has a line of over {MAX_LINE:,} characters, which is the limit. "
                        "Save it with one row or record a line."
                    )
                block += rest
                yield tidied(block if block.endswith("\n") else block + "\n")
        except UnicodeError:
            raise CommfindError(
                f"{source.path} is not {encoding} text throughout. Save it as UTF-8, or name its encoding, "
                "as in --set input.encoding=windows-1252."
            ) from None


def tidied(text: str) -> str:
    """The text with accents composed, plain spaces for no-break ones, and without NULs or byte-order marks."""
    return unicodedata.normalize("NFC", text.replace("\0", "").replace("\ufeff", "").replace("\u00a0", " "))


def head(source: Source) -> str:
    """The first lines: enough to tell the format."""
    return next(blocks(source, 1 << 16), "")


def lines(source: Source) -> Iterator[str]:
    for block in blocks(source):
        yield from block[:-1].split("\n")


def _encoding(source: Source) -> str:
    sample = first_bytes(source, _SAMPLE)
    if sample.isascii():  # the detector takes longer to load than most edge lists take to read
        return "utf-8"
    import chardet

    if encoding := chardet.detect(sample, max_bytes=_SAMPLE, include_encodings=_ENCODINGS)["encoding"]:
        return encoding
    raise UnrecognisedFileError(f"{source.path} is a binary file, not text, Parquet or a workbook.")
