"""The words from which labels are made, each with its role in a phrase.

They differ from terms in three ways. Names such as AdS/CFT, SU(2) and N=4 stay whole. Short words count beside longer
ones, as in "T cells". And a script without spaces is read character by character, so that phrases can find its words.
"""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

import regex

from commfind.folding import folded
from commfind.text.lexicon import (
    LETTER,
    MIN_LENGTH,
    POSSESSIVE,
    UNSPACED,
    Lexicon,
    listed_words,
    without_markup,
)

_BASE, _MODULUS = 0x9E3779B97F4A7C15, 2**64
_NAME = r"\p{Lu}[a-z]*(?:[A-Z\d]|-\d)[A-Za-z\d]*"
_WORD_OR_BREAK = regex.compile(
    rf"(?V1)({_NAME}(?:/{_NAME})+|[A-Z]{{1,3}}\([\w,+]{{1,3}}\)|[A-Za-z]=\d+|^[A-Z]\.$"
    rf"|{LETTER}+(?:[-'’]{LETTER}+)*|\p{{scx=Katakana}}(?<=\w)[\p{{Katakana}}ー]+|(?={UNSPACED})\X)|[^\w\s]+"
)
_CHARACTER = regex.compile(rf"(?V1){UNSPACED}\p{{M}}*")
_SHORT = regex.compile("a|al|an|as|at|be|by|do|eg|et|go|he|ie|if|in|is|it|me|my|no|on|or|so|to|up|us|vs|we")
"""English words of grammar that are too short to be terms, and so are not among the stop words."""
_ORDINALS = {
    f"{name}teenth": f"{number}th"
    for number, name in enumerate(("thir", "four", "fif", "six", "seven", "eigh", "nine"), 13)
} | {"twentieth": "20th"}
"""Centuries are written both ways."""
_JOINS = regex.compile(r"[-/.]")
_PLURAL = regex.compile(r"(?<=\w\w[^sui])s$")


class Role(IntEnum):
    BREAK = 0
    """No phrase holds it: punctuation, a number or a word of grammar."""
    LINK = 1
    """It may stand inside a phrase only, as in "origins of agriculture"."""
    WEAK = 2
    """It counts only beside a full word."""
    FULL = 3
    CHARACTER = 4
    """One character of a script without spaces."""


class Word(NamedTuple):
    role: Role
    stem: str
    """What all its spellings share: its folded base form, without hyphens."""
    hash: int
    shift: int
    """The hash of a phrase is that of the words before this one, times `shift`, plus `hash`. That makes it a hash of
    the stems written as one, so "brane worlds", "brane-world" and "braneworld" are the same phrase."""
    weight: float
    """How much it adds to what a phrase says. An ordinary word adds 1."""


def label_words(token: str) -> tuple[str, ...]:
    """The words of a run of non-spaces. Punctuation and TeX commands become empty words."""
    if token.isascii() and token.isalnum():
        return (token,)
    return tuple(_WORD_OR_BREAK.findall(without_markup(token)))


def read_word(spelling: str, lexicon: Lexicon) -> Word:
    parts = [spelling.lower()]
    if not spelling.isalnum():
        parts = [part for part in _JOINS.split(POSSESSIVE.sub("", spelling).lower()) if part]
    bases = [_ORDINALS.get(part) or lexicon.base_form(part) for part in parts]
    # The lemmatiser does not know the plurals of new words.
    stem = "".join(_PLURAL.sub("", folded(base)) for base in bases)
    stem = stem.replace("ae", "e").replace("iz", "is")  # British and American spellings are one word.
    role, hashed = _role(spelling, "-".join(parts), "-".join(bases), lexicon), 0
    for letter in stem:
        hashed = (hashed * _BASE + ord(letter)) % _MODULUS
    weight = {Role.FULL: 1.5 if len(parts) > 1 else 1, Role.CHARACTER: 0.5, Role.WEAK: 0.25}.get(role, 0)
    return Word(role, stem, hashed, _shift(len(stem)), weight)


@cache
def _shift(letters: int) -> int:
    return pow(_BASE, letters, _MODULUS)


def _role(spelling: str, word: str, base: str, lexicon: Lexicon) -> Role:
    if word == "of":
        return Role.LINK
    if word in lexicon.fillers or (base in lexicon.fillers and word not in lexicon.stop_words):
        return Role.WEAK
    is_acronym = len(word) > 1 and spelling.isupper()
    if word in lexicon.stop_words or base in lexicon.stop_words or not any(map(str.isalpha, word)):
        return Role.BREAK
    if _SHORT.fullmatch(word) and not is_acronym:
        return Role.BREAK
    if word in listed_words("label_breaks.txt") and not is_acronym:
        return Role.WEAK if spelling.istitle() else Role.BREAK
    if _CHARACTER.fullmatch(word):
        return Role.CHARACTER
    return Role.FULL if len(word) >= MIN_LENGTH or is_acronym or lexicon.term(word) else Role.WEAK
