"""The null model: citations shuffled so that every article cites, and is cited, as often as before."""

import numpy as np

from commfind.algorithms.compiled import kernel

ATTEMPTS_PER_DRAW = 1 << 20
FREE = -1


def shuffle_citations(citing: np.ndarray, cited: np.ndarray, attempts: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Swap the cited ends of random pairs of citations, unless that would make a self-citation or a repeat.

    Repeats and self-citations in the input are dropped first. The result does not depend on the order of the rows.
    """
    pairs = np.sort((citing.astype(np.int64) << 32 | cited)[citing != cited])
    pairs = pairs[np.diff(pairs, prepend=-1) > 0]
    if len(pairs) > 1:
        table = np.full(2 << len(pairs).bit_length(), FREE, np.int64)
        _insert_all(table, pairs)
        random = np.random.default_rng(seed)
        for done in range(0, attempts, ATTEMPTS_PER_DRAW):
            _swap(table, pairs, random.integers(len(pairs), size=(min(ATTEMPTS_PER_DRAW, attempts - done), 2)))
    return (pairs >> 32).astype(np.int32), (pairs & 0xFFFFFFFF).astype(np.int32)


@kernel
def _swap(table: np.ndarray, pairs: np.ndarray, picks: np.ndarray) -> None:
    for attempt in range(len(picks)):
        first, second = picks[attempt, 0], picks[attempt, 1]
        exchange = (pairs[first] ^ pairs[second]) & 0xFFFFFFFF
        new_first, new_second = pairs[first] ^ exchange, pairs[second] ^ exchange
        if _is_new(table, new_first) and _is_new(table, new_second):
            for position, pair in ((first, new_first), (second, new_second)):
                _remove(table, pairs[position])
                table[_slot(table, pair)] = pairs[position] = pair


@kernel
def _is_new(table: np.ndarray, pair: int) -> bool:
    return pair >> 32 != pair & 0xFFFFFFFF and table[_slot(table, pair)] == FREE


@kernel
def _insert_all(table: np.ndarray, pairs: np.ndarray) -> None:
    for pair in pairs:
        table[_slot(table, pair)] = pair


@kernel
def _slot(table: np.ndarray, pair: int) -> int:
    """Where `pair` is in the hash table, or else where it would go. The table's length is a power of two."""
    last = len(table) - 1
    slot = ((pair ^ pair >> 29) * 0x2545F4914F6CDD1D >> 31) & last
    while table[slot] != pair and table[slot] != FREE:
        slot = (slot + 1) & last
    return slot


@kernel
def _remove(table: np.ndarray, pair: int) -> None:
    last = len(table) - 1
    gap = _slot(table, pair)
    table[gap] = FREE
    # A gap would hide the pairs that had to pass this slot, so they are placed again.
    slot = (gap + 1) & last
    while table[slot] != FREE:
        moved, table[slot] = table[slot], FREE
        table[_slot(table, moved)] = moved
        slot = (slot + 1) & last
