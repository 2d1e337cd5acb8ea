"""A file's bytes as a stream of text, whatever its compression, encoding and line ends."""

import bz2
import gzip
import hashlib
import io
import lzma
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property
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
_HANDICAPS = {"cp1250": 0.62}
"""Names fit the Central European code page about as well as the far more common Western one, so it needs a lead."""


class UnrecognisedFileError(CommfindError):
    """A file that holds no data of ours. Among exports it is named and skipped."""


@dataclass(frozen=True)
class Source:
    path: str
    encoding: str | None = None
    content: bytes | None = None
    """The bytes of a remote file, which Spark has fetched."""
    member: tuple[Source, zipfile.ZipInfo] | None = None
    """For a file inside a zip archive: the archive, and its entry there."""

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @cached_property
    def text_encoding(self) -> str:
        """The encoding that the user named, or else the one that fits the start of the file best."""
        return self.encoding or _likeliest_encoding(self)

    @property
    def was_decoded(self) -> bool:
        """Whether any of it has been read as text, which a workbook or a Parquet file never is."""
        return "text_encoding" in vars(self)

    def digest(self) -> str:
        """What a file shares with its copies, whether or not they are compressed."""
        found = hashlib.sha256()
        with open_bytes(self) as stream:
            while block := stream.read(_SAMPLE):
                found.update(block)
        return found.hexdigest()


@contextmanager
def open_bytes(source: Source) -> Iterator[IO[bytes]]:
    """The decompressed content. Any failure to read it becomes a message that names the file."""
    try:
        with ExitStack() as held:
            raw = held.enter_context(_open_raw(source, held))
            magic = raw.read(8)
            raw.seek(0)
            decompress = next((opener for start, opener in _DECOMPRESSORS.items() if magic.startswith(start)), None)
            yield decompress(raw) if decompress else raw
    except (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile, zipfile.BadZipFile) as error:
        raise CommfindError(f"{source.path} is cut short or damaged ({error}). Copy or download it again.") from None
    except OSError as error:
        raise CommfindError(f"{source.path} cannot be read: {error.strerror or error}.") from None


def first_bytes(source: Source, count: int) -> bytes:
    with open_bytes(source) as stream:
        return stream.read(count)


def blocks(source: Source, size: int = _BLOCK) -> Iterator[str]:
    """The tidied text, in pieces of whole lines. Every line ends in `\\n`."""
    with open_bytes(source) as stream, io.TextIOWrapper(stream, source.text_encoding) as text:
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
            raise _undecodable(source) from None


def tidied(text: str) -> str:
    """The text with accents composed, plain spaces for no-break ones, and without NULs or byte-order marks."""
    return unicodedata.normalize("NFC", text.replace("\0", "").replace("\ufeff", "").replace("\u00a0", " "))


def head(source: Source) -> str:
    """The first lines: enough to tell the format."""
    return next(blocks(source, 1 << 16), "")


def lines(source: Source) -> Iterator[str]:
    for block in blocks(source):
        yield from block[:-1].split("\n")


def _open_raw(source: Source, held: ExitStack) -> IO[bytes]:
    if source.member:
        archive, entry = source.member
        return zipfile.ZipFile(held.enter_context(open_bytes(archive))).open(entry)
    return open(source.path, "rb") if source.content is None else io.BytesIO(source.content)


def _likeliest_encoding(source: Source) -> str:
    sample = first_bytes(source, _SAMPLE)
    # What is mostly UTF-8 is UTF-8, and a stray byte in it is then refused by line. This also spares most files the
    # detector, which takes longer to load than an edge list takes to read.
    text = sample.decode(errors="replace")
    if b"\0" not in sample and len(text) - len(text.encode("ascii", "ignore")) >= 2 * text.count("\ufffd"):
        return "utf-8"
    import chardet

    fits = chardet.detect_all(sample, True, max_bytes=_SAMPLE, include_encodings=_ENCODINGS, compat_names=False)
    if encoding := max(fits, key=lambda fit: fit["confidence"] * _HANDICAPS.get(fit["encoding"] or "", 1))["encoding"]:
        return encoding
    if sample.isascii():
        return "utf-8"
    raise UnrecognisedFileError(f"{source.path} is a binary file, not text, Parquet or a workbook.")


def _undecodable(source: Source) -> CommfindError:
    with open_bytes(source) as stream, io.TextIOWrapper(stream, source.text_encoding, errors="replace") as text:
        numbered = enumerate(iter(lambda: text.readline(MAX_LINE), ""), 1)
        try:
            number, line = next(((number, line) for number, line in numbered if "\ufffd" in line), (1, ""))
        except UnicodeError:  # A missing byte-order mark is not a character that could be replaced.
            number, line = 1, ""
    place = line.find("\ufffd")
    return CommfindError(
        f"{source.path}, line {number}: {line[max(place - 20, 0) : place + 20].strip()!r} holds a byte that is not "
        f"{source.text_encoding} text. Mend it if it is a stray one. If the whole file has another encoding, name "
        "that, as in --set input.encoding=windows-1252."
    )
