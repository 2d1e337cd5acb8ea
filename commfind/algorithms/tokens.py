"""Finding and hashing the tokens of many texts. A token is a run of bytes with no space or control character."""

import numpy as np

from commfind.algorithms.compiled import kernel

_SPACE = 32
_FNV_START, _FNV_PRIME = np.uint64(0xCBF29CE484222325), np.uint64(0x100000001B3)


def hash_tokens(offsets: np.ndarray, data: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For the texts `data[offsets[i]:offsets[i + 1]]`: bounds, and each token's 64-bit hash and span in `data`.

    Text i has the tokens from `bounds[i]` up to `bounds[i + 1]`.
    """
    most = (offsets[-1] - offsets[0]) // 2 + len(offsets)
    bounds, hashes, spans = np.zeros(len(offsets), np.int64), np.empty(most, np.uint64), np.empty((most, 2), np.int64)
    _scan(offsets, data, bounds, hashes, spans)
    return bounds, hashes[: bounds[-1]], spans[: bounds[-1]]


@kernel
def _scan(offsets: np.ndarray, data: np.ndarray, bounds: np.ndarray, hashes: np.ndarray, spans: np.ndarray) -> None:
    count = 0
    for text in range(len(offsets) - 1):
        place, end = offsets[text], offsets[text + 1]
        while place < end:
            start, hashed = place, _FNV_START
            while place < end and data[place] > _SPACE:
                hashed = (hashed ^ np.uint64(data[place])) * _FNV_PRIME
                place += 1
            if place > start:
                hashes[count], spans[count, 0], spans[count, 1] = hashed, start, place
                count += 1
            place += 1
        bounds[text + 1] = count
