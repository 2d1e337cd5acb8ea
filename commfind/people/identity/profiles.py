"""The clues of the bylines that are so far taken for one person, and how alike two such profiles are."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from commfind.people.identity.clues import Kind, Rarity, as_clues, distinct, kinds_of, ranges

KINDS = len(Kind) - 1
"""The kinds of clue that profiles hold, which are all but given names."""
_LOOKUPS = 4_000_000
"""How many clues are looked up at a time."""


@dataclass(frozen=True)
class Profiles:
    """A row for each person and a column for each clue of each block, which holds the clue's summed rarity."""

    weights: csr_array
    """Only the clues that several people have, since no other makes two of them alike."""
    kind: np.ndarray
    """The kind of each column."""
    unshared: np.ndarray
    """For each person and kind, the sum of squares of the weights that were left out."""
    cites: csr_array
    """Which person cites an article of which other person in the block."""

    @classmethod
    def of_bylines(
        cls, block: np.ndarray, article: np.ndarray, offsets: np.ndarray, clues: np.ndarray, rarity: Rarity
    ) -> Profiles:
        """One profile for each byline, whose clues are `clues[offsets[i]:offsets[i + 1]]`."""
        count, in_block = len(block), block.astype(np.int64) << 32
        keys, column = np.unique(np.repeat(in_block, np.diff(offsets)) | clues, return_inverse=True)
        clue = keys.astype(np.uint32)
        weights = csr_array((rarity.of(clue)[column], column, offsets), shape=(count, len(keys)))
        own = in_block | as_clues(Kind.REFERENCE, article)
        place = np.searchsorted(keys, own)
        cited = np.flatnonzero(np.r_[keys, -1][place] == own)
        wrote = csr_array((np.ones(len(cited)), (place[cited], cited)), shape=(len(keys), count))
        return cls(weights, kinds_of(clue), np.zeros((count, KINDS)), weights @ wrote)._pruned()

    def merged(self, person: np.ndarray) -> Profiles:
        """The profiles after row i has become part of `person[i]`."""
        parts = csr_array((np.ones(len(person)), (person, np.arange(len(person)))))
        return Profiles(parts @ self.weights, self.kind, parts @ self.unshared, parts @ self.cites @ parts.T)._pruned()

    def lengths(self) -> np.ndarray:
        """The length of each person's vector of each kind, which is 0 where they have no such clue."""
        return np.sqrt(self.unshared + self._squares(np.ones(self.weights.nnz, bool)))

    def products(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        """The dot products of these pairs of people, for each kind. A pair costs as much as its shorter profile."""
        size = np.diff(self.weights.indptr)
        short, long = np.where(size[one] <= size[other], [one, other], [other, one])
        found = np.zeros((len(one), KINDS))
        for batch in np.split(np.arange(len(one)), np.flatnonzero(np.diff(np.cumsum(size[short]) // _LOOKUPS)) + 1):
            pair, entry = ranges(self.weights.indptr[short[batch]], size[short[batch]])
            if len(pair):
                column = self.weights.indices[entry]
                product = self.weights.data[entry] * self.weights[long[batch][pair], column]
                sums = np.bincount(pair * KINDS + self.kind[column], product, len(batch) * KINDS)
                found[batch] = sums.reshape(-1, KINDS)
        return found

    def neighbours(self, among: np.ndarray, reach: int) -> np.ndarray:
        """Pairs, as `one << 32 | other`, of each of these people with the next few who share a clue, words aside."""
        row = self._rows()
        kept = among[row] & (self.kind[self.weights.indices] != Kind.WORD)
        holders = np.sort(self.weights.indices[kept].astype(np.int64) << 32 | row[kept])
        column, holder = holders >> 32, holders & 0xFFFFFFFF
        steps = range(1, reach + 1)
        return distinct(np.concatenate([(holder[:-n] << 32 | holder[n:])[column[:-n] == column[n:]] for n in steps]))

    def citing_pairs(self) -> np.ndarray:
        """Pairs, as `one << 32 | other` with the lower number first, of whom one cites the other."""
        citing, cited = (side.astype(np.int64) for side in self.cites.nonzero())
        return distinct((np.minimum(citing, cited) << 32 | np.maximum(citing, cited))[citing != cited])

    def _rows(self) -> np.ndarray:
        return np.repeat(np.arange(self.weights.shape[0]), np.diff(self.weights.indptr))

    def _squares(self, chosen: np.ndarray) -> np.ndarray:
        cell = self._rows()[chosen] * KINDS + self.kind[self.weights.indices[chosen]]
        return np.bincount(cell, self.weights.data[chosen] ** 2, self.unshared.size).reshape(-1, KINDS)

    def _pruned(self) -> Profiles:
        self.weights.sort_indices()
        is_shared = np.bincount(self.weights.indices, minlength=len(self.kind)) > 1
        kept = is_shared[self.weights.indices]
        columns = (np.cumsum(is_shared) - 1)[self.weights.indices[kept]]
        offsets = np.r_[0, np.cumsum(kept)][self.weights.indptr]
        weights = csr_array((self.weights.data[kept], columns, offsets), (len(self.unshared), int(is_shared.sum())))
        return Profiles(weights, self.kind[is_shared], self.unshared + self._squares(~kept), self.cites)
