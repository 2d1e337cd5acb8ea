"""Whether two written names can be one person's, and how closely they agree."""

import re
from enum import IntEnum
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from typing import NamedTuple

from rapidfuzz.distance import OSA

from commfind.people.names import Given, parse_with_surname_words, without_spelled_umlauts

_SYLLABLE = (
    "(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])?"
    "(?:[iu]ang|iong|[aeio]ng|[iu]an|iao|uai|[aeiu]n|[aeu]i|[aiu]o|[oi]u|[iu][ae]|[aeiou])"
)
"""A syllable of pinyin, in which Chinese names are written in Latin letters."""
_PINYIN = re.compile(f"({_SYLLABLE})((?![aeiou]){_SYLLABLE})?")


class Fit(IntEnum):
    """How two names agree, from the closest agreement down."""

    SAME = 0
    MIDDLE_NAME = 1
    """`John` and `John A.`"""
    INITIAL = 2
    """`John` and `J.`, or `J.` and `J. A.`"""
    LOOSE = 3
    """A nickname, a typing error, or a first name or a part of the surname that is left out."""


class Reading(NamedTuple):
    """A name, seen from one word of its surname. Sources disagree on where a surname of several words begins."""

    block: str
    """That word, or the whole surname. Only names with the same block are compared."""
    given: Given
    """The words before it, with hyphenated names taken apart."""
    later: tuple[str, ...]
    """The words after it."""
    surname: str
    is_chinese: bool
    """Whether `given` holds syllables, of which none may be left out: Jian is not short for Jian-Hua."""


class Agreement(NamedTuple):
    fit: Fit
    shared: tuple[str, ...]
    """The given names and initials that both names have."""


def readings(written: str) -> list[Reading]:
    """The name under its whole surname, and then under each word of it. A stand-in such as `[Anonymous]` has none."""
    name, words = parse_with_surname_words(written)
    if name is None:
        return []
    given = tuple(half for token in name.given for half in token.split("-") if half)
    syllables = _PINYIN.fullmatch(given[0]) if given and len(given[0]) > 1 and is_syllable(name.surname) else None
    if syllables:
        given = (*filter(None, syllables.groups()), *given[1:])
    found = {name.surname: Reading(name.surname, given, (), name.surname, bool(syllables))}
    for place, word in enumerate(words if given else []):
        before, later = (*given, *words[:place]), tuple(words[place + 1 :])
        found.setdefault(word, Reading(word, before, later, "".join(words), False))
    return list(found.values())


def agreement(one: Reading, other: Reading) -> Agreement | None:
    """How two readings of one block agree, or None if they contradict each other."""
    if one.later and other.later and one.later[0] != other.later[0]:
        return None
    if one.given + one.later == other.given + other.later:
        return Agreement(Fit.SAME, one.given + one.later)
    found = _given_agreement(one.given, other.given, one.is_chinese or other.is_chinese)
    if found and one.later and other.later:
        found = Agreement(found.fit, (*found.shared, one.later[0]))
    return Agreement(Fit.LOOSE, found.shared) if found and one.surname != other.surname else found


def first_letters(name: Reading) -> set[str]:
    """Letters of which two names must have one in common to agree, which is a quick first test."""
    forms = (name.given[0], *_formal_names().get(name.given[0], ())) if name.given else ("-",)
    return {word[0] for word in (*forms, *(word for word in name.given[1:2] if len(word) > 1 and not name.is_chinese))}


def assumed_bearers(surname: str) -> int:
    """How many people to assume at least behind a surname that is common worldwide; 0 for any other."""
    return _common_surnames().get(surname, 0)


def _given_agreement(one: Given, other: Given, is_chinese: bool) -> Agreement | None:
    if "".join(one) == "".join(other):
        return Agreement(Fit.SAME, max(one, other, key=lambda given: (len(given), given)))
    if not (one and other):
        return None
    # `Ki-Myeong` is also written `Kimyeong`.
    one, other = (
        (rival[0], *given[2:]) if "".join(given[:2]) == rival[0] else given
        for given, rival in ((one, other), (other, one))
    )
    short, long = sorted((one, other), key=lambda given: (len(given), given))
    first = _word_agreement(short[0], long[0], is_chinese)
    if first is None:
        # Some people go by their second name: `W. Derek` and `Derek`.
        if len(short[0]) > 1 and len(long) > len(short) and long[1] == short[0] and not is_chinese:
            rest = _given_agreement(short, long[1:], is_chinese)
            return rest and Agreement(Fit.LOOSE, rest.shared)
        return None
    if len(short) == 1 < len(long) and len(short[0]) > 1:
        # `J. Dexter` goes by Dexter, and so is not `Jonas`. Nor is `Yong-Wan` short for `Yongduk`.
        begins_it = len(long[0]) < len(short[0]) and short[0].startswith(long[0])
        if is_chinese or (begins_it and len(long[1]) > 1):
            return None
    fit = Fit.INITIAL if len(first.shared[0]) == 1 and first.fit != Fit.LOOSE else max(first.fit, Fit.MIDDLE_NAME)
    shared, remaining = first.shared, iter(long[1:])
    for word in short[1:]:
        match = next(filter(None, (_word_agreement(word, candidate, is_chinese) for candidate in remaining)), None)
        if match is None:
            return None
        fit, shared = Fit.LOOSE if match.fit == Fit.LOOSE else fit, shared + match.shared
    return Agreement(fit, shared)


@lru_cache(maxsize=1 << 16)
def _word_agreement(one: str, other: str, is_chinese: bool) -> Agreement | None:
    short, long = sorted((one, other), key=lambda word: (len(word), word))
    if short == long:
        return Agreement(Fit.SAME, (short,))
    if len(short) == 1:
        return Agreement(Fit.INITIAL, (short,)) if long[0] == short else None
    return Agreement(Fit.LOOSE, (long[0],)) if not is_chinese and _is_variant(short, long) else None


def _is_variant(short: str, long: str) -> bool:
    """Whether one given name is a nickname, another transliteration or a mistyping of the other."""
    if _stands_for(short) & _stands_for(long):
        return True
    # Paula is not Paul, and Maria is not Mario.
    is_other_gender = short.endswith("a") != long.endswith("a") and short.rstrip("aeo") == long.rstrip("aeo")
    if short[0] != long[0] or is_other_gender:
        return False
    errors = OSA.distance(_simplified(short), _simplified(long))
    if errors <= (len(short) >= 5) + (len(short) >= 6 and len(long) >= 7):
        return True
    stem = _simplified(re.sub("(?<=...)(?:ie|y|e)$", "", short))
    return _simplified(long).startswith(stem)


def _stands_for(word: str) -> set[str]:
    return {_simplified(name) for name in (word, *_formal_names().get(word, ()))}


def _simplified(word: str) -> str:
    """The word without doubled letters and spelled-out umlauts."""
    return "".join(letter for letter, _ in groupby(without_spelled_umlauts(word)))


def is_syllable(word: str) -> bool:
    return bool((match := _PINYIN.fullmatch(word)) and not match[2])


@cache
def _formal_names() -> dict[str, list[str]]:
    """The given names that each nickname may stand for."""
    found: dict[str, list[str]] = {}
    for formal, *nicknames in _listed("nicknames.txt"):
        for nickname in nicknames:
            found.setdefault(nickname, []).append(formal)
    return found


@cache
def _common_surnames() -> dict[str, int]:
    return {surname: int(bearers) for bearers, *surnames in _listed("common_surnames.txt") for surname in surnames}


def _listed(file: str) -> list[list[str]]:
    lines = files("commfind.people").joinpath(file).read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith("#")]
