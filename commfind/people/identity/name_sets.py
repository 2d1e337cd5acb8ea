"""The spellings of the people in some blocks, and how those of two people agree."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product

import numpy as np
import pandas as pd

from commfind.people.identity.clues import Kind, Rarity, as_clues, distinct, hashes
from commfind.people.name_fit import Agreement, Fit, Reading, agreement, first_letters

CONTRADICTION = -1


class NameSets:
    """Numbers each set of spellings, so that two sets are compared only once however many people have them.

    The set that holds only `names[i]` has the number i.
    """

    def __init__(self, rarity: Rarity, names: Sequence[Reading]) -> None:
        self._sets: list[frozenset[Reading]] = []
        self._numbers: dict[frozenset[Reading], int] = {}
        self._letters: list[int] = []
        for name in names:
            self._number(frozenset([name]))
        words = sorted({word for name in names for word in (*name.given, *name.later)})
        self._rarity = dict(zip(words, rarity.of(as_clues(Kind.GIVEN_NAME, hashes(words))).tolist(), strict=True))
        self.compare = _Remembered(self._compare, 4)
        """Four rows for pairs of sets: the `Fit`, how many words and initials are shared, and the words' rarity."""
        self._unions = _Remembered(lambda one, other: [self._number(_union(self._sets[one], self._sets[other]))], 1)

    def letters(self, sets: np.ndarray) -> np.ndarray:
        """Bits of which two sets must have one in common to agree."""
        return np.array(self._letters, np.int64)[sets]

    def union(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        return self._unions(one, other)[0].astype(np.int64)

    def union_by(self, owner: np.ndarray, sets: np.ndarray) -> np.ndarray:
        """The union of all the sets of each owner. Owners are numbered from 0."""
        pairs = distinct(owner << 32 | sets)
        owner, sets = pairs >> 32, pairs & 0xFFFFFFFF
        place = np.arange(len(owner)) - np.searchsorted(owner, owner)
        found, later = sets[place == 0], np.flatnonzero(place)
        for step in range(1, place.max() + 1):
            these = later[place[later] == step]
            found[owner[these]] = self.union(found[owner[these]], sets[these])
        return found

    def _number(self, names: frozenset[Reading]) -> int:
        if names not in self._numbers:
            self._numbers[names] = len(self._sets)
            self._sets.append(names)
            self._letters.append(sum({1 << ord(letter) % 32 for name in names for letter in first_letters(name)}))
        return self._numbers[names]

    def _compare(self, one: int, other: int) -> Sequence[float]:
        if not (found := _closest(self._sets[one], self._sets[other])):
            return CONTRADICTION, 0, 0, 0
        rarities = [self._rarity[word] for word in found.shared if len(word) > 1]
        return found.fit, len(rarities), len(found.shared) - len(rarities), sum(rarities)


class _Remembered:
    """A function from two numbers to `width` numbers, for whole arrays. It is called only for pairs that are new."""

    def __init__(self, function: Callable[[int, int], Sequence[float]], width: int) -> None:
        self._function, self._pairs, self._values = function, np.array([-1]), np.zeros((1, width))

    def __call__(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        which, pairs = pd.factorize(one << 32 | other)
        known = self._pairs[np.searchsorted(self._pairs, pairs, side="right") - 1]
        if len(new := np.sort(pairs[known != pairs])):
            values = list(map(self._function, (new >> 32).tolist(), (new & 0xFFFFFFFF).tolist(), strict=True))
            places = np.searchsorted(self._pairs, new)
            self._pairs, self._values = np.insert(self._pairs, places, new), np.insert(self._values, places, values, 0)
        return self._values[np.searchsorted(self._pairs, pairs)].T.take(which, axis=1)


@lru_cache(maxsize=2**16)
def _union(some: frozenset[Reading], others: frozenset[Reading]) -> frozenset[Reading]:
    """The spellings of both, without those that merely shorten another: beside `Helen`, `H.` says nothing."""
    names = some | others
    return frozenset(name for name in names if not any(_shortens(name, full) for full in names))


@lru_cache(maxsize=2**18)
def _closest(some: frozenset[Reading], others: frozenset[Reading]) -> Agreement | None:
    """The closest agreement between two people's spellings, unless any two of them contradict each other."""
    found = [agreement(one, other) for one, other in product(some, others)]
    # An id or a nickname may have joined spellings that contradict each other. Each is still that person's.
    shares_full_name = any(len(word) > 1 for name in some & others for word in name.given)
    if None in found and not (shares_full_name or some <= others or others <= some):
        return None
    return min(filter(None, found), key=lambda each: (each.fit, -len("".join(each.shared)), each.shared))


def _shortens(name: Reading, full: Reading) -> bool:
    found = agreement(name, full) if name != full else None
    return found is not None and found.fit in (Fit.MIDDLE_NAME, Fit.INITIAL) and found.shared == name.given + name.later
