"""Who is who among the bylines that share a surname and a first initial, by their ids and spellings alone."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from commfind.people.identity.schemes import precedence
from commfind.people.names import Given, Name


class Spelling(NamedTuple):
    source_id: str | None
    written: str
    given: Given


def find_people_around_graph(surname: str, in_graph: Mapping[Spelling, bool]) -> dict[Spelling, str]:
    """The author id of each spelling. Those that occur only outside the graph never change who is who inside it."""
    everyone = dict(zip(in_graph, find_people(surname, list(in_graph)), strict=True))
    inside = [spelling for spelling, is_inside in in_graph.items() if is_inside]
    if len(inside) == len(everyone):
        return everyone
    settled = dict(zip(inside, find_people(surname, inside), strict=True))
    known_as = dict(sorted(((everyone[spelling], who) for spelling, who in settled.items()), reverse=True))
    return {each: who if each.source_id else known_as.get(who, who) for each, who in everyone.items()} | settled


def find_people(surname: str, spellings: Sequence[Spelling]) -> list[str]:
    """The author id of each spelling, in time proportional to their number.

    A fullest name, one that abbreviates no other, stands for a person. A shorter name joins the one person whom it
    fits, and stands alone if it fits several. A name takes the id that claims it or its person, unless two ids
    of one scheme do.
    """
    names = _names(spellings)
    claims: dict[Given, set[str]] = {name: set() for name in names}
    for name, spelling in zip(names, spellings, strict=True):
        if spelling.source_id is not None:
            claims[name].add(spelling.source_id)

    people: dict[Given, list[Given]] = defaultdict(list)
    for name, fullest in _fullest_names(claims).items():
        people[fullest].append(name)

    by_name: dict[Given, str] = {}
    by_id: dict[str, str] = {}
    for fullest, members in people.items():
        ids = set().union(*(claims[name] for name in members))
        shared = _sole_holder(ids)
        for name in members:
            holder = shared or _sole_holder(claims[name])
            by_name[name] = holder or Name(surname, name if ids else fullest).id
            if holder:
                by_id |= {id_: min(holder, by_id.get(id_, id_), key=precedence) for id_ in claims[name]}
    return [
        by_id.get(id_ := spelling.source_id or by_name[name], id_)
        for name, spelling in zip(names, spellings, strict=True)
    ]


def _names(spellings: Sequence[Spelling]) -> list[Given]:
    """The given names, where `DOE, IAN` is read as Ian and not as I. A. N. if there is a `Doe, Ian`."""
    known = {spelling.given for spelling in spellings}
    names = []
    for _, written, given in spellings:
        readings = (
            [("".join(given[:length]), *given[length:]) for length in (3, 2)] if given and written.isupper() else []
        )
        names.append(next((name for name in readings if name in known and name[0].upper() in written), given))
    return names


def _fullest_names(names: Iterable[Given]) -> dict[Given, Given]:
    """For each name, the fullest name of the one person whom it fits; the name itself if it fits several."""
    shorter = {name: _abbreviations(name) for name in names}
    abbreviated = set().union(*shorter.values())
    person = {name: name for name in shorter if name not in abbreviated}
    fits: dict[Given, list[Given]] = defaultdict(list)
    for name in person:
        for short in shorter[name]:
            fits[short].append(name)

    # `John` and `J. A.` each say something that the other does not, and are one person if there is no other J.
    for name in person:
        if len(rivals := fits.get(name[:1], [])) == 2:
            other = rivals[rivals[0] == name]
            if len(other) < len(name) and name[: len(other)] in shorter[other]:
                person[name] = other

    def sole(name: Given) -> Given:
        found = {person[full] for full in fits[name][:3]}
        return found.pop() if len(found) == 1 else name

    return {name: person.get(name) or sole(name) for name in shorter}


def _abbreviations(name: Given) -> set[Given]:
    """All shorter ways to write the name: with initials, or without later given names."""
    choices = [_ways(token) + ([()] if place else []) for place, token in enumerate(name)]
    found = {sum(choice, ()) for choice in product(*choices)}
    if len(name) == 2 and min(map(len, name)) > 1:
        found.add(("".join(name).replace("-", ""),))
    return found - {name}


def _ways(token: str) -> list[Given]:
    ways: list[Given] = [(token,), (token[0],)]
    if len(halves := [half for half in token.split("-") if half]) > 1:
        initials = tuple(half[0] for half in halves)
        ways += [tuple(halves), ("".join(halves),), initials, (halves[0], *initials[1:])]
    return ways


def _sole_holder(ids: set[str]) -> str | None:
    """The id by which one person with all these ids is known; None if there are none, or two of one scheme."""
    if len({precedence(id_)[0] for id_ in ids}) < len(ids):
        return None
    return min(ids, key=precedence, default=None)
