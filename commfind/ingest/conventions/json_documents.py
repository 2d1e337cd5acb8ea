"""Records in JSON: one a line, in an array, or in the pages that an API returns."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import chain
from typing import Any

from commfind.errors import CommfindError
from commfind.ingest.decoding import streams
from commfind.ingest.decoding.streams import Source

Document = dict[str, Any]

_WRAPPERS = ("results", "message", "items", "data", "citingPaper", "citedPaper")
"""The keys under which APIs put their records."""
_SPACE = re.compile(r"\s*")


def mentions(head: str, pattern: str) -> bool:
    """Whether the file is JSON and has this near its start."""
    return bool(re.match(r'\s*((```|//|#).*\n\s*)?(\[\s*(null\s*,\s*)*)?\{\s*"', head) and re.search(pattern, head))


def read[T](source: Source, convert: Callable[[Document], T | None], what: str) -> Iterator[T]:
    """Each record, converted. One that `convert` rejects with None, or whose fields have other types, is refused."""
    for line, document in _documents(source):
        for entry in _unwrapped(document):
            try:
                converted = convert(entry)
            except AttributeError, LookupError, OverflowError, TypeError:
                converted = None
            if converted is None:
                raise CommfindError(
                    f"{source.path}, line {line}: {str(entry)[:60]!r} is no {what} and fields of the usual types. "
                    "Remove it, or download the file again."
                )
            yield converted


def text(document: Any, *path: str) -> str:
    """The value under these nested keys as text, or the first of a list of them. It is empty where there is none."""
    for key in path:
        document = (document or {}).get(key)
    while isinstance(document, list):
        document = document[0] if document else None
    if isinstance(document, dict):
        raise TypeError(path)
    found = "" if document is None else str(document).strip()
    # JSON can hold half a surrogate pair, which no UTF-8 table can.
    return found if found.isascii() else streams.tidied(found).encode(errors="replace").decode()


def entries(document: Any, key: str) -> list[Any]:
    """The list under this key, without nulls. A lone value is a list of one."""
    found = (document or {}).get(key) or []
    return [entry for entry in (found if isinstance(found, list) else [found]) if entry is not None]


def whole_text(source: Source, advice: str) -> str:
    """The text of a file that cannot be parsed in pieces."""
    whole = ""
    for block in streams.blocks(source):
        if len(whole := whole + block) > streams.MAX_LINE:
            raise CommfindError(
                f"{source.path} is one document of over {streams.MAX_LINE:,} characters, which is the limit. {advice}"
            )
    return whole


def _unwrapped(document: Any) -> Iterator[Any]:
    """A null stands for an id that the API did not know."""
    if isinstance(document, list):
        for entry in document:
            yield from _unwrapped(entry)
    elif isinstance(document, dict) and (
        wrapper := next((key for key in _WRAPPERS if isinstance(document.get(key), list | dict)), None)
    ):
        yield from _unwrapped(document[wrapper])
    elif document is not None:
        yield document


def _documents(source: Source) -> Iterator[tuple[int, Any]]:
    """Documents line by line or, if the first line leaves a bracket open at its end, from the whole file."""
    lines = ((number, line) for number, line in enumerate(streams.lines(source), 1) if line.strip())
    first = next(lines)
    if first[1].rstrip()[-1] in "{[,":
        yield from _parsed(whole_text(source, "Save it as JSON Lines, with one work a line."), source, 1)
        return
    for number, line in chain([first], lines):
        yield from _parsed(line, source, number)


def _parsed(written: str, source: Source, line: int) -> Iterator[tuple[int, Any]]:
    """The documents of a text that starts on this line. Pages that were appended to one file follow each other."""
    decoder, counted, start = json.JSONDecoder(strict=False), 0, 0
    while (space := _SPACE.match(written, start)) and (start := space.end()) < len(written):
        line, counted = line + written.count("\n", counted, start), start
        try:
            document, start = decoder.raw_decode(written, start)
        except (ValueError, RecursionError) as error:
            line += written.count("\n", counted, getattr(error, "pos", counted))
            raise CommfindError(
                f"{source.path}, line {line}: the JSON is cut short or damaged "
                f"({getattr(error, 'msg', 'nested too deeply')}). Download the file again."
            ) from None
        yield line, document
