"""The spellings of the people in some blocks, and how those of two people agree."""

from collections.abc import Iterable
from itertools import product

import numpy as np

from commfind.people.identity.clues import Kind, Rarity, as_clues, hashes
from commfind.people.name_fit import Agreement, Fit, Reading, agreement, first_letters

CONTRADICTION = -1


class NameSets:
    """Numbers each set of spellings, so that two sets are compared only once however many people have them."""

    def __init__(self, rarity: Rarity, names: Iterable[Reading]) -> None:
        self._sets: list[frozenset[Reading]] = []
        self._numbers: dict[frozenset[Reading], int] = {}
        self._letters: list[int] = []
        self._compared: dict[int, tuple[int, int, int, float]] = {}
        words = sorted({word for name in names for word in (*name.given, *name.later)})
        self._rarity = dict(zip(words, rarity.of(as_clues(Kind.GIVEN_NAME, hashes(words))).tolist(), strict=True))

    def number(self, names: frozenset[Reading]) -> int:
        if names not in self._numbers:
            self._numbers[names] = len(self._sets)
            self._sets.append(names)
            self._letters.append(sum({1 << ord(letter) % 32 for name in names for letter in first_letters(name)}))
        return self._numbers[names]

    def union(self, one: int, other: int) -> int:
        """The spellings of both, without those that merely shorten another: beside `Helen`, `H.` says nothing."""
        if one == other:
            return one
        names = self._sets[one] | self._sets[other]
        return self.number(frozenset(name for name in names if not any(_shortens(name, full) for full in names)))

    def agree(self, one: int, other: int) -> bool:
        return one == other or self._compare(one << 32 | other)[0] != CONTRADICTION

    def may_agree(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        letters = np.array(self._letters, np.int64)
        return letters[one] & letters[other] != 0

    def compare(self, one: np.ndarray, other: np.ndarray) -> np.ndarray:
        """Four numbers for each pair: its `Fit`, how many words and initials it shares, and the rarity of the words."""
        pairs, which = np.unique(one << 32 | other, return_inverse=True)
        return np.array([self._compare(pair) for pair in pairs.tolist()], float).reshape(-1, 4)[which]

    def _compare(self, pair: int) -> tuple[int, int, int, float]:
        if pair not in self._compared:
            found = _closest(self._sets[pair >> 32], self._sets[pair & 0xFFFFFFFF])
            rarities = [self._rarity[word] for word in found.shared if len(word) > 1] if found else []
            self._compared[pair] = (
                (found.fit, len(rarities), len(found.shared) - len(rarities), sum(rarities))
                if found
                else (CONTRADICTION, 0, 0, 0.0)
            )
        return self._compared[pair]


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
