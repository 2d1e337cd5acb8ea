"""References as Scopus writes them, in each of its styles."""

import re
from itertools import accumulate

from commfind.ingest.conventions.fields import dois_in
from commfind.ingest.linking import keys
from commfind.schema.record import Reference

_DOTTED = r"(?:[^\W\d_a-z][a-z]?\.[ -]{0,2}){1,6}"
INITIALS = rf"{_DOTTED}|[A-Z](?:-?[A-Z]){{0,3}}"
SUFFIX = r"(?:J[Rr]|S[Rr]|II|III|IV)\.?"

_SURNAME = r"[^\s,;:()\d]+(?: [^\s,;:()\d]+){0,3}?"
_NAME = rf"{_SURNAME},? (?:{INITIALS})(?:,? {SUFFIX})?"
_CAPITALISED = r"[^\W\d_a-z][^\s,;:()\d]*"
_FULL_NAME = rf"{_SURNAME}, {_CAPITALISED}(?: (?:{_CAPITALISED}|d[aeio]s?|del|van|von|der)){{0,4}}"
_AUTHOR = re.compile(_NAME)
_FULL_AUTHOR = re.compile(_FULL_NAME)
_NEXT_AUTHOR = re.compile(rf"({_NAME}|(?i:et al)\.?)[,;] +")
_NEXT_DOTTED_AUTHOR = re.compile(rf"({_SURNAME},? {_DOTTED}(?:,? {SUFFIX})?|(?i:et al)\.?)[,;] +")
_NEXT_FULL_AUTHOR = re.compile(rf"({_FULL_NAME})[,;] +")
_YEAR = re.compile(r"\(((?:1[5-9]|20)\d\d)\)")
_PLACE = re.compile(r", (\d+)(?: \([^)]{1,20}\)|, [^,]{1,20})?, (?:pp?\.|art\. no\.) (\w+)", re.IGNORECASE)
_END = re.compile(r";\s+|(?<=\(\d{4}\));")
_LONGEST = 3000
_MOST_COMMAS = 8
"""A title runs up to one of the reference's next commas; this many are tried."""


def parse_references(text: str) -> list[Reference]:
    return [parse_reference(one) for one in split_references(text)]


def split_references(text: str) -> list[str]:
    """A semicolon ends a reference, unless it stands between its authors or inside its title."""
    found: list[list[str]] = []
    in_authors = in_title = False
    for piece in filter(None, map(str.strip, _END.split(text))):
        # Scopus writes this word for a reference that it cannot show.
        if piece.lower() == "undefined":
            in_authors = in_title = False
            continue
        only_author = bool(_AUTHOR.fullmatch(piece) or (piece.count(" ") < 4 and _FULL_AUTHOR.fullmatch(piece)))
        has_author = only_author or bool(_NEXT_AUTHOR.match(piece) or _NEXT_FULL_AUTHOR.match(piece))
        joins = in_authors or (in_title and not has_author)
        if joins:
            found[-1].append(piece)
        else:
            found.append([piece])
        in_authors, in_title = only_author, (has_author or joins) and not _YEAR.search(piece)
    return ["; ".join(pieces) for pieces in found]


def parse_reference(text: str) -> Reference:
    """The keys of `Doe, J., Title (2015) Journal, 7, pp. 1-9` or `Doe J., Title, Journal, 7, pp. 1-9, (2015)`.

    Given names may be written out, as in `Doe, Jane, Title`.
    """
    author, starts = _authors(text)
    text_end = starts[0] + _LONGEST
    place, years = _PLACE.search(text, starts[0], text_end), list(_YEAR.finditer(text, starts[0], text_end))
    year, titles = years[-1][1] if years else "", list[str]()
    for start in reversed(starts) if years else ():
        end = min(years[-1].start(), place.start() if place else text_end)
        # A book's title follows its year.
        titled = text[start:end] if text[starts[0] : end].strip() else text[years[-1].end() : text_end]
        parts = filter(str.strip, re.split(r"[,\[]", titled)[:_MOST_COMMAS])
        titles += accumulate(parts, lambda title, part: f"{title} {part}")
    return keys.reference(
        text,
        dois=dois_in(text),
        author=author,
        year=year,
        source=text[starts[0] : place.start()].rpartition(f"({year})")[2].rpartition(",")[2] if place else "",
        volume=place[1] if place else "",
        page=place[2] if place else "",
        titles=titles,
        wording="" if "no title captured" in text.lower() else text[starts[0] : text_end],
    )


def _authors(text: str) -> tuple[str, list[int]]:
    """The first author, and the places where the title may start.

    Only names with dotted initials are sure to be names. The others look like the first words of some titles.
    """
    first, starts = "", [0]
    while author := _NEXT_DOTTED_AUTHOR.match(text, starts[0]):
        first, starts = first or author[1], [author.end()]
    may_be_in_full = not first or "," in first
    while author := _NEXT_AUTHOR.match(text, starts[-1]) or (
        _NEXT_FULL_AUTHOR.match(text, starts[-1]) if may_be_in_full else None
    ):
        starts = [*starts, author.end()] if first else [author.end()]
        first = first or author[1]
    return first, sorted({starts[0], *starts[-3:]})
