"""How close some queries are to each document, and from that, to each person who wrote documents."""

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

DIMENSIONS = 200
WEIGHTS = {"words": 1.0, "references": 3.0, "themes": 1.0}
"""Two works share far fewer references than words, so the cosine of their references counts more."""
BREADTH = 0.7
"""A person's summed closeness is divided by this power of their output: 1 would give the mean, and 0 the sum."""
_SPARE_DIMENSIONS, _POWER_ITERATIONS = 20, 2


class Space:
    """Documents and queries as vectors of words, of references, and of the themes that the documents have in common.

    The themes are the leading singular vectors. They bring together works on one subject that share few words.
    """

    def __init__(self, words: csr_array, references: csr_array, documents: int) -> None:
        """Both matrices hold counts. Their first rows are the `documents`, and the others are queries."""
        self._documents = documents
        self._words, self._references = (_weighted(counts, documents) for counts in (words, references))
        both = sparse.hstack([self._words, self._references], format="csr")
        both = both[:, np.bincount(both[:documents].indices, minlength=both.shape[1]) > 1]
        themes = both @ _leading_directions(both[:documents])
        # What all documents have in common says nothing about any, but a row without features must stay at zero.
        common = themes[:documents].sum(axis=0) / max(documents, 1)
        self._themes = _unit_rows((themes - common) * (np.diff(both.indptr) > 0)[:, None])

    def closeness(self, queries: slice, documents: np.ndarray) -> np.ndarray:
        """A number from 0 to 1 for each of these queries and documents."""
        rows = slice(self._documents + queries.start, self._documents + queries.stop)
        total = WEIGHTS["themes"] * np.maximum(self._themes[rows] @ self._themes[documents].T, 0)
        for name, vectors in (("words", self._words), ("references", self._references)):
            total += WEIGHTS[name] * (vectors[rows] @ vectors[documents].T).toarray()
        return total / sum(WEIGHTS.values())


def person_scores(closeness: np.ndarray, wrote: csr_array, output: np.ndarray) -> np.ndarray:
    """A score for each query and person. `wrote` has each person's part in each document, and `output` their total."""
    return (wrote @ closeness.T).T / output**BREADTH


def _weighted(counts: csr_array, documents: int) -> csr_array:
    """TF-IDF with rows of length 1. A feature that no document has gets no weight."""
    holders = np.bincount(counts[:documents].indices, minlength=counts.shape[1])
    rarity = np.log((documents + 1) / np.maximum(holders, 1)) * (holders > 0)
    weights = csr_array(
        ((1 + np.log(counts.data)) * rarity[counts.indices], counts.indices, counts.indptr), counts.shape
    )
    lengths = np.sqrt((weights * weights).sum(axis=1))
    return (sparse.diags_array(1 / np.maximum(lengths, 1e-12)) @ weights).astype(np.float32).tocsr()


def _leading_directions(matrix: csr_array) -> np.ndarray:
    """The leading right singular vectors, by the randomised method of Halko, Martinsson and Tropp (2011)."""
    wanted = min(DIMENSIONS, min(matrix.shape) // 20)
    if not wanted:
        return np.zeros((matrix.shape[1], 0), np.float32)
    basis = np.random.default_rng(0).standard_normal((matrix.shape[0], wanted + _SPARE_DIMENSIONS), np.float32)
    for _ in range(_POWER_ITERATIONS + 1):
        basis = np.linalg.qr(matrix @ (matrix.T @ basis)).Q
    projected = matrix.T @ basis
    values, vectors = np.linalg.eigh(projected.T @ projected)
    leading = np.flatnonzero(values > values[-1] * 1e-5)[-wanted:]
    return projected @ (vectors[:, leading] / np.sqrt(values[leading]))


def _unit_rows(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)
