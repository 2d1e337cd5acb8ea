"""Deciding which spellings are one institution. Those in different countries never are, unless an id says so."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace

from commfind.organisations.addresses import UNIT_TERMS, is_abbreviated, is_unmarked, plain_text, read_addresses
from commfind.organisations.countries import country_named, country_of_address, split_country
from commfind.organisations.known import campuses, known_institution, order_matters
from commfind.organisations.naming import Mention, Organisation, Votes, with_source_ids
from commfind.organisations.terms import (
    Terms,
    abbreviates,
    acronym_in,
    continues_name,
    is_acronym,
    is_generic,
    key_of,
    start_key,
    terms_of,
    without_brackets,
)

_PART_TERMS = UNIT_TERMS | {"school", "college", "center", "institute", "laboratory", "museum", "library", "campu"}
"""Terms that make `Duke University Medical Center` a part of `Duke University`."""
_LONGEST_NAME = 20


def mentions_in(
    text: str | None, name: str | None, source_id: str | None, country: str | None, aliased: Container[str] = ()
) -> Iterator[tuple[Mention, str | None]]:
    """The institutions in one affiliation, each with its town. An address that names none gives an empty spelling."""
    addresses = read_addresses(text or "", aliased)
    # A country that is not recognised stays as it is written.
    given = (country and (country_named(country) or country_of_address(["", country]) or plain_text(country))) or None
    if name := plain_text(name or ""):
        countries = {address.country for address in addresses} - {None}
        named = Mention(name, name, source_id, given or (countries.pop() if len(countries) == 1 else None))
        spellings = [spelling for address in addresses for spelling in address.institutions]
        yield from ((mention, None) for mention in _beside_address(named, text or "", spellings))
        return
    for address in addresses:
        located = (given or address.country) if len(addresses) == 1 else (address.country or given)
        only_id = source_id if len(addresses) == len(address.institutions) == 1 else None
        for spelling in address.institutions or [""]:
            yield Mention(spelling, None, only_id, located), address.town
    if given and not addresses:
        yield Mention("", country=given), None


def _beside_address(named: Mention, text: str, spellings: list[str]) -> list[Mention]:
    """The mentions for a source's name, beside an address with these institutions.

    A spelling that goes with the name is kept, since it shows whom the addresses without a name mean.
    """
    if named.source_id or not spellings or not is_abbreviated(text):
        return [named._replace(spelling=spellings[0]) if len(spellings) == 1 else named]
    # Web of Science's name is for the start of the address alone, and may not say which campus is meant.
    first, *others = (Mention(spelling, country=named.country) for spelling in spellings)
    if text.startswith(first.spelling.partition(",")[0]) and institution_terms(named.spelling) not in campuses():
        first = named._replace(spelling=first.spelling)
    return [first, *others]


def identify_institutions(counts: Mapping[Mention, int], towns: Mapping[str, int]) -> dict[Mention, Organisation]:
    """The institution of each mention, but for those that the corpus shows to be only the name of a town."""
    counts = _without_towns(counts, towns)
    countries = _usual_countries(counts)

    def as_written(name: str, mention: Mention) -> Organisation:
        terms = institution_terms(name)
        return _institution(terms, mention.country or countries.clear_winner(terms))

    own = {mention: as_written(mention.source_name or mention.spelling, mention) for mention in counts}
    normalised = {own[mention] for mention in counts if mention.source_name}
    by_source, by_acronym = Votes[Organisation, Organisation](), Votes[tuple[str, str | None], Organisation]()
    for mention, count in counts.items():
        if mention.source_name:
            by_source.add(as_written(mention.spelling, mention), own[mention], count)
        if acronym := acronym_in(mention.source_name or mention.spelling):
            by_acronym.add((acronym.upper(), own[mention].country), own[mention], count)
    written_out = _written_out(own)
    attested = set(own.values())

    def settled(institution: Organisation) -> Organisation:
        return institution if institution in normalised else by_source.winner(institution) or institution

    def identified(mention: Mention) -> Organisation:
        institution = settled(own[mention])
        if institution in normalised or institution.known_as:
            return institution
        terms, country = institution_terms(mention.spelling), institution.country
        if is_acronym(mention.spelling):
            return settled(by_acronym.clear_winner((mention.spelling.upper(), country)) or institution)
        wholes = (_institution(whole, country) for whole in wholes_of(terms))
        whole = next((each for each in wholes if each in attested or each.known_as or settled(each) != each), None)
        return replace(settled(whole), by_a_part=True) if whole else settled(written_out.get(institution, institution))

    return with_source_ids(counts, {mention: identified(mention) for mention in counts})


def institution_terms(name: str) -> Terms:
    return terms_of(without_brackets(name)) or (name.casefold(),)


def wholes_of(terms: Terms) -> Iterator[Terms]:
    """The universities that a name may be a school or centre of, longest first."""
    for length in range(min(len(terms) - 1, _LONGEST_NAME), 0, -1):
        for whole, rest in ((terms[:length], terms[length:]), (terms[-length:], terms[:-length])):
            # A `University College` is no part of a university.
            if not _PART_TERMS.intersection(rest) or rest == ("college",) or is_generic(whole):
                continue
            if continues_name(whole, rest):
                continue
            if whole in campuses():
                # After the name of several campuses, any other word may be the one that says which.
                if rest[0] in _PART_TERMS:
                    yield whole
            elif "university" in whole or (terms[:length] == whole and known_institution(whole, None)):
                yield whole


def _institution(terms: Terms, country: str | None) -> Organisation:
    if terms in campuses():
        terms += terms_of(campuses()[terms].main_campus)
    if known := known_institution(terms, country):
        return Organisation(known.name, known.country, known.name)
    if order_matters(country):
        return Organisation(" ".join(terms), country)
    # The `Polish Academy of Sciences` is the `Academy of Sciences of Poland`.
    core, named = split_country(terms)
    return Organisation(key_of((*core, "*") if named == country else terms), country)


def _without_towns(counts: Mapping[Mention, int], towns: Mapping[str, int]) -> dict[Mention, int]:
    spelled = Counter[str]()
    for mention, count in counts.items():
        spelled[mention.spelling] += count
    only_towns = {name for name, count in towns.items() if 0 < spelled[name] < count and is_unmarked(name)}
    return {
        mention: count
        for mention, count in counts.items()
        if mention.source_name or (mention.spelling and mention.spelling not in only_towns)
    }


def _usual_countries(counts: Mapping[Mention, int]) -> Votes[Terms, str]:
    """Where each name is found, for the addresses that give no country."""
    countries = Votes[Terms, str]()
    for mention, count in counts.items():
        for name in {mention.spelling, mention.source_name or mention.spelling}:
            if mention.country and not is_generic(terms := institution_terms(name)):
                countries.add(terms, mention.country, count)
    return countries


def _written_out(own: Mapping[Mention, Organisation]) -> dict[Organisation, Organisation]:
    """For each abbreviated name, the only name in its country whose words all start with its words."""

    def block(institution: Organisation) -> tuple[str | None, str]:
        return institution.country, start_key(institution.key.split())

    short, full = set[Organisation](), defaultdict[tuple[str | None, str], set[Organisation]](set)
    for mention, institution in own.items():
        if is_abbreviated(mention.source_name or mention.spelling):
            short.add(institution)
        else:
            full[block(institution)].add(institution)
    expansions = {}
    for institution in short:
        words = institution.key.split()
        fitting = [other for other in full.get(block(institution), ()) if abbreviates(words, other.key.split())]
        if len(fitting) == 1:
            expansions[institution] = fitting[0]
    return expansions
