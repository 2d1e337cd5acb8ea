"""The well-known organisations, looked up by any of their spellings."""

from dataclasses import dataclass
from functools import cache

from commfind.organisations import data
from commfind.organisations.countries import country_with_code, split_country
from commfind.organisations.terms import Terms, key_of, terms_of


@dataclass(frozen=True)
class Known:
    name: str
    country: str | None
    """None for an international organisation."""
    spellings: tuple[str, ...]


@dataclass(frozen=True)
class System:
    """A university whose campuses are institutions of their own."""

    name: str
    main_campus: str
    """The campus that its bare name means, or an empty text."""


def known_institution(terms: Terms, country: str | None) -> Known | None:
    """The one of this name in this country, or in any country if that is not given."""
    found = _by_terms().get(terms) or (_by_key().get(key_of(terms)) if not order_matters(country) else None)
    return found if found and (None in (country, found.country) or country == found.country) else None


def known_funder(core: Terms, country: str | None) -> Known | None:
    """The one whose name has these terms and names this country. None asks for a name that names no country."""
    return _by_core().get((_core_key(core), country))


def owners_in(terms: Terms, country: str | None) -> list[str]:
    """The acronyms of this country's bodies that own the laboratory of this name, as in `CNRS UMR 5199`."""
    return [_owners()[term] for term in terms if country and term in _owners() and known_institution((term,), country)]


def order_matters(country: str | None) -> bool:
    """`Durham University` is the `University of Durham`, but `Miami University` is not the `University of Miami`."""
    return country in (None, country_with_code("US"))


@cache
def campuses() -> dict[Terms, System]:
    return {terms_of(name): System(name, main) for name, main in data.read("known")["campuses"].items()}


@cache
def _owners() -> dict[str, str]:
    return {terms_of(acronym)[0]: acronym for acronym in data.read("known")["owners"]}


@cache
def all_known() -> list[Known]:
    return [
        Known(name, None if code == "international" else country_with_code(code), (name, *_split(others)))
        for code, listed in data.read("known")["organisations"].items()
        for name, others in listed.items()
    ]


def _split(spellings: str) -> list[str]:
    return [spelling.strip() for spelling in spellings.split(";") if spelling]


@cache
def _by_terms() -> dict[Terms, Known]:
    return {terms_of(spelling): known for known in all_known() for spelling in known.spellings}


@cache
def _by_key() -> dict[str, Known]:
    return {key_of(terms): known for terms, known in _by_terms().items()}


def _core_key(core: Terms) -> str:
    return " ".join(core) if "university" in core else key_of(core)


@cache
def _by_core() -> dict[tuple[str, str | None], Known]:
    found: dict[tuple[str, str | None], Known] = {}
    for terms, known in _by_terms().items():
        core, named = split_country(terms)
        found[_core_key(core), named] = found[_core_key(core), named or known.country] = known
    return found
