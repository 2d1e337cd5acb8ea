"""Giving each organisation one name that no other has."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from commfind.organisations.addresses import exact_form, is_abbreviated
from commfind.organisations.terms import abbreviates, is_acronym, terms_of, without_brackets

_CLEAR_MAJORITY = 0.8


class Mention(NamedTuple):
    """One way in which the input names an organisation."""

    spelling: str
    source_name: str | None = None
    """The name that the source has normalised it to."""
    source_id: str | None = None
    country: str | None = None
    """The country of an institution's address, or that of the authors whom a funder paid."""


@dataclass(frozen=True)
class Organisation:
    """Two mentions are of one organisation if they lead to equal values of this class."""

    key: str
    country: str | None = None
    known_as: str | None = None
    """Its name, if it is a well-known one."""
    by_authors: bool = False
    """Whether the country is only that of the authors who name it."""
    by_a_part: bool = field(default=False, compare=False, repr=False)
    """Whether the mention is of one of its schools or programmes, which must not give it its name."""


class Named(NamedTuple):
    name: str
    country: str | None


class Votes[K: Hashable, V: Hashable]:
    """How often each value goes with each key."""

    def __init__(self) -> None:
        self._counts: dict[K, Counter[V]] = defaultdict(Counter)

    def add(self, key: K, value: V, count: int) -> None:
        self._counts[key][value] += count

    def values(self, key: K) -> list[V]:
        return list(self._counts.get(key, ()))

    def total(self, key: K) -> int:
        return self._counts[key].total() if key in self._counts else 0

    def leader(self, key: K) -> V:
        """The value with most votes. A tie does not depend on the order of the votes."""
        counts = self._counts[key]
        return min(counts, key=lambda value: (-counts[value], repr(value))) if len(counts) > 1 else next(iter(counts))

    def winner(self, key: K, share: float = 0.5) -> V | None:
        """The value with more than this share of the key's votes, which is at least a half."""
        counts = self._counts.get(key)
        if not counts:
            return None
        [(value, count)] = counts.most_common(1)
        return value if count > share * counts.total() else None

    def clear_winner(self, key: K) -> V | None:
        return self.winner(key, _CLEAR_MAJORITY)


def with_source_ids(
    counts: Mapping[Mention, int], found: Mapping[Mention, Organisation]
) -> dict[Mention, Organisation]:
    """Let the source's ids overrule the names: one id is one organisation, and two ids of one scheme are two."""
    identified = {mention: mention.source_id for mention in found if mention.source_id}
    by_id, ids = Votes[str, Organisation](), Votes[tuple[Organisation, str], str]()
    for mention, source_id in identified.items():
        by_id.add(source_id, found[mention], counts[mention])
    for mention, source_id in identified.items():
        ids.add((by_id.leader(source_id), _scheme(source_id)), source_id, counts[mention])
    decided = dict(found)
    for mention, source_id in identified.items():
        # The id with most of a name's mentions keeps those that have no id, and those with an id of another scheme.
        usual = by_id.leader(source_id)
        keeps_name = ids.winner((usual, _scheme(source_id))) == source_id
        owner = usual if keeps_name else Organisation(source_id, usual.country)
        decided[mention] = replace(owner, by_a_part=False)
    return decided


def _scheme(source_id: str) -> str:
    """What tells the ids of one register: a prefix such as `ror:`, or else the first character, as in `I123`."""
    return source_id.rpartition(":")[0] or source_id[0]


def give_names(counts: Mapping[Mention, int], found: Mapping[Mention, Organisation]) -> dict[Mention, Named]:
    """The name of each mention's organisation."""
    mentions: dict[Organisation, dict[Mention, int]] = defaultdict(dict)
    for mention, organisation in found.items():
        mentions[organisation][mention] = counts[mention]
    names = _told_apart(
        {organisation: _usual_name(organisation, its, found) for organisation, its in mentions.items()},
        {organisation: sum(its.values()) for organisation, its in mentions.items()},
    )
    return {mention: Named(names[organisation], organisation.country) for mention, organisation in found.items()}


def _usual_name(
    organisation: Organisation, mentions: Mapping[Mention, int], found: Mapping[Mention, Organisation]
) -> str:
    """The source's name, or else the well-known one, or else the most frequent spelling in full words."""
    from_source, spellings = Counter[str](), Counter[str]()
    for mention, count in mentions.items():
        spellings[mention.spelling] += 0 if found[mention].by_a_part else count
        if mention.source_name:
            from_source[mention.source_name] += count
    written = from_source or +spellings or spellings
    if (known := organisation.known_as) and not any(mention.source_id for mention in mentions):
        # The source's name may be that of a programme or school, which counts as the well-known organisation.
        alike = {
            name: count for name, count in from_source.items() if terms_of(without_brackets(name)) == terms_of(known)
        }
        written = Counter(alike or [known])
    best_first = sorted(written, key=lambda name: (-written[name] * _legibility(name), name))
    usual = best_first[0]
    in_full = (name for name in best_first if _legibility(name) == 1 and abbreviates(terms_of(usual), terms_of(name)))
    return next(in_full, usual)


def _legibility(name: str) -> float:
    """A name in full words is preferred, unless it is so rare that it may be a mistake."""
    return 0.01 if is_acronym(name) else 0.05 if is_abbreviated(name) or name.isupper() else 1


def _told_apart(names: Mapping[Organisation, str], sizes: Mapping[Organisation, int]) -> dict[Organisation, str]:
    """Add the country to the names of namesakes, except to one that has a clear majority of the mentions."""
    usual = Votes[str, Organisation]()
    for organisation, name in names.items():
        usual.add(exact_form(name), organisation, sizes[organisation])
    apart, taken = {}, Counter[str]()
    for organisation in sorted(names, key=lambda each: (-sizes[each], each.key, each.country or "")):
        name = names[organisation]
        if organisation.country and usual.clear_winner(exact_form(name)) != organisation:
            name = f"{name} ({'authors in ' if organisation.by_authors else ''}{organisation.country})"
        elif not organisation.country and usual.clear_winner(exact_form(name)) not in (organisation, None):
            name = f"{name} (no country)"
        taken[name] += 1
        apart[organisation] = name if taken[name] == 1 else f"{name} ({taken[name]})"
    return apart
