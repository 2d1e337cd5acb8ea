"""From a token to its words, and from a word to its term."""

import html
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import blake2b
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import regex

if TYPE_CHECKING:
    from pyspark import Broadcast

type Lemmas = str | Broadcast[Mapping[str, str]]

MIN_LENGTH = 3
UNSPACED = r"[[\p{Han}\p{scx=Hiragana}\p{scx=Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]&&\p{L}]"
"""A pattern for a letter of a script that puts no spaces between its words."""
LETTER = rf"[\w--{UNSPACED}]"
"""A pattern for any other letter, a digit, or a mark such as a Hindi vowel sign."""
POSSESSIVE = re.compile(r"['’]s\b")

_MARKUP = re.compile(r"""</?[a-zA-Z][\w:]*/?>|\\["'`^~=.]|\\[vcuH](?=\{)|[{}$^_]""")
_COMMAND = re.compile(r"\\[a-zA-Z]+")
_WORD_OR_BREAK = regex.compile(rf"(?V1)({LETTER}+(?:-{LETTER}+)*)|((?:{UNSPACED}\p{{M}}*)+)|[^\w\s]+")
_SYLLABLES = regex.compile(rf"(?V1){UNSPACED}|\p{{Hangul}}")
_HYPHENS = re.compile(r"--?|[‐‑‒–−]")


@dataclass(frozen=True)
class Lexicon:
    """Which words count, and their base forms."""

    stop_words: frozenset[str]
    lemmas: Lemmas = "simplemma"
    """`simplemma`, `none`, or the base form of each word that differs from it."""
    fillers: frozenset[str] = frozenset()
    """The stop words that may still be part of a label, as "lead" is of "lead isotopes"."""

    def terms(self, token: str) -> list[int]:
        """The terms in a run of non-spaces."""
        return list(filter(None, map(self.term, words(token))))

    def term(self, word: str) -> int:
        """A 64-bit hash of the word's base form, or 0 for a stop word, a number or a very short word."""
        word = word.lower()
        too_short = len(word) < (2 if _SYLLABLES.match(word) else MIN_LENGTH)
        if too_short or word in self.stop_words or not any(map(str.isalpha, word)):
            return 0
        # Only the end of a compound inflects, and a name with a digit (IL-2, CD4, p53) does not.
        head, hyphen, end = word.rpartition("-")
        lemma = head + hyphen + self.base_form(end)
        return 0 if lemma in self.stop_words else int.from_bytes(blake2b(lemma.encode(), digest_size=8).digest())

    def base_form(self, word: str) -> str:
        """The dictionary form of a word in lower case."""
        if not inflects(word):
            return word
        if isinstance(self.lemmas, str):
            return _simplemma(word) if self.lemmas == "simplemma" else word
        return self.lemmas.value.get(word, word)


def inflects(word: str) -> bool:
    return len(word) >= MIN_LENGTH and word.isalpha()


@lru_cache(maxsize=2**20)
def _simplemma(word: str) -> str:
    import simplemma

    return str(simplemma.lemmatize(word, lang="en")).lower()


def stop_words(extra: Iterable[str] = ()) -> frozenset[str]:
    """General English, scientific boilerplate, and `extra`."""
    return listed_words("stop_words.txt") | listed_words("filler_words.txt") | _lowered(extra)


def build_lexicon(extra_stop_words: Iterable[str] = (), lemmas: Lemmas = "simplemma") -> Lexicon:
    extra = _lowered(extra_stop_words)
    return Lexicon(stop_words(extra), lemmas, listed_words("filler_words.txt") - extra)


@cache
def listed_words(name: str) -> frozenset[str]:
    """The words of one of the lists beside this file."""
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    return _lowered(line for line in lines if not line.startswith("#"))


def _lowered(entries: Iterable[str]) -> frozenset[str]:
    return frozenset(word.lower() for entry in entries for word in entry.split())


def words(token: str) -> list[str]:
    """The words of a run of non-spaces. Hyphenated names stay whole.

    Punctuation and TeX commands become empty words. A script without spaces gives each pair of adjacent characters.
    """
    if token.isascii() and token.isalnum():
        return [token]
    found: list[str] = []
    for word, unspaced in _WORD_OR_BREAK.findall(POSSESSIVE.sub("", without_markup(token))):
        found += map("".join, pairwise(characters(unspaced))) if unspaced else [word]
    return found


def without_markup(token: str) -> str:
    """The token without TeX and HTML, and with one kind of hyphen. A TeX command becomes a full stop."""
    plain = unicodedata.normalize("NFKC", html.unescape(token))
    plain = _COMMAND.sub(".", _MARKUP.sub("", re.sub(r"(\\[a-zA-Z]{2,})(?=[{}$^_])", r"\1 ", plain)))
    return _HYPHENS.sub("-", plain)


def characters(text: str) -> list[str]:
    """The characters as a reader sees them, each with its marks."""
    return list(regex.findall(r"\X", text))
