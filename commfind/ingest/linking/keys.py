"""The keys by which a reference finds its record. A key's first character names its rule; lower is surer."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from commfind.folding import words

BY_ID, BY_DOI, BY_PAGE, BY_TITLE, BY_VENUE = "12345"
RULES = {BY_ID: "id", BY_DOI: "doi", BY_PAGE: "page", BY_TITLE: "title", BY_VENUE: "journal"}

_TRANSLATION = re.compile(r"(?<=\S);? \[.{15,}\]$")
_DISTINCT_TITLE, _UNMISTAKABLE_TITLE = 5, 8
"""Words that a title needs to count without an author: where the reference names none, and in any case."""


def title_key(title: str) -> str:
    """A title's letters, without the translation that Scopus appends in brackets."""
    return "".join(words(_TRANSLATION.sub("", title)))


def work_key(author: str, year: str, title: str) -> str | None:
    """What two databases' records of one work share where a DOI is missing."""
    if not (author and year and len(title.split()) >= 3):
        return None
    return f"{_byline_surnames(author)[0][-1]}|{year}|{title_key(title)}"


@lru_cache(maxsize=1 << 17)
def cited_author(text: str) -> tuple[str, str]:
    """Surname and first initial from `Roe AB`, `Roe, A. B.`, `ROE.A` or `van Roe Anna`."""
    surname, comma, given = text.partition(",")
    if not comma:
        parts = text.replace(".", " ").split()
        count = max(len(parts) - 1, 1)
        while count > 1 and len(parts[count - 1].strip("-")) == 1:
            count -= 1
        surname, given = " ".join(parts[:count]), " ".join(parts[count:])
    return "".join(words(surname)), "".join(words(given))[:1]


@lru_cache(maxsize=1 << 17)
def venue_key(text: str) -> str:
    parts = words(text)
    return "".join(parts[1:] if parts[:1] == ["the"] else parts)


def page_key(surname: str, year: str, venue: str, volume: str, page: str) -> str:
    """Four letters survive most ways to cut or misspell a name. The journal's first letter parts namesakes."""
    return f"{BY_PAGE}{surname[:4]}|{year}|{venue[:1]}|{volume}|{page}".lower()


def journal_key(surname: str, initial: str, year: str, venue: str, volume: str) -> str:
    """For references without a page, as to journals that number their articles."""
    return f"{BY_VENUE}{surname[:8]}|{initial}|{year}|{venue}|{volume}".lower()


def cited_title_keys(surname: str, year: str, title: Sequence[str]) -> list[str]:
    """A title of one word finds nothing, and a short one needs its first author too."""
    found = [_title_key(surname, year, title)] if surname and len(title) > 1 else []
    if len(title) >= (_UNMISTAKABLE_TITLE if surname else _DISTINCT_TITLE):
        found.append(_title_key("", year, title))
    return found


def of_record(
    author: str, years: Iterable[str], title: str, venues: Iterable[str], volume: str, pages: Iterable[str]
) -> list[str]:
    """Every key, but id and DOI, under which a record may be cited."""
    surnames, initial = _byline_surnames(author)
    journals = {venue_key(venue) for venue in venues if venue}
    titles = [words(text) for text in {title, _TRANSLATION.sub("", title)}]
    found: set[str] = set()
    for year in years:
        found.update(_title_key("", year, title) for title in titles if len(title) >= _DISTINCT_TITLE)
        for surname in filter(None, surnames):
            found.update(_title_key(surname, year, title) for title in titles if len(title) > 1)
            for journal in journals:
                found.update(page_key(surname, year, journal, volume, page) for page in pages if page)
                found.update([journal_key(surname, initial, year, journal, volume)] if volume else [])
    return sorted(found)


def _title_key(surname: str, year: str, title: Sequence[str]) -> str:
    return f"{BY_TITLE}{surname[:4]}|{year}|{''.join(title)}"


def _byline_surnames(name: str) -> tuple[tuple[str, str], str]:
    """The whole surname and its last word, and the first initial, of `van Roe, Anna` or `Anna Roe`."""
    surname, comma, given = name.partition(",")
    if not comma:
        given, _, surname = name.rpartition(" ")
    parts = [] if name.startswith("[") else words(surname)
    return ("".join(parts), "".join(parts[-1:])), "".join(words(given))[:1]
