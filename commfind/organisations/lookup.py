"""Matching a name, as a user types it, with the spellings that a run has stored."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from commfind.organisations.addresses import is_abbreviated, read_addresses
from commfind.organisations.countries import country_named
from commfind.organisations.funders import funder_terms, parts_of
from commfind.organisations.institutions import institution_terms, wholes_of
from commfind.organisations.known import campuses, known_funder, known_institution, order_matters
from commfind.organisations.terms import Terms, abbreviates, acronym_in, is_generic, key_of, start_key, terms_of
from commfind.schema.tables import Role


class Reading(NamedTuple):
    """A name that the user may mean."""

    terms: Terms
    """Without the country."""
    named_country: str | None
    """The country that is part of the name."""
    country: str | None = None
    """The country that the organisation must be in."""


def search_key(spelling: str) -> str:
    return start_key(funder_terms(spelling)[0])


def means_all_campuses(text: str) -> bool:
    return institution_terms(text) in campuses()


def other_names(name: str, spellings: Iterable[str]) -> set[str]:
    """What an organisation is also found by: its acronyms, and its name without its town or campus."""
    found = {name, *filter(None, map(acronym_in, spellings))}
    terms = institution_terms(name)
    if is_generic(terms_of(without_town := name.partition(",")[0])):
        found.add(without_town)
    return found | {system.name for start, system in campuses().items() if terms[: len(start)] == start}


def readings(role: Role, text: str) -> list[list[Reading]]:
    """What the text may mean, from the most literal to the least. Only the first list that finds anything counts."""
    literal = Reading(*funder_terms(text))
    if role == Role.JOURNAL:
        return [[literal]]
    if role == Role.FUNDER:
        return [list(_with_known_funder(Reading(*part))) for part in (literal[:2], *parts_of(text))]
    in_addresses = [(name, address.country) for address in read_addresses(text) for name in address.institutions]
    wholes = [
        (" ".join(whole), country) for name, country in in_addresses for whole in wholes_of(institution_terms(name))
    ]
    return [
        [reading for name, country in names for reading in _with_known_institution(name, country)]
        for names in ([(text, None)], in_addresses, wholes)
    ]


def fits(reading: Reading, spelling: str, country: str | None) -> bool:
    """Whether the reading is this spelling of an organisation in this country."""
    terms, named = funder_terms(spelling)
    if reading.country and country and reading.country != country:
        return False
    if reading.named_country != named and not (reading.named_country == country and named is None):
        return False
    typed = reading.terms
    if not order_matters(country) or "university" not in terms:
        typed, terms = tuple(key_of(typed).split()), tuple(key_of(terms).split())
    return typed == terms or (is_abbreviated(spelling) and abbreviates(terms, typed))


def _with_known_funder(reading: Reading) -> Iterator[Reading]:
    known = known_funder(reading.terms, reading.named_country)
    yield Reading(*funder_terms(known.name), known.country) if known else reading
    if known:
        yield reading._replace(country=known.country)


def _with_known_institution(name: str, country: str | None) -> Iterator[Reading]:
    # The results write a namesake's country in brackets, which is not part of its name.
    in_brackets = (
        country_named(name.rpartition("(")[2].removesuffix(")"))
        if name.endswith(")") and not acronym_in(name)
        else None
    )
    terms = institution_terms(name)
    yield Reading(*funder_terms(" ".join(terms)), country or in_brackets)
    if known := known_institution(terms, country or in_brackets):
        yield Reading(*funder_terms(known.name), known.country)
