"""The odds that two groups of bylines are one person's.

The log odds are a sum of terms. Their weights were fitted by logistic regression to bylines with hidden ORCIDs, in life
science and archaeology together, with names whole and cut to initials, and with some kinds of clue withheld. The
weights of an e-mail address and of a gap in years were set by judgement.
"""

from dataclasses import dataclass

import numpy as np

from commfind.people.identity.clues import Kind
from commfind.people.name_fit import Fit


@dataclass(frozen=True)
class Pairs:
    """What is known of pairs of people whose names agree. Each field has an entry for each pair."""

    one: np.ndarray
    other: np.ndarray
    fit: np.ndarray
    shared_words: np.ndarray
    """How many given names both write out."""
    shared_initials: np.ndarray
    name_rarity: np.ndarray
    """The summed rarity of those given names."""
    bearers: np.ndarray
    """How many people have the surname with another first initial, which tells how common it is."""
    rivals: np.ndarray
    """For each of the two, how many people their name agrees with."""
    bylines: np.ndarray
    """For each of the two, their number of bylines."""
    cosines: np.ndarray
    """By `Kind`, the similarity of their clues."""
    comparable: np.ndarray
    """By `Kind`, whether both have such clues."""
    cites: np.ndarray
    """Whether either cites the other."""
    years_apart: np.ndarray
    """The years from the end of one career to the start of the other; not positive if they overlap."""
    has_id: np.ndarray
    """Whether either has an id."""


@dataclass(frozen=True)
class _Clue:
    """A kind of clue adds `weight * log(1 + cosine / scale) - cost`, where both people have clues of that kind."""

    weight: float
    scale: float
    cost: float
    in_common: float
    """Above this cosine, the two have something in common."""


_CLUES = {
    Kind.COAUTHOR: _Clue(weight=1.1, scale=0.03, cost=1.2, in_common=0.02),
    Kind.AFFILIATION: _Clue(weight=4.5, scale=0.3, cost=3.5, in_common=0.35),
    Kind.EMAIL: _Clue(weight=1.0, scale=0.001, cost=0.0, in_common=0.0),
    Kind.REFERENCE: _Clue(weight=1.5, scale=0.005, cost=0.0, in_common=0.0),
    Kind.WORD: _Clue(weight=1.3, scale=0.02, cost=1.0, in_common=0.06),
}
_JUST_ABOVE_EVEN, _BELOW_EVEN = 0.4, -0.5


def log_odds(pairs: Pairs) -> np.ndarray:
    """The log odds of each pair, which are positive where one person is likelier than two."""
    return np.minimum(_of_names(pairs) + _of_clues(pairs), _ceiling(pairs))


def _of_names(pairs: Pairs) -> np.ndarray:
    return (
        5.8
        - 0.5 * (pairs.fit == Fit.MIDDLE_NAME)
        - 2.5 * (pairs.fit == Fit.LOOSE)
        + 0.9 * (pairs.shared_words > 0)
        + 2.2 * np.clip(pairs.shared_words + pairs.shared_initials - 1, 0, 2)
        + 0.3 * np.minimum(pairs.name_rarity, 10)
        - np.log1p(pairs.bearers)
        # A name that fits many people says little for any one of them.
        - 0.75 * np.log(pairs.rivals.max(axis=0) / pairs.rivals.min(axis=0))
    )


def _of_clues(pairs: Pairs) -> np.ndarray:
    found = 2.2 * pairs.cites - np.maximum(pairs.years_apart - 10, 0) / 10
    for kind, clue in _CLUES.items():
        found += clue.weight * np.log1p(pairs.cosines[kind] / clue.scale) - clue.cost * pairs.comparable[kind]
    # Two long careers share more by chance than two single bylines do.
    return found - 0.9 * np.log(pairs.bylines.prod(axis=0)) * pairs.comparable.mean(axis=0)


def _ceiling(pairs: Pairs) -> np.ndarray:
    """The highest odds that a pair can have, for the cases where the sum of terms is too trusting."""
    shares = {kind: pairs.cosines[kind] > clue.in_common for kind, clue in _CLUES.items()}
    in_common = pairs.cites | np.any(list(shares.values()), axis=0)
    written_out = (pairs.shared_words > 0) & (pairs.fit <= Fit.MIDDLE_NAME)
    # In a corpus that spans fields, the one full name that fits an initial is often a stranger's. With nothing in
    # common, only the very same initials merge, and only without an id and after all surer merges.
    same_initials = (pairs.fit == Fit.SAME) & ~pairs.has_id
    # Rival laboratories share references and words, so these cannot join a common name that many teams have.
    separate_teams = (
        (pairs.shared_words == 0)
        & (pairs.bearers >= 30)
        & (pairs.rivals.min(axis=0) >= 3)
        & (pairs.bylines.min(axis=0) >= 2)
        & pairs.comparable[Kind.COAUTHOR]
        & ~(shares[Kind.COAUTHOR] | shares[Kind.AFFILIATION] | shares[Kind.EMAIL])
    )
    cases = [separate_teams, in_common | written_out, same_initials]
    return np.select(cases, [_BELOW_EVEN, np.inf, _JUST_ABOVE_EVEN], default=_BELOW_EVEN)
