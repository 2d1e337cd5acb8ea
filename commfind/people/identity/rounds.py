"""Merging the people of many name blocks, round by round.

Each round scores pairs of people and merges the likeliest, so that sure merges come first and later ones are judged on
whole careers. Many blocks go through the rounds together, and none has any effect on another.
"""

from dataclasses import dataclass

import numpy as np

from commfind.algorithms.namesakes import merge_in_order
from commfind.people.identity.clues import Kind
from commfind.people.identity.name_sets import CONTRADICTION, NameSets
from commfind.people.identity.odds import Pairs, log_odds
from commfind.people.identity.profiles import Profiles
from commfind.people.identity.schemes import SCHEMES

_THRESHOLDS = np.array([4.0, 3.0, 2.0, 1.0, 0.5, *[0.0] * 25, np.inf])
"""The log odds that a merge needs in each round. Most blocks are settled long before the last."""
_DOUBT = 1.5
"""A decision is doubtful if its log odds are nearer to 0 than this, which is a chance between 18% and 82%."""
_SCHEME_BITS = len(SCHEMES) + 1


@dataclass(frozen=True)
class People:
    """The people who are still being compared, in order of block and name. Each field has an entry for each."""

    row: np.ndarray
    """Their first byline."""
    block: np.ndarray
    initial: np.ndarray
    names: np.ndarray
    """The number of their set of spellings."""
    schemes: np.ndarray
    """A bit for each scheme of which they have an id."""
    bylines: np.ndarray
    first_year: np.ndarray
    last_year: np.ndarray
    profiles: Profiles

    def regrouped(self, person: np.ndarray, names: np.ndarray) -> People:
        """The people after number i has become part of `person[i]`, or has been left out where that is -1."""
        kept = np.flatnonzero(person >= 0)
        order = kept[np.argsort(person[kept], kind="stable")]
        starts = np.flatnonzero(np.diff(person[order], prepend=-1))
        first = order[starts]
        return People(
            row=self.row[first],
            block=self.block[first],
            initial=self.initial[first],
            names=names[first],
            schemes=np.bitwise_or.reduceat(self.schemes[order], starts),
            bylines=np.add.reduceat(self.bylines[order], starts),
            first_year=np.fmin.reduceat(self.first_year[order], starts),
            last_year=np.fmax.reduceat(self.last_year[order], starts),
            profiles=self.profiles.regrouped(person),
        )


class Rounds:
    """What is decided about each byline. The bylines start as `people`, of whom `first_rows` names each one's."""

    def __init__(self, people: People, first_rows: np.ndarray, name_sets: NameSets, bearers: np.ndarray) -> None:
        """`bearers` is how many people to assume at least in each block."""
        self._name_sets, self._bearers = name_sets, bearers
        self.person = first_rows
        """The first row of each byline's person."""
        self.part, self.part_odds = np.zeros(len(first_rows), np.int64), np.full(len(first_rows), np.nan)
        """The first row of those that joined their person in one doubtful merge, and the odds of that merge."""
        self.rival, self.rival_odds = np.zeros(len(first_rows), np.int64), np.full(len(first_rows), np.nan)
        """At a person's first row, a row of the likeliest other who may be they, and the odds of that."""
        self._run(people)

    def _run(self, people: People) -> None:
        turn = np.zeros(len(self._bearers), int)
        while True:
            pairs = self._pairs(people)
            # Rounding keeps the order the same on every processor.
            odds, block = log_odds(pairs).round(6), people.block[pairs.one]
            best = np.full(len(turn), -np.inf)
            np.maximum.at(best, block, odds)
            # A block passes over the rounds in which nothing would change, and is settled when no round is left.
            last = len(_THRESHOLDS) - 1
            turn = np.clip(np.searchsorted(-_THRESHOLDS[:last], -best, side="right"), np.minimum(turn, last), last)
            is_open = turn < last
            self._note_rivals(people, pairs, odds, ~is_open[block] & (odds > -_DOUBT))
            if not is_open.any():
                return
            leader, names = self._merge(people, pairs, odds, odds > _THRESHOLDS[turn][block])
            first = np.full(len(leader), len(leader))
            np.minimum.at(first, leader, np.arange(len(leader)))
            moved = np.arange(len(self.person))
            moved[people.row] = people.row[first[leader]]
            self.person = moved[self.person]
            stays = is_open[people.block]
            number = np.cumsum(stays & (first[leader] == np.arange(len(leader)))) - 1
            people = people.regrouped(np.where(stays, number[first[leader]], -1), names[leader])
            turn += 1

    def _pairs(self, people: People) -> Pairs:
        """The candidates who may be one person, with all that is known of them."""
        profiles, block = people.profiles, people.block
        both, cites = profiles.candidates(block, self._name_sets.letters(people.names))
        names = self._name_sets.compare(*people.names[both])
        agree = names[0] != CONTRADICTION
        rivals = np.bincount(both.compress(agree, axis=1).ravel(), minlength=len(block))
        # The holders of two ids of one scheme are two people, and so are two authors of one article.
        kept = np.flatnonzero(agree & (people.schemes[both[0]] & people.schemes[both[1]] == 0))
        products = profiles.products(*both.take(kept, axis=1))
        apart = products[Kind.ARTICLE] > 0
        kept, products = kept[~apart], products[: Kind.ARTICLE].compress(~apart, axis=1)
        both, names = both.take(kept, axis=1), names.take(kept, axis=1)
        one, other = both

        initial = np.cumsum(np.diff(block << 32 | people.initial, prepend=-1) != 0)
        bearers = np.maximum(np.bincount(block)[block] - np.bincount(initial)[initial], self._bearers[block])
        lengths = profiles.lengths[: Kind.ARTICLE]
        scale = lengths.take(one, axis=1) * lengths.take(other, axis=1)
        return Pairs(
            one=one,
            other=other,
            fit=names[0],
            shared_words=names[1],
            shared_initials=names[2],
            name_rarity=names[3],
            bearers=bearers[one],
            rivals=rivals[both],
            bylines=people.bylines[both],
            cosines=np.divide(products, scale, out=products, where=products > 0),
            comparable=scale > 0,
            cites=cites[kept],
            years_apart=np.fmax(people.first_year[both].max(axis=0) - people.last_year[both].min(axis=0), 0),
            has_id=people.schemes[both].any(axis=0),
        )

    def _merge(
        self, people: People, pairs: Pairs, odds: np.ndarray, chosen: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Merge the chosen pairs, from the likeliest down. It returns each person's leader, and the leaders' names.

        Where a merge of this round may have changed what is known of a pair, it is judged again in the next.
        """
        one, other, odds = _likeliest(pairs, odds, chosen)
        # The side that moves is that without an id, or else that with fewer bylines.
        weight = (people.schemes > 0).astype(np.int64) << 32 | people.bylines
        stays, moves = np.where(weight[one] >= weight[other], [one, other], [other, one])
        union = self._name_sets.union(people.names[one], people.names[other])
        limits = people.profiles.article_bits(63 - _SCHEME_BITS) << _SCHEME_BITS | people.schemes
        leader, names, is_merged = np.full(len(weight), -1), people.names.copy(), np.zeros(len(one), bool)
        merge_in_order(stays, moves, union, odds < _DOUBT, people.names, limits, leader, names, is_merged)

        doubtful = np.flatnonzero(is_merged & (odds < _DOUBT))
        of_part = np.full(len(self.person), np.nan)
        of_part[people.row[moves[doubtful]]] = odds[doubtful]
        rows = np.flatnonzero(~np.isnan(of_part)[self.person])
        self.part[rows], self.part_odds[rows] = self.person[rows], of_part[self.person[rows]]
        return np.where(leader < 0, np.arange(len(leader)), leader), names

    def _note_rivals(self, people: People, pairs: Pairs, odds: np.ndarray, chosen: np.ndarray) -> None:
        one, other, odds = _likeliest(pairs, odds, chosen)
        ends = people.row[np.column_stack([one, other])]
        rows, likeliest = np.unique(ends, return_index=True)
        self.rival[rows], self.rival_odds[rows] = ends.ravel()[likeliest ^ 1], odds[likeliest // 2]


def _likeliest(pairs: Pairs, odds: np.ndarray, chosen: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The two sides and the odds of the chosen pairs, from the likeliest down."""
    places = np.flatnonzero(chosen)
    # Sorting whole numbers that end in their place is several times quicker than a stable `argsort`.
    order = np.sort(np.rint(odds[places] * -1e6).astype(np.int64) << 32 | places) & 0xFFFFFFFF
    return pairs.one[order], pairs.other[order], odds[order]
