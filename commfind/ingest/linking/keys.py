"""The keys by which a reference finds its record. A key's first character names its rule; lower is surer."""

import re
from collections.abc import Iterable, Sequence
from itertools import product

from commfind.folding import words
from commfind.ingest.records import ExportedRecord, plain_number
from commfind.ingest.remembering import remembered
from commfind.schema.record import Reference

BY_ID, BY_DOI, BY_PAGE, BY_TITLE, BY_VENUE = "12345"
RULES = {BY_ID: "id", BY_DOI: "doi", BY_PAGE: "page", BY_TITLE: "title", BY_VENUE: "journal"}
ALIKE = "9"
"""A reference's likeness is its page key, or else starts with this: where it has an id, or no page."""

_TRANSLATION = re.compile(r"(?<=\S);? \[.{15,}\]$")
_DISTINCT_TITLE, _UNMISTAKABLE_TITLE = 5, 8
"""Words that a title needs to count without an author: where the reference names none, and in any case."""
_SMALL_WORDS = frozenset(
    words("the a an of and in on for to de der des del di du la le las les el die das fur und et y d l")
)
"""What abbreviations leave out."""


def title_key(title: str) -> str:
    """A title's letters, without the translation that Scopus appends in brackets."""
    return "".join(words(_TRANSLATION.sub("", title)))


def work_key(author: str, year: str, title: str) -> str | None:
    """What two databases' records of one work share where a DOI is missing."""
    if not (author and year and len(title.split()) >= 3):
        return None
    return f"{_byline_surnames(author)[0][-1]}|{year}|{title_key(title)}"


def id_reference(cited_id: str) -> Reference:
    """A reference that is nothing but the cited work's id or DOI, in canonical form."""
    return Reference(cited_id, [(BY_DOI if cited_id.startswith("10.") else BY_ID) + cited_id])


def reference(
    text: str | None,
    *,
    cited_id: str = "",
    dois: Sequence[str] = (),
    author: str = "",
    year: str = "",
    source: str = "",
    volume: str = "",
    page: str = "",
    titles: Sequence[str] = (),
    wording: str = "",
) -> Reference:
    """A reference with every key that its parts allow. Any part may be missing.

    `titles` are the readings of its title, where the style leaves doubt. `wording` is what follows author and year,
    and names a work that has neither DOI nor id; without it such a reference is a placeholder.
    """
    found, likeness = [BY_DOI + doi for doi in dois] if dois else [], None
    surname, initial = cited_author(author)
    if year:
        journal, stems = _abbreviated(source)
        volume = volume.lower()
        if page and (surname or volume):
            found.append(likeness := _page_key(surname, year, journal, volume, page))
        elif surname:
            work = _abbreviated(titles[0], 6)[1] if titles and not source else journal if volume else stems
            likeness = f"{ALIKE}{surname}|{initial}|{year}|{work}|{volume}"
        if surname and volume and journal:
            found.append(_journal_key(surname, initial, year, journal, volume, bool(page), bool(dois)))
        for title in titles:
            found += _cited_title_keys(surname, year, words(title))
    if cited_id:
        return Reference(min(dois, default=cited_id), [BY_ID + cited_id, *found], text, ALIKE + cited_id)
    if dois or not wording:
        return Reference(min(dois) if dois else None, found, text, likeness)
    name = " ".join(filter(None, [surname, initial, year, *words(wording)]))
    return Reference(name or None, found, text, likeness)


@remembered
def cited_author(text: str) -> tuple[str, str]:
    """Surname and first initial from `Roe AB`, `Roe, A. B.`, `ROE.A` or `van Roe Anna`."""
    surname, comma, given = text.partition(",")
    if not comma:
        parts = text.replace(".", " ").split()
        if len(parts) == 2 and text.isascii() and parts[0].isalpha() and parts[1].isalpha():
            return parts[0].lower(), parts[1][0].lower()
        count = max(len(parts) - 1, 1)
        while count > 1 and len(parts[count - 1].strip("-")) == 1:
            count -= 1
        surname, given = " ".join(parts[:count]), " ".join(parts[count:])
    return "".join(words(surname)), "".join(words(given))[:1]


def of_record(record: ExportedRecord, author: str, year: str, title: str) -> list[str]:
    """Every key, but its own id and DOI, under which a record with this first author may be cited."""
    volume, page, number, pmid = (
        plain_number(text).lower() for text in (record.volume, record.page, record.article_number, record.pmid)
    )
    surnames, initial = _byline_surnames(author)
    authors = {(surname, initial) for surname in surnames if surname} | set(map(cited_author, record.groups))
    journals = {_abbreviated(venue)[0] for venue in (record.journal, *record.venues) if venue}
    years = {year, record.early_year} - {""}
    titles = [words(text) for text in {title, _TRANSLATION.sub("", title)}]
    found = {BY_ID + pmid} if pmid.isdecimal() else set()
    # A review of a book bears the book's title.
    shortest = {surname: 2 for surname, _ in authors} | ({} if _reviews_a_book(record) else {"": _DISTINCT_TITLE})
    for (surname, least), dated, worded in product(shortest.items(), years, titles):
        if len(worded) >= least:
            found.add(_title_key(surname, dated, worded))
    for journal, place in product(journals, filter(None, (page, number))):
        for (surname, _), dated in product(authors, _with_neighbours(years) if volume else years):
            found.add(_page_key(surname, dated, journal, volume, place))
        found.update(_page_key("", dated, journal, volume, place) for dated in years if volume)
    lacks = product({False, not (page or number)}, {False, not record.doi})
    for (surname, initial), dated, journal, (no_page, no_doi) in product(authors, years, journals, lacks):
        if volume:
            found.add(_journal_key(surname, initial, dated, journal, volume, no_page, no_doi))
    return sorted(found)


def _page_key(surname: str, year: str, journal: str, volume: str, page: str) -> str:
    """Four letters survive most ways to cut or misspell a name. The journal's first letter parts namesakes."""
    return f"{BY_PAGE}{surname[:4]}|{year}|{journal[:1] if surname else journal}|{volume}|{page.lstrip('0').lower()}"


def _journal_key(surname: str, initial: str, year: str, journal: str, volume: str, page: bool, doi: bool) -> str:
    """For where no page or DOI can be compared. A reference that has one finds only a record that lacks it."""
    return f"{BY_VENUE}{surname[:8]}|{initial}|{year}|{journal}|{volume}|{'p' * page}{'d' * doi}"


def _title_key(surname: str, year: str, title: Sequence[str]) -> str:
    return f"{BY_TITLE}{surname[:4]}|{year}|{''.join(title)}"


def _cited_title_keys(surname: str, year: str, title: Sequence[str]) -> list[str]:
    """A title of one word finds nothing, and a short one needs its first author too."""
    found = [_title_key(surname, year, title)] if surname and len(title) > 1 else []
    if len(title) >= (_UNMISTAKABLE_TITLE if surname else _DISTINCT_TITLE):
        found.append(_title_key("", year, title))
    return found


@remembered
def _abbreviated(name: str, count: int = 2) -> tuple[str, str]:
    """The initials, and the first three letters, of the first main words: `ja` and `jouarc` for a journal's name.

    Every way to abbreviate a journal keeps the former, and every way to shorten a book's title the latter.
    """
    initials = stems = ""
    for word in words(name):
        if word not in _SMALL_WORDS:
            initials, stems = initials + word[0], stems + word[:3]
            if len(initials) == count:
                break
    return initials, stems


def _reviews_a_book(record: ExportedRecord) -> bool:
    return record.type.lower().replace("-", " ") == "book review"


def _with_neighbours(years: Iterable[str]) -> set[str]:
    """A volume often appears a year before or after its date."""
    return {str(int(year) + shift) for year in years if year.isdecimal() and len(year) == 4 for shift in (-1, 0, 1)}


def _byline_surnames(name: str) -> tuple[tuple[str, str], str]:
    """The whole surname and its last word, and the first initial, of `van Roe, Anna` or `Anna Roe`."""
    surname, comma, given = name.partition(",")
    if not comma:
        given, _, surname = name.rpartition(" ")
    parts = [] if name.startswith("[") else words(surname)
    return ("".join(parts), "".join(parts[-1:])), "".join(words(given))[:1]
