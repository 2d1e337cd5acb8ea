"""Deciding which spellings are one funder. Authors write these freely, often with the name of a programme."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from commfind.organisations.addresses import UNIT_TERMS, plain_text
from commfind.organisations.countries import countries_in, country_named, split_country
from commfind.organisations.known import Known, known_funder, order_matters
from commfind.organisations.naming import Mention, Organisation, Votes, with_source_ids
from commfind.organisations.terms import (
    Terms,
    acronym_in,
    continues_name,
    is_acronym,
    is_generic,
    key_of,
    terms_of,
    without_brackets,
)

_SOURCE = re.compile(r"\s*Funding Source:\s*")
_DATABASES = {"Custom", "Medline", "researchfish"}
"""What Web of Science gives as a grant's source where that is no funder."""
_NO_FUNDER = {"none", "not applicable", "n/a", "no funding", "unknown"}
_NUMBER = re.compile(r"\s*\[[^\]]*\]|[,:]\s*\(?[^\s,]*\d{4}[^\s,]*\)?$|^(?:[A-Z]\. ?){2,}(?=[A-Z][a-z]+ Foundation)")
_PIECES = re.compile(r"[(),:/]| [-–] | (?:under|through|via|within|from|by|as part of) ")
_PROGRAMME = re.compile(
    r"grant|fellow|award|scholar|student|program|project|scheme|initiative|framework|postdoc|doctoral|dissertation"
    r"|career|excellence|discovery|horizon|h2020|fp7|hhs|funding|agreement|committee"
)
_PART_TERMS = UNIT_TERMS | {"school", "college", "center", "institute", "museum", "office", "directorate", "fund"}
_LONGEST_NAME = 20
_RARE = 5
"""A spelling is rare beside one that is this many times as frequent."""


def funder_mention(name: str, source_id: str | None = None, country: str | None = None) -> Mention:
    """A funder as written, without grant numbers. Web of Science adds the body behind some as `Funding Source:`."""
    written, *source = (plain_text(_NUMBER.sub("", part)) for part in _SOURCE.split(name, maxsplit=1))
    behind = source[0] if source and source[0] not in _DATABASES else None
    written = "" if written.casefold() in _NO_FUNDER else written.removeprefix("the ")
    return Mention(written or behind or "", behind, source_id, country)


def funder_terms(name: str) -> tuple[Terms, str | None]:
    """The terms of a name without its country, and that country."""
    core, country = split_country(terms_of(without_brackets(name)))
    in_brackets = re.search(r"\(([^()]{4,}|UK|USA?)\)", name)
    return core or (name.casefold(),), country or (country_named(in_brackets[1]) if in_brackets else None)


def identify_funders(counts: Mapping[Mention, int]) -> dict[Mention, Organisation]:
    counts = {mention: count for mention, count in counts.items() if mention.spelling}
    corpus = _Corpus.of(counts)
    found = {mention: corpus.funder(mention.spelling, mention.country) for mention in counts}
    behind = Votes[str, Organisation]()
    for mention, count in counts.items():
        if mention.source_name:
            behind.add(mention.spelling, corpus.funder(mention.source_name, mention.country), count)
    # A directorate counts as the foundation behind it. A research council is well known, and stays itself.
    for mention, funder in found.items():
        if not funder.known_as:
            found[mention] = behind.clear_winner(mention.spelling) or funder
    return with_source_ids(counts, found)


def parts_of(name: str) -> Iterator[tuple[Terms, str | None]]:
    """The shorter names inside this one that may be the funder itself, best first."""
    pieces = [piece.strip() for piece in _PIECES.split(name)]
    for piece in (without_brackets(name), *pieces):
        if piece != name and not _is_own_acronym(piece, name):
            yield funder_terms(piece)
        terms = terms_of(piece)
        for length in range(min(len(terms) - 1, _LONGEST_NAME), 0, -1):
            if _only_adds_detail(terms[:length], terms[length:]):
                yield split_country(terms[:length])


def _only_adds_detail(start: Terms, rest: Terms) -> bool:
    """Whether the rest of a name is a programme, a part of a university, or the purpose of a foundation."""
    if continues_name(start, rest):
        return False
    if any(map(_PROGRAMME.match, rest)):
        return True
    if "university" in start:
        return bool(_PART_TERMS.intersection(rest))
    return start[-1] == "foundation" and not is_generic(split_country(start)[0]) and is_generic(rest)


def _is_own_acronym(piece: str, name: str) -> bool:
    """The `ARC` in `Agricultural Research Council (ARC)` says nothing more. A translation's acronym does."""
    capitals = iter(filter(str.isupper, name.partition(f"({piece}")[0]))
    return is_acronym(piece) and f"({piece}" in name and all(letter in capitals for letter in piece.upper())


def _as_funder(known: Known) -> Organisation:
    return Organisation(known.name, known.country, known.name)


@dataclass(frozen=True)
class _Corpus:
    """What all the spellings together say about each one."""

    countries: Votes[str, str | None]
    """The countries that are named with each key."""
    homes: Votes[str, str]
    """The countries of the authors who write each key without a country."""
    expansions: Votes[tuple[str, str | None], str]
    """The names that give each acronym in brackets, among one country's authors and, under None, among all."""

    @classmethod
    def of(cls, counts: Mapping[Mention, int]) -> _Corpus:
        corpus = cls(Votes(), Votes(), Votes())
        for mention, count in counts.items():
            core, country = funder_terms(mention.spelling)
            corpus.countries.add(key_of(core), country, count)
            if mention.country and not country:
                corpus.homes.add(key_of(core), mention.country, count)
            if acronym := acronym_in(mention.spelling):
                for home in {mention.country, None}:
                    corpus.expansions.add((acronym.upper(), home), without_brackets(mention.spelling), count)
        return corpus

    def funder(self, name: str, home: str | None) -> Organisation:
        """`home` is the authors' country."""
        core, country = funder_terms(name)
        if known := self._known(core, country, home):
            return _as_funder(known)
        if is_acronym(name):
            expansion = self.expansions.winner((name.upper(), home)) or self.expansions.winner((name.upper(), None))
            if expansion and not is_acronym(expansion):
                return self.funder(expansion, home)
        inside = self._inside(name, core, home) or self._foundation(core, home)
        return replace(inside, by_a_part=True) if inside else self._located(core, country, home)

    def _known(self, core: Terms, country: str | None, home: str | None) -> Known | None:
        if country:
            return known_funder(core, country)
        return known_funder(core, None) or (known_funder(core, home) if len(core) > 1 else None)

    def _inside(self, name: str, whole: Terms, home: str | None) -> Organisation | None:
        """A well-known funder inside the name, or else one that the corpus also names on its own."""
        mentioned = countries_in(terms_of(name))
        sole = next(iter(mentioned)) if len(mentioned) == 1 else None
        parts = [(core, country) for core, country in parts_of(name) if core != whole]
        for core, country in parts:
            known = known_funder(core, country or sole) or self._known(core, country, home)
            may_be_foreign = mentioned and (is_generic(core) or len(core) == 1)
            if known and (not may_be_foreign or known.country is None or known.country in mentioned):
                return _as_funder(known)
        for core, country in parts:
            if len(core) > 1 and not is_generic(core) and self.countries.values(key_of(core)):
                shorter = self._inside(" ".join(core), core, home)
                return shorter or self._located(core, country, home)
        return None

    def _foundation(self, core: Terms, home: str | None) -> Organisation | None:
        """The foundation or trust that a rare name is short for, as `Leverhulme` is."""
        for full in ((*core, "foundation"), (*core, "trust")):
            if not is_generic(core) and self.countries.total(key_of(full)) > _RARE * self.countries.total(key_of(core)):
                return self.funder(" ".join(full), home)
        return None

    def _located(self, core: Terms, country: str | None, home: str | None) -> Organisation:
        """A name without a country is that of the authors' country, if others write it so or if every state has one."""
        funder = Organisation(key_of(core), country)
        if country:
            return funder
        usual = self.homes.winner(funder.key)
        named = self.countries.values(funder.key)
        if "university" in core and usual and order_matters(usual):
            return Organisation(" ".join(core))
        if core[0] in ("ministry", "government"):
            return replace(funder, country=home or usual, by_authors=(home or usual) not in named)
        if home and home in named and (is_generic(core) or len(set(named) - {None}) > 1):
            return replace(funder, country=home)
        if core[0] == "national" and is_generic(core):
            return replace(funder, country=usual or home, by_authors=(usual or home) not in named)
        return replace(funder, country=usual if usual in named else None)
