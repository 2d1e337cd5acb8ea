"""Countries, as addresses and the names of funders write them. Each is given by its usual English name."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

import pycountry
from rapidfuzz import process
from rapidfuzz.distance import OSA

from commfind.organisations import data
from commfind.organisations.terms import Terms, key_of, terms_of

_POSTCODE = re.compile(r"\S*\d\S*")
_STATE_AND_ZIP = re.compile(r"\b([A-Z]{2}) +\d{5}(-\d{4})?$")
_LONGEST_NAME = 4
"""The most terms that a country takes up inside a longer text."""
_MAY_BE_MISTYPED = 8
"""A name of this many letters may have one of them wrong. Shorter ones are too much alike, as Iran and Iraq are."""


def country_named(text: str) -> str | None:
    """The country with this name or ISO code."""
    text = text.strip()
    return _by_code().get(text.upper()) or _by_key().get(key_of(terms_of(text)))


def country_with_code(code: str) -> str:
    return _by_code()[code]


def country_of_address(parts: Sequence[str]) -> str | None:
    """The country at the end of an address. One from the United States may end in its state instead."""
    if not parts:
        return None
    last, before = parts[-1], parts[-2] if len(parts) > 1 else ""
    if terms_of(last) == ("georgia",) and terms_of(before) in {("atlanta",), ("athens",), ("augusta",), ("savannah",)}:
        return country_with_code("US")
    if len(parts) == 1:
        return _by_key().get(key_of(terms_of(last)))
    country = _country_of_last_part(last)
    # Some sources end Hong Kong's addresses with China and others do not, which would split its universities.
    if country == country_with_code("CN") and any("Hong Kong" in part for part in parts):
        return country_with_code("HK")
    return country


def is_region(part: str) -> bool:
    """Whether this part of an address is a country, or a state, province or city that has an ISO code."""
    key = key_of(terms_of(part))
    return key in _by_key() or key in _regions() or part in _states()


def split_country(terms: Terms) -> tuple[Terms, str | None]:
    """A name's terms without the country at their start or end, and that country."""
    for length in range(min(_LONGEST_NAME, len(terms) - 1), 0, -1):
        for edge, rest in ((terms[:length], terms[length:]), (terms[-length:], terms[:-length])):
            if country := _in_names().get(key_of(edge)):
                shorter, again = split_country(rest)
                return (shorter if again == country else rest), country
    return terms, None


def countries_in(terms: Terms) -> set[str]:
    """The countries that a name mentions anywhere."""
    spans = (terms[start : start + length] for start in range(len(terms)) for length in (1, 2))
    return {country for span in spans if (country := _in_names().get(key_of(span)))}


@lru_cache(maxsize=50_000)
def _country_of_last_part(part: str) -> str | None:
    plain = _POSTCODE.sub("", part).strip()
    terms = terms_of(plain)
    if country := _by_key().get(key_of(terms)):
        return country
    state = _STATE_AND_ZIP.search(part)
    if plain in _states() or (state and state[1] in _states()):
        return country_with_code("US")
    # A comma may be missing, as in `CA 94305 USA`. The `University of Georgia` is no such case.
    for length in range(min(_LONGEST_NAME, len(terms) - 1), 0, -1):
        if (country := _by_key().get(key_of(terms[-length:]))) and not {"of", "de", "new"} & set(plain.lower().split()):
            return country
    if len(plain) >= _MAY_BE_MISTYPED and not is_region(plain):
        close = process.extract(plain.title(), set(_by_code().values()), scorer=OSA.distance, score_cutoff=1)
        return close[0][0] if len(close) == 1 else None
    return None


@cache
def _by_code() -> dict[str, str]:
    shown = data.read("countries")["shown"]
    return shown | {
        code: shown.get(country.alpha_2) or getattr(country, "common_name", country.name)
        for country in pycountry.countries
        for code in (country.alpha_2, country.alpha_3)
    }


@cache
def _by_key() -> dict[str, str]:
    names = {name: name for name in (*_by_code().values(), *data.read("countries")["former"]["names"].split(", "))}
    for country in pycountry.countries:
        names |= dict.fromkeys(
            (country.name, getattr(country, "official_name", country.name)), _by_code()[country.alpha_2]
        )
    return {key_of(terms_of(name)): country for name, country in names.items()} | _listed("names")


@cache
def _in_names() -> dict[str, str]:
    # England and Scotland have funders of their own, which are not those of the United Kingdom.
    nations = {key_of(terms_of(name)) for name in ("England", "Scotland", "Wales", "Northern Ireland", "Georgia")}
    return {key: country for key, country in _by_key().items() if key not in nations} | _listed("adjectives")


def _listed(section: str) -> dict[str, str]:
    lists = data.read("countries")[section].items()
    return {key_of(terms_of(name)): _by_code()[code] for code, names in lists for name in names.split(", ")}


@cache
def _states() -> set[str]:
    states = pycountry.subdivisions.get(country_code="US")
    return {form for state in states for form in (state.name, state.code.removeprefix("US-"))}


@cache
def _regions() -> set[str]:
    return {key_of(terms_of(region.name)) for region in pycountry.subdivisions}
