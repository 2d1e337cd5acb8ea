"""The nearest neighbours of sparse vectors by their dot product, in time that is linear in the number of entries.

An inverted index lists the holders of each feature. If it lists only the heaviest holders, a feature that a million
vectors share costs no more than one that a few hundred do. The search is exact where it lists all of them.
"""

import numpy as np
from scipy.sparse import csr_array

from commfind.algorithms.compiled import kernel, prefetch

_AHEAD = 48
"""The sum of a holder is loaded into the cache this many steps before it is needed."""
_ENTRIES_OF_A_LINE = 16

type _Arrays = tuple[np.ndarray, np.ndarray, np.ndarray]


def nearest(vectors: csr_array, own: np.ndarray, index: csr_array, count: int) -> csr_array:
    """For each vector, its dot product with the `count` nearest others. Entries must be positive.

    `index` has a row for each feature and a column for each of all vectors, and `own` says which column each of
    `vectors` is.
    """
    vectors, index, total = _typed(vectors), _typed(index), index.shape[1]
    room = _longest_row(vectors) * _longest_row(index) + _AHEAD
    scratch = np.zeros(total, np.float32), np.zeros(room, np.uint32), np.empty(room, np.float32)
    others, products = np.zeros((len(own), count), np.int32), np.zeros((len(own), count), np.float32)
    _search(_arrays(vectors), own.astype(np.int32), _arrays(index), scratch, others, products)
    found = products > 0
    starts = np.concatenate([[0], np.cumsum(found.sum(axis=1))])
    return _typed(csr_array((products[found], others[found], starts), shape=(len(own), total))).sorted_indices()


def heaviest(matrix: csr_array, count: int) -> csr_array:
    """The matrix with only the `count` largest entries of each row. Of equal ones, those stored first stay.

    No entry may be negative.
    """
    matrix = _typed(matrix)
    starts = np.concatenate([[0], np.cumsum(np.minimum(np.diff(matrix.indptr), count))])
    # The bits of floats that are not negative have the same order as their values.
    columns, bits = np.empty((2, starts[-1]), np.int32)
    _select((matrix.indptr, matrix.indices, matrix.data.view(np.int32)), count, columns, bits)
    return _typed(csr_array((bits.view(np.float32), columns, starts), shape=matrix.shape))


def _typed(matrix: csr_array) -> csr_array:
    """The kernels are compiled for these types alone."""
    small = matrix.astype(np.float32, copy=False)
    if small.nnz < 2**31:
        small.indptr, small.indices = (each.astype(np.int32, copy=False) for each in (small.indptr, small.indices))
    return small


def _arrays(matrix: csr_array) -> _Arrays:
    return matrix.indptr, matrix.indices, matrix.data


def _longest_row(matrix: csr_array) -> int:
    return int(np.diff(matrix.indptr).max(initial=0))


@kernel
def _search(
    vectors: _Arrays, own: np.ndarray, index: _Arrays, scratch: _Arrays, others: np.ndarray, products: np.ndarray
) -> None:
    """The time goes into waiting for memory, so each row first lists all that it will add, and can then look ahead."""
    sums, met, shares = scratch
    for row in range(len(own)):
        listed = _list_holders(vectors, row, index, met, shares)
        for place in range(listed):
            prefetch(sums, met[place + _AHEAD])
            sums[met[place]] += shares[place]
        sums[own[row]] = 0
        best, best_products, least = others[row], products[row], np.finfo(np.float32).tiny
        for other in met[:listed]:
            product, sums[other] = sums[other], 0
            if product >= least:
                _offer(best, best_products, other, product)
                least = max(least, best_products[0])


@kernel
def _list_holders(vectors: _Arrays, row: int, index: _Arrays, met: np.ndarray, shares: np.ndarray) -> int:
    """List the holders of each of the row's features, with the product of the two weights, and return how many."""
    starts, features, weights = vectors
    holder_starts, holders, holder_weights = index
    for feature in features[starts[row] : starts[row + 1]]:
        for held in range(holder_starts[feature], holder_starts[feature + 1], _ENTRIES_OF_A_LINE):
            prefetch(holders, held)
            prefetch(holder_weights, held)
    listed = 0
    for entry in range(starts[row], starts[row + 1]):
        first, stop, weight = holder_starts[features[entry]], holder_starts[features[entry] + 1], weights[entry]
        some, their_weights = holders[first:stop], holder_weights[first:stop]
        next_met, next_shares = met[listed:], shares[listed:]
        for place in range(len(some)):
            next_met[place], next_shares[place] = some[place], weight * their_weights[place]
        listed += len(some)
    return listed


@kernel
def _select(matrix: _Arrays, count: int, kept_columns: np.ndarray, kept_values: np.ndarray) -> None:
    starts, columns, values = matrix
    kept = 0
    for row in range(len(starts) - 1):
        own, own_columns = values[starts[row] : starts[row + 1]], columns[starts[row] : starts[row + 1]]
        least = _threshold(own, count) if len(own) > count else -1
        ties = count - _count_above(own, least)
        for place in range(len(own)):
            if own[place] > least or (own[place] == least and ties > 0):
                ties -= own[place] == least
                kept_columns[kept], kept_values[kept] = own_columns[place], own[place]
                kept += 1


@kernel
def _threshold(values: np.ndarray, count: int) -> int:
    """A number that at most `count` of the values exceed, and that at least `count` reach. It is found by halving."""
    too_low, high = -1, 2**31 - 1
    while high - too_low > 1:
        middle = (too_low + high) // 2
        above = _count_above(values, middle)
        if above == count:
            return middle
        too_low, high = (middle, high) if above > count else (too_low, middle)
    return high


@kernel
def _count_above(values: np.ndarray, bound: int) -> int:
    count = 0
    for place in range(len(values)):
        count += values[place] > np.int32(bound)
    return count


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
