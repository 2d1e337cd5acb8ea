"""The clues of the bylines that are so far taken for one person, and how alike two such profiles are."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from commfind.algorithms import namesakes
from commfind.people.identity.clues import Kind, Rarity, as_clues, distinct, kinds_of

_KINDS = Kind.ARTICLE + 1
_NAME_REACH, _CLUE_REACH = 20, 2
"""A person is compared with this many others in order of name, and with this many who share each of their clues."""


@dataclass(frozen=True)
class Profiles:
    """A row for each person and a column for each clue of each block, which holds the clue's summed rarity."""

    weights: csr_array
    """Only the clues that several people have, since no other makes two of them alike."""
    clue: np.ndarray
    """The clue of each column."""
    unshared: np.ndarray
    """For each person and kind, the sum of squares of the weights that were left out."""
    lengths: np.ndarray
    """For each kind and person, the length of their vector, which is 0 where they have no such clue."""
    cites: np.ndarray
    """The pairs of people of whom one cites the other, in order, as `later << 32 | earlier`."""

    @classmethod
    def of_bylines(cls, block: np.ndarray, offsets: np.ndarray, clues: np.ndarray, rarity: Rarity) -> Profiles:
        """One profile for each byline, whose clues are `clues[offsets[i]:offsets[i + 1]]`. The first is its article."""
        bounds = np.r_[np.flatnonzero(np.diff(block, prepend=-1)), len(block)]
        table = np.full(4 * np.diff(offsets[bounds]).max(), -1, np.int32)
        columns, clue = np.empty(len(clues), np.int32), np.empty_like(clues)
        clue = clue[: namesakes.number_clues(bounds, offsets, clues, table, columns, clue)]
        weights = csr_array((rarity.of(clue)[columns], columns, offsets.astype(np.int32)), (len(block), len(clue)))
        return _pruned(weights, clue, np.zeros((len(block), _KINDS)), _citing_pairs(block, offsets, clues))

    def regrouped(self, person: np.ndarray) -> Profiles:
        """The profiles after row i has become part of `person[i]`, or has been left out where that is -1."""
        kept = np.flatnonzero(person >= 0).astype(np.int32)
        parts = csr_array((np.ones(len(kept)), (person[kept].astype(np.int32), kept)), (person.max() + 1, len(person)))
        cites = _pairs(person[self.cites >> 32], person[self.cites & 0xFFFFFFFF])
        return _pruned(parts @ self.weights, self.clue, parts @ self.unshared, cites)

    def candidates(self, block: np.ndarray, letters: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Two rows with the pairs worth comparing, and whether one of each pair cites the other.

        Those are all the pairs of a small block, and a bounded number for each person in a large one. Two people who
        have no bit of `letters` in common are no pair.
        """
        is_large = np.bincount(block)[block] > _NAME_REACH + 1
        offsets, columns = self._entries((kinds_of(self.clue) < Kind.WORD), is_large)
        found = np.empty((_NAME_REACH * len(block) + _CLUE_REACH * len(columns), 2), np.int64)
        holders, seen = np.full((len(self.clue), _CLUE_REACH), -1), np.full(len(block), -1)
        found = found[: namesakes.find_candidates(block, letters, _NAME_REACH, offsets, columns, holders, seen, found)]
        pairs = found[:, 1] << 32 | found[:, 0]
        is_new = np.r_[-1, self.cites][np.searchsorted(self.cites, pairs, side="right")] != pairs
        pairs = np.r_[self.cites, pairs[is_new]]
        return np.array([pairs & 0xFFFFFFFF, pairs >> 32]), np.arange(len(pairs)) < len(self.cites)

    def products(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        """For each kind, the dot products of these pairs of people. A pair costs as much as its shorter profile."""
        weights, size = self.weights, np.diff(self.weights.indptr)
        short, long = np.where(size[one] <= size[other], [one, other], [other, one])
        found, scratch = np.zeros((_KINDS, len(one))), (np.full(len(size), -1), np.empty(len(one), np.int64))
        dense = np.zeros(len(self.clue))
        namesakes.multiply(
            weights.indptr, weights.indices, weights.data, self.clue, short, long, *scratch, dense, found
        )
        return found

    def article_bits(self, bits: int) -> np.ndarray:
        """For each person, a number of this many bits. Two authors of one article have a bit in common."""
        found = np.zeros(len(self.unshared), np.int64)
        offsets, columns = self._entries(kinds_of(self.clue) == Kind.ARTICLE, self.lengths[Kind.ARTICLE] > 0)
        holder = np.repeat(np.arange(len(found)), np.diff(offsets))
        np.bitwise_or.at(found, holder, 1 << self.clue[columns].astype(np.int64) % bits)
        return found

    def _entries(self, columns: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The offsets and columns of the entries that are in these columns and rows."""
        indices, indptr = self.weights.indices, self.weights.indptr
        kept = np.flatnonzero(columns.take(indices) & np.repeat(rows, np.diff(indptr)))
        return np.searchsorted(kept, indptr), indices[kept]


def _pruned(weights: csr_array, clue: np.ndarray, unshared: np.ndarray, cites: np.ndarray) -> Profiles:
    offsets, columns, values = weights.indptr, weights.indices, weights.data
    kept = np.flatnonzero(np.bincount(columns, minlength=len(clue)) > 1)
    renumbered, shared = np.full(len(clue), -1, np.int32), np.zeros_like(unshared)
    renumbered[kept] = np.arange(len(kept))
    count = namesakes.drop_unshared(offsets, columns, values, clue, renumbered, unshared, shared)
    weights = csr_array((values[:count], columns[:count], offsets), (len(unshared), len(kept)))
    return Profiles(weights, clue[kept], unshared, np.sqrt(unshared + shared).T.copy(), cites)


def _citing_pairs(block: np.ndarray, offsets: np.ndarray, clues: np.ndarray) -> np.ndarray:
    references = np.flatnonzero(kinds_of(clues) == Kind.REFERENCE)
    citing = np.repeat(np.arange(len(block)), np.diff(np.searchsorted(references, offsets)))
    own = pd.DataFrame({"work": block << 32 | as_clues(Kind.REFERENCE, clues[offsets[:-1]])}).reset_index()
    found = pd.DataFrame({"work": block[citing] << 32 | clues[references], "citing": citing}).merge(own, on="work")
    return _pairs(found["citing"].to_numpy(), found["index"].to_numpy())


def _pairs(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    earlier, later = np.minimum(one, other), np.maximum(one, other)
    return distinct((later << 32 | earlier)[(earlier >= 0) & (earlier != later)])
