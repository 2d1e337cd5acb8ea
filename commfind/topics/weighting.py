"""How much each term and each reference says about a record's subject. Both are called features here."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.sparse import csr_array

from commfind.algorithms.scaling import scaled, shares
from commfind.topics.features import unpack_features

HALF_SURE = {"citations": 2, "references": 5, "text": 35}
"""A record with this many citations, references or terms gives out half of the weight of that basis."""
COMMON_SHARE, COMMON_HOLDERS = 0.1, 100
"""A feature says nothing if more than this share of the records have it, and more than this number."""
_TEACHERS_AT_ONCE = 5000


@dataclass(frozen=True)
class Weighting:
    """The features of one basis that tell anything. Their order is that of the columns of every matrix here."""

    features: pd.Index
    weights: np.ndarray

    @staticmethod
    def by_rarity(features: np.ndarray, holders: np.ndarray, records: int) -> Weighting:
        """Each feature weighs its inverse document frequency."""
        return Weighting(pd.Index(features), np.log((records + 1) / holders).astype(np.float32))

    def weighted(self, packed: pa.ChunkedArray) -> csr_array:
        """For the packed features of some records: each one's weight, raised by how often the record uses it."""
        uses = self._uses(packed)
        uses.data = (1 + np.log(uses.data, dtype=np.float32)) * self.weights[uses.indices]
        return uses

    def taught(self, chance: np.ndarray, packed: pa.ChunkedArray, neighbours: csr_array) -> Weighting:
        """The same terms, weighted by how well they mark a subject. `chance` is the share of all records with each.

        `packed` has the terms of some records, and `neighbours` says how near those are by their references. A term's
        worth is the logarithm of how much more often than by chance neighbours share it. Where references tell nothing,
        that comes to half its inverse document frequency.
        """
        present = self._uses(packed)
        present.data = np.ones(present.nnz, np.float32)
        neighbours = shares(scaled(neighbours, columns=np.diff(present.indptr) > 0))
        teachers = np.flatnonzero(np.diff(neighbours.indptr))
        # One imagined teacher for each term keeps a rare term's worth near that of its rarity.
        shared, asked = np.sqrt(chance), np.ones(len(chance))
        for start in range(0, len(teachers), _TEACHERS_AT_ONCE):
            some = teachers[start : start + _TEACHERS_AT_ONCE]
            own = present[some]
            shared += own.multiply(neighbours[some] @ present).sum(axis=0)
            asked += own.sum(axis=0)
        return replace(self, weights=np.maximum(np.log(shared / asked / chance), self.weights / 20).astype(np.float32))

    def _uses(self, packed: pa.ChunkedArray) -> csr_array:
        starts, features, counts = unpack_features(packed, self.features.dtype)
        columns = self.features.get_indexer(features)
        known = np.flatnonzero(columns >= 0)
        entries = counts[known], columns[known].astype(np.int32), np.searchsorted(known, starts).astype(np.int32)
        return csr_array(entries, shape=(len(packed), len(self.features)))


def is_telling(holders: np.ndarray, records: int) -> np.ndarray:
    """Whether a feature that so many records have relates any of them, and not far too many."""
    return (holders > 1) & (holders <= max(COMMON_SHARE * records, COMMON_HOLDERS))


def sureness(basis: str, evidence: csr_array) -> np.ndarray:
    """From 0 to 1. A bare title or two references should not shape the topics as much as a full record does."""
    counts = np.diff(evidence.indptr)
    return counts / (counts + HALF_SURE[basis])
