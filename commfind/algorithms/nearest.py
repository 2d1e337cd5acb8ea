"""The nearest neighbours of sparse vectors by their dot product, in time that is linear in the number of entries.

An inverted index lists the holders of each feature. Only the heaviest holders are listed, so a feature that a million
vectors share costs no more than one that a few hundred do. The search is exact where no feature has more holders.
"""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy.sparse import csr_array

from commfind.algorithms.compiled import kernel

MOST_HOLDERS = 400
_ROWS_AT_ONCE = 2048


def nearest(
    vectors: csr_array, count: int, rows: slice = slice(None), threads: int = 1, most_holders: int = MOST_HOLDERS
) -> csr_array:
    """For each of these rows, its dot product with the `count` nearest other rows. Entries must be positive."""
    total = vectors.shape[0]
    vectors, index = _typed(vectors), heaviest(vectors.T.tocsr(), most_holders)
    wanted = np.arange(total)[rows]
    others, products = np.zeros((len(wanted), count), np.int32), np.zeros((len(wanted), count), np.float32)

    def search(thread: int) -> None:
        sums, met = np.zeros(total, np.float32), np.empty(total + 1, np.int32)
        for start in range(thread * _ROWS_AT_ONCE, len(wanted), threads * _ROWS_AT_ONCE):
            part = slice(start, start + _ROWS_AT_ONCE)
            _search(_arrays(vectors), _arrays(index), wanted[part], sums, met, others[part], products[part])

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(search, range(threads)))
    return _filled(others, products, total)


def heaviest(matrix: csr_array, count: int) -> csr_array:
    """The matrix with only the `count` largest entries of each row. Of equal ones, the earlier stay."""
    matrix = _typed(matrix)
    lengths = np.minimum(np.diff(matrix.indptr), count)
    starts = np.concatenate([[0], np.cumsum(lengths)])
    columns, values = np.empty(starts[-1], np.int32), np.empty(starts[-1], np.float32)
    _select(_arrays(matrix), starts, columns, values)
    return _typed(csr_array((values, columns, starts), shape=matrix.shape))


def _typed(matrix: csr_array) -> csr_array:
    """The kernels are compiled for these types alone."""
    small = matrix.astype(np.float32, copy=False)
    if small.nnz < 2**31:
        small.indptr, small.indices = (each.astype(np.int32, copy=False) for each in (small.indptr, small.indices))
    return small


type _Arrays = tuple[np.ndarray, np.ndarray, np.ndarray]


def _arrays(matrix: csr_array) -> _Arrays:
    return matrix.indptr, matrix.indices, matrix.data


def _filled(columns: np.ndarray, values: np.ndarray, width: int) -> csr_array:
    found = values > 0
    starts = np.concatenate([[0], np.cumsum(found.sum(axis=1))])
    matrix = _typed(csr_array((values[found], columns[found], starts), shape=(len(values), width)))
    matrix.sort_indices()
    return matrix


@kernel
def _search(
    vectors: _Arrays,
    index: _Arrays,
    rows: np.ndarray,
    sums: np.ndarray,
    met: np.ndarray,
    others: np.ndarray,
    products: np.ndarray,
) -> None:
    """`sums` is all zero between rows, and `products` at the start."""
    starts, features, weights = vectors
    holder_starts, holders, holder_weights = index
    for place, row in enumerate(rows):
        found = 0
        for entry in range(starts[row], starts[row + 1]):
            feature, weight = features[entry], weights[entry]
            for held in range(np.uint64(holder_starts[feature]), np.uint64(holder_starts[feature + 1])):
                other = np.uint32(holders[held])
                met[found] = other
                found += sums[other] == 0
                sums[other] += weight * holder_weights[held]
        sums[row] = 0
        best, best_products = others[place], products[place]
        for other in met[:found]:
            if sums[other] >= best_products[0]:
                _offer(best, best_products, other, sums[other])
            sums[other] = 0


@kernel
def _select(matrix: _Arrays, kept_starts: np.ndarray, kept_columns: np.ndarray, kept_values: np.ndarray) -> None:
    starts, columns, values = matrix
    for row in range(len(starts) - 1):
        start, first, room = starts[row], kept_starts[row], kept_starts[row + 1] - kept_starts[row]
        is_cut = starts[row + 1] - start > room
        for step in range(room):
            kept_columns[first + step] = columns[start + step]
            kept_values[first + step] = -1 if is_cut else values[start + step]
        if is_cut:
            best, best_values = kept_columns[first : first + room], kept_values[first : first + room]
            for entry in range(start, starts[row + 1]):
                _offer(best, best_values, columns[entry], values[entry])


@kernel
def _offer(items: np.ndarray, values: np.ndarray, item: int, value: float) -> None:
    """Put the item in place of the worst of a heap, if it is better. Of equal values, the lower item is better."""
    if value < values[0] or (value == values[0] and item > items[0]):
        return
    place = 0
    while 2 * place + 1 < len(items):
        child, other = 2 * place + 1, 2 * place + 2
        if other < len(items) and (
            values[other] < values[child] or (values[other] == values[child] and items[other] > items[child])
        ):
            child = other
        if value < values[child] or (value == values[child] and item > items[child]):
            break
        items[place], values[place], place = items[child], values[child], child
    items[place], values[place] = item, value
