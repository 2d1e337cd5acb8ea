"""The inner loops of telling namesakes apart.

A profile is a row of a sparse matrix, given by `offsets`, `columns` and `weights`. Each block of rows has columns of
its own, so the work on one block stays in the cache. A clue's kind is its bits from `HASH_BITS` up.
"""

import numpy as np

from commfind.algorithms.compiled import kernel

HASH_BITS = 29
_SPREAD = 0x9E3779B1


@kernel
def number_clues(
    bounds: np.ndarray, offsets: np.ndarray, clues: np.ndarray, table: np.ndarray, columns: np.ndarray, of: np.ndarray
) -> int:
    """Give each distinct clue of each block a column, note the clue `of` each column, and return how many there are.

    Block i has the rows from `bounds[i]` up to `bounds[i + 1]`. `table` holds -1, four times for each of its clues.
    """
    count = 0
    for block in range(len(bounds) - 1):
        start, end, first, size = offsets[bounds[block]], offsets[bounds[block + 1]], count, 2
        while size < 2 * (end - start):
            size *= 2
        for entry in range(start, end):
            slot = (np.int64(clues[entry]) * _SPREAD >> 20) & (size - 1)
            # A column below `first` belongs to an earlier block, and so its slot is free.
            while table[slot] >= first and of[table[slot]] != clues[entry]:
                slot = (slot + 1) & (size - 1)
            if table[slot] < first:
                table[slot], of[count] = count, clues[entry]
                count += 1
            columns[entry] = table[slot]
    return count


@kernel
def drop_unshared(
    offsets: np.ndarray,
    columns: np.ndarray,
    weights: np.ndarray,
    clues: np.ndarray,
    renumbered: np.ndarray,
    unshared: np.ndarray,
    shared: np.ndarray,
) -> int:
    """Keep, in place, the columns that are `renumbered` to 0 or more, and return the number of entries that are left.

    The squares of the weights are added to `shared` or `unshared`, by row and kind.
    """
    kept = start = 0
    for row in range(len(offsets) - 1):
        for entry in range(start, offsets[row + 1]):
            column, weight = columns[entry], weights[entry]
            if renumbered[column] < 0:
                unshared[row, clues[column] >> HASH_BITS] += weight * weight
            else:
                shared[row, clues[column] >> HASH_BITS] += weight * weight
                columns[kept], weights[kept] = renumbered[column], weight
                kept += 1
        start, offsets[row + 1] = offsets[row + 1], kept
    return kept


@kernel
def find_candidates(
    block: np.ndarray,
    letters: np.ndarray,
    reach: int,
    offsets: np.ndarray,
    columns: np.ndarray,
    holders: np.ndarray,
    seen: np.ndarray,
    found: np.ndarray,
) -> int:
    """Pair each row with the `reach` rows before it in its block, and with the last `holders` of each of its columns.

    Only rows with a bit of `letters` in common are paired. `holders` and `seen` hold -1. It returns how many pairs.
    """
    count, kept = 0, holders.shape[1]
    for row in range(len(block)):
        for other in range(max(row - reach, 0), row):
            if block[other] == block[row] and letters[other] & letters[row]:
                found[count, 0], found[count, 1], seen[other] = other, row, row
                count += 1
        for entry in range(offsets[row], offsets[row + 1]):
            later = row
            for place in range(kept):
                other = holders[columns[entry], place]
                holders[columns[entry], place], later = later, other
                if other >= 0 and seen[other] != row and letters[other] & letters[row]:
                    found[count, 0], found[count, 1], seen[other] = other, row, row
                    count += 1
    return count


@kernel
def multiply(
    offsets: np.ndarray,
    columns: np.ndarray,
    weights: np.ndarray,
    clues: np.ndarray,
    short: np.ndarray,
    long: np.ndarray,
    latest: np.ndarray,
    earlier: np.ndarray,
    dense: np.ndarray,
    products: np.ndarray,
) -> None:
    """Add up the `products` of pairs of rows, by kind and pair. Each long row is spread out in `dense` only once.

    `latest` holds -1 for each row, and `dense` 0 for each column.
    """
    for pair in range(len(long)):
        earlier[pair], latest[long[pair]] = latest[long[pair]], pair
    for row in range(len(latest)):
        pair = latest[row]
        if pair < 0:
            continue
        for entry in range(offsets[row], offsets[row + 1]):
            dense[columns[entry]] = weights[entry]
        while pair >= 0:
            for entry in range(offsets[short[pair]], offsets[short[pair] + 1]):
                if dense[columns[entry]]:
                    products[clues[columns[entry]] >> HASH_BITS, pair] += weights[entry] * dense[columns[entry]]
            pair = earlier[pair]
        for entry in range(offsets[row], offsets[row + 1]):
            dense[columns[entry]] = 0


@kernel
def merge_in_order(
    stays: np.ndarray,
    moves: np.ndarray,
    union: np.ndarray,
    is_doubtful: np.ndarray,
    names: np.ndarray,
    limits: np.ndarray,
    leader: np.ndarray,
    new_names: np.ndarray,
    is_merged: np.ndarray,
) -> None:
    """Merge the pairs of people, one after another, that what happened before them has left as they were judged.

    `leader` holds -1, and gets one member for each group that forms. A leader gets the group's `new_names`, which is
    the `union` of its last pair, and its `limits`. Groups with a bit of `limits` in common may be two people.
    """
    for pair in range(len(stays)):
        known, fresh = (moves[pair], stays[pair]) if leader[moves[pair]] >= 0 else (stays[pair], moves[pair])
        group = leader[known]
        if group < 0:
            leader[known], new_names[known], group = known, union[pair], known
        elif leader[fresh] >= 0 or limits[group] & limits[fresh] or (is_doubtful[pair] and known == moves[pair]):
            continue
        elif new_names[group] == names[known]:
            new_names[group] = union[pair]
        elif new_names[group] != names[fresh] and names[fresh] != names[known]:
            continue
        leader[fresh], is_merged[pair] = group, True
        limits[group] |= limits[fresh]
