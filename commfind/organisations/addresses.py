"""Finding the institutions and the country in an address, whether it runs from large to small or the other way."""

import html
import re
from collections.abc import Container
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from commfind.organisations.countries import country_of_address, is_region
from commfind.organisations.known import campuses, known_institution, owners_in
from commfind.organisations.terms import Terms, is_generic, terms_of, without_brackets, words_of

_EMAIL = re.compile(r"(?:(?:electronic address|e-?mail)\s*:?\s*)?(?<![^\s(<,;:])[^\s(<,;:@]+@[^\s,;]+", re.IGNORECASE)
_COMMA = re.compile(r",(?![^()]*\))|(?<=[a-z]{5})\. (?=[A-Z][a-z]{3})|(?<=University)(?=[A-Z])")
_AND = re.compile(r" (?:and|&) (?:[Tt]he )?| ?/ ?")
_FOOTNOTE = re.compile(r"^(?:\d{1,2}(?=[A-Z][a-z]{3})|(?:and|[Ff]rom the|[Tt]he) |[*†‡§¶\]\s]+)+")
_POSTCODE = re.compile(r"\S*\d\S*|\b[A-Z]{2}\b")
_STREET = re.compile(
    r"\d{3}|\b(?:p\.? ?o\.? box|pob|cedex|road|rd|street|avenue|ave|av|boulevard|blvd|rue|drive|building|bldg|floor)\b"
    r"|(?:stra(?:ss|ß)e|str|weg|laan)\b|^\d+ |^via |^univer\w+ (?:park|pk|dr|campus|town|way|circle|\d+\w?)$",
    re.IGNORECASE,
)
_ABBREVIATIONS = {
    *("univ", "dept", "inst", "ctr", "sch", "natl", "acad", "coll", "hosp", "fdn", "fac", "sci", "res", "assoc"),
    *("author", "hlth", "minist", "soc"),
}
_CONNECTING = {"of", "for", "and", "the"}
_NOBODY = {"independent", "freelance", "retired", "unaffiliated", "private", "none", "unknown"}

UNIT_TERMS = {"department", "division", "faculty", "section", "unit", "group", "program", "chair", "team", "equipe"}
"""Terms for what is only ever a part of an institution."""
_LESSER_TERMS = {"center", "laboratory", "school", "college", "library", "service", "office"}
_INSTITUTE_TERMS = {
    *("institute", "hospital", "museum", "foundation", "company", "ministry", "council", "agency", "authority"),
    *("society", "association", "trust", "clinic", "organisation", "survey", "observatory", "commission", "government"),
}
_LIST_OF_SUBJECTS = re.compile(r"^(?:Society|Government) (?:and|&) |^\w+ (?:and|&) (?:Society|Government)$")
"""The end of a name such as `Department of Politics, Government and Business`."""
_SCHOOL = re.compile(r"(.+ University) (?:Graduate |Medical )?(?:School|Faculty|College of|Cent(?:er|re))\b")
_COMPANY = re.compile(r"\b(?:Inc|Ltd|LLC|GmbH|AG|plc)\b")


class _Level(IntEnum):
    """What a part of an address is. A higher level is more likely to be the institution."""

    PLACE = 0
    UNIT = 1
    UNMARKED = 2
    LESSER = 3
    INSTITUTE = 4
    ACADEMY = 5
    INDEPENDENT = 6


@dataclass(frozen=True)
class Address:
    institutions: tuple[str, ...]
    """As the address spells them, with the town where the name alone does not say which one is meant."""
    country: str | None
    town: str | None


def plain_text(text: str) -> str:
    """The text without e-mail addresses, HTML entities, doubled spaces or a closing stop."""
    text = html.unescape(text)
    return " ".join((_EMAIL.sub("", text) if "@" in text else text).split()).strip(" .,;")


def read_addresses(text: str, aliased: Container[str] = ()) -> list[Address]:
    """The addresses in a text, which semicolons separate. A part whose `exact_form` is `aliased` is the institution."""
    return [_read(address, aliased) for address in plain_text(text).split(";") if address.strip()]


def exact_form(name: str) -> str:
    """The name apart from case, accents and punctuation."""
    return " ".join(words_of(name)).removeprefix("the ")


def is_abbreviated(text: str) -> bool:
    """Whether it is in the style of Web of Science, as in `Chinese Acad Sci, Inst Phys`."""
    found = set(words_of(text))
    return bool(found & _ABBREVIATIONS) and not found & _CONNECTING


def is_unmarked(name: str) -> bool:
    """Whether nothing in the name says that it is an institution's. It may be a company, or only a town."""
    return _level(name, None) == _Level.UNMARKED


def _read(text: str, aliased: Container[str]) -> Address:
    parts = [part for written in _COMMA.split(text) if (part := _FOOTNOTE.sub("", written.strip(' ."')))]
    country = country_of_address(parts)
    parts = _rejoined(parts, country)
    if not (aliased and any(exact_form(part) in aliased for part in parts)):
        parts = [name for part in parts for name in _partners(part, country)]
    levels = [_level(part, country) for part in parts]
    named = [index for index, part in enumerate(parts) if aliased and exact_form(part) in aliased]
    chosen = named or _chosen(parts, levels, largest_first=is_abbreviated(text))
    town = _town(parts, levels, after=min(chosen, default=0), country=country)
    spellings = (parts[index] if index in named else _located(parts[index], town, country) for index in chosen)
    return Address(tuple(dict.fromkeys(spellings)), country, town)


def _rejoined(parts: list[str], country: str | None) -> list[str]:
    """Put together what a comma inside a name has split."""
    joined: list[str] = []
    for part in parts:
        both = f"{joined[-1]}, {part}" if joined else None
        if both and (_COMPANY.fullmatch(part) or (terms_of(part) and known_institution(terms_of(both), country))):
            joined[-1] = both
        else:
            joined.append(part)
    return joined


def _partners(part: str, country: str | None) -> list[str]:
    """The institutions in a part that names several or an owner, as `Emory University and Georgia Tech` does."""
    name, names = without_brackets(part), _AND.split(part)
    if known_institution(terms_of(name), country):
        return [part]
    if len(names) == 2 and all(_level(each, country) == _Level.INDEPENDENT for each in names):
        return names
    owners = owners_in(terms_of(part), country)
    return [part, *owners] if _is_university(terms_of(name)) else owners or [part]


def _chosen(parts: list[str], levels: list[_Level], largest_first: bool) -> list[int]:
    best = max(levels, default=_Level.PLACE)
    of_best_level = [index for index, level in enumerate(levels) if level == best]
    if best == _Level.INDEPENDENT:
        return of_best_level
    if best <= _Level.UNIT:
        # `Dept Antiquities, Amman` is a body of its own, since Web of Science would name any larger one first.
        return [0] if largest_first and levels[0] == _Level.UNIT else []
    if largest_first and best < _Level.ACADEMY and levels[0] >= _Level.UNIT:
        return [0]
    if best == _Level.UNMARKED:
        return of_best_level[:1]
    particular = [index for index in of_best_level if not is_generic(terms_of(parts[index]))]
    return (particular or of_best_level)[-1:]


@lru_cache(maxsize=200_000)
def _level(part: str, country: str | None) -> _Level:
    name = without_brackets(part)
    terms = terms_of(name)
    if known_institution(terms, country) or terms in campuses():
        return _Level.INDEPENDENT
    if not terms or terms[0] in _NOBODY or is_region(name) or _STREET.search(name):
        return _Level.PLACE
    if _is_university(terms):
        return _Level.INSTITUTE if "hospital" in terms or is_generic(terms) else _Level.INDEPENDENT
    if "academy" in terms:
        return _Level.ACADEMY
    if terms[0] in UNIT_TERMS or _LIST_OF_SUBJECTS.search(name):
        return _Level.UNIT
    if _INSTITUTE_TERMS.intersection(terms) or _COMPANY.search(name) or {"national", "laboratory"} <= set(terms):
        return _Level.INSTITUTE
    if UNIT_TERMS.intersection(terms):
        return _Level.UNIT
    if _LESSER_TERMS.intersection(terms):
        is_unit = is_generic(terms) and "center" not in terms and "college" not in terms
        return _Level.UNIT if is_unit else _Level.INSTITUTE if {"medicine", "college"} <= set(terms) else _Level.LESSER
    if is_generic(terms):
        return _Level.UNIT
    return _Level.PLACE if any(map(str.isdigit, name)) or country_of_address(["", name]) else _Level.UNMARKED


def _is_university(terms: Terms) -> bool:
    is_technical = len(terms) == 3 and terms[1:] == ("institute", "technology")
    return is_technical or bool({"university", "polytechnic", "hochschule"}.intersection(terms))


def _town(parts: list[str], levels: list[_Level], after: int, country: str | None) -> str | None:
    """The last place in the address that is neither a state nor a street."""
    last = len(parts) - 1 if country else len(parts)
    places = [
        town
        for part, level in zip(parts[after + 1 : last], levels[after + 1 : last], strict=True)
        if level in (_Level.PLACE, _Level.UNMARKED)
        and (town := " ".join(_POSTCODE.sub("", part).split()))
        and not _STREET.search(town)
        and not (part[0].isdigit() and len(part.partition(" ")[0]) < 4)
    ]
    towns = [place for place in places if not country_of_address(["", place])]
    return (towns or places)[-1] if places else None


def _located(name: str, town: str | None, country: str | None) -> str:
    terms = terms_of(without_brackets(name))
    if known_institution(terms, country):
        return name
    if (school := _SCHOOL.match(name)) and not is_generic(terms_of(school[1])):
        return school[1]
    if terms in campuses():
        town = town or campuses()[terms].main_campus
    elif not is_generic(terms) or {"national", "international"}.intersection(terms):
        return name
    return f"{name}, {town}" if town else name
