"""What the searches for authors and articles share."""

import re
from collections.abc import Callable, Collection, Iterable
from functools import cache, reduce
from operator import and_

import pandas as pd
import pyarrow.compute as pc

from commfind.errors import CommfindError
from commfind.folding import folded

_LATIN = "a-zÀ-ɏ"


def first_with_rows(failure: str, *attempts: Callable[[], pd.DataFrame]) -> pd.DataFrame:
    """The result of the first attempt that finds anything. If none does, `failure` is the error's message."""
    for attempt in attempts:
        if len(found := attempt()):
            return found
    raise CommfindError(failure)


def all_of(conditions: Iterable[pc.Expression]) -> pc.Expression:
    """All of the conditions. No condition matches nothing."""
    listed = list(conditions)
    return reduce(and_, listed) if listed else pc.scalar(False)


def has_word_starting(column: str, words: list[str]) -> pc.Expression:
    """Whether a word of the column starts with one of `words`, in any letter case and with any accents."""
    patterns = []
    for word in words:
        # Scripts such as Chinese have no spaces to start a word.
        start = f"(?:^|[^{_LATIN}])" if word.isascii() else ""
        patterns.append(start + "".join(_letters(word)))
    return pc.match_substring_regex(pc.field(column), f"(?i){'|'.join(patterns)}") if words else pc.scalar(False)


def has_surname(column: str, surnames: Collection[str]) -> pc.Expression:
    """A quick test that passes every name with one of these folded surnames, and few others.

    It allows anything but a letter between two letters, as in `O'Roe`, and the `e` of a spelled-out umlaut.
    """
    patterns = "|".join(f"(?:[^{_LATIN}]*e?[^{_LATIN}]*)".join(_letters(surname)) for surname in sorted(surnames))
    return pc.match_substring_regex(pc.field(column), f"(?i){patterns}") if surnames else pc.scalar(False)


def _letters(word: str) -> list[str]:
    """A pattern for each letter of the word. One letter such as æ may stand for two of them."""
    pairs = (plain for plain in _accented() if len(plain) == 2 and plain.isalpha())
    return [_spellings(unit) for unit in re.findall("|".join([*pairs, "."]), word)]


def _spellings(plain: str) -> str:
    """A pattern for one or two plain letters in any accented form."""
    apart = "".join(
        f"[{re.escape(letter) if letter.isascii() else letter}{_accented().get(letter, '')}]" for letter in plain
    )
    return apart if len(plain) == 1 else f"(?:{apart}|[{_accented()[plain]}])"


@cache
def _accented() -> dict[str, str]:
    """The accented forms of each Latin, Greek and Cyrillic letter."""
    forms: dict[str, str] = {}
    for letter in map(chr, [*range(0xC0, 0x500), *range(0x1E00, 0x1F00)]):
        if (plain := folded(letter)) != letter.lower():
            forms[plain] = forms.get(plain, "") + letter
    return forms
