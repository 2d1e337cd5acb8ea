"""Scaling the rows and columns of sparse matrices. Results are in single precision, and store no zeros."""

import numpy as np
from scipy.sparse import csr_array


def scaled(matrix: csr_array, rows: np.ndarray | None = None, columns: np.ndarray | None = None) -> csr_array:
    """A copy with each entry multiplied by the factors of its row and of its column."""
    result = matrix.astype(np.float32)
    if rows is not None:
        result.data *= np.repeat(rows.astype(np.float32), np.diff(result.indptr))
    if columns is not None:
        result.data *= columns.astype(np.float32)[result.indices]
    result.eliminate_zeros()
    return result


def shares(matrix: csr_array) -> csr_array:
    """Each row that has entries sums to 1."""
    return scaled(matrix, rows=_inverse(matrix.sum(axis=1)))


def unit_rows(matrix: csr_array) -> csr_array:
    """Each row that has entries has length 1, so that the dot product of two is their cosine."""
    return scaled(matrix, rows=_inverse(np.sqrt(matrix.power(2).sum(axis=1))))


def _inverse(values: np.ndarray) -> np.ndarray:
    return 1 / np.where(values > 0, values, 1)
