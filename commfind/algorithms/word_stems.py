"""Hashing the starts of the words in many texts, without regard to letter case or accents."""

from functools import cache

import numpy as np

from commfind.algorithms.compiled import kernel
from commfind.folding import folded

_BREAK, _ACCENT = 0, 1
_LAST = 0xFFFF
_FNV_START, _FNV_PRIME = np.uint64(0xCBF29CE484222325), np.uint64(0x100000001B3)


def hash_stems(offsets: np.ndarray, data: np.ndarray, shortest: int, longest: int) -> tuple[np.ndarray, np.ndarray]:
    """For the UTF-8 texts `data[offsets[i]:offsets[i + 1]]`: each word's text, and a hash of its `longest` letters.

    A word is a run of letters and digits. One of fewer than `shortest` is left out, unless it is in another script.
    """
    most = (offsets[-1] - offsets[0]) // 2 + len(offsets)
    texts, hashes = np.empty(most, np.int64), np.empty(most, np.uint64)
    count = _scan(offsets, data, _letters(), shortest, longest, texts, hashes)
    return texts[:count], hashes[:count].view(np.int64)


@cache
def _letters() -> np.ndarray:
    """The plain letter for each character up to `_LAST`, which itself is a break."""

    def plain(character: str) -> int:
        if character.isalnum():
            return ord((folded(character) or character)[0]) if character < "\u3000" else ord(character)
        return _ACCENT if "\u0300" <= character <= "\u036f" else _BREAK

    return np.array([plain(chr(code)) for code in range(_LAST + 1)], np.uint32)


@kernel
def _scan(
    offsets: np.ndarray,
    data: np.ndarray,
    letters: np.ndarray,
    shortest: int,
    longest: int,
    texts: np.ndarray,
    hashes: np.ndarray,
) -> int:
    count = 0
    for text in range(len(offsets) - 1):
        place, end = offsets[text], offsets[text + 1]
        hashed, length, highest = _FNV_START, 0, 0
        while place <= end:
            code = np.int64(data[place]) if place < end else np.int64(0)
            place += 1
            if code >= 0xC0:
                code &= 0x1F if code < 0xF0 else 0x07
                while place < end and data[place] & 0xC0 == 0x80:
                    code = code << 6 | data[place] & 0x3F
                    place += 1
            letter = int(letters[min(int(code), _LAST)])
            if letter == _BREAK:
                if length >= shortest or highest > 0x7F:
                    texts[count], hashes[count] = text, hashed ^ hashed >> np.uint64(32)
                    count += 1
                hashed, length, highest = _FNV_START, 0, 0
            elif letter != _ACCENT and length < longest:
                hashed, length, highest = (hashed ^ np.uint64(letter)) * _FNV_PRIME, length + 1, highest | letter
    return count
