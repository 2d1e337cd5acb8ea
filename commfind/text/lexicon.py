"""From a token to its words, and from a word to its term."""

import html
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from pathlib import Path

from pyspark import Broadcast

MIN_LENGTH = 3

_MARKUP = re.compile(r"""</?[a-zA-Z][\w:]*/?>|\\["'`^~=.]|['’]s\b|\\[vcuH](?=\{)|[{}$^_]""")
_COMMAND = re.compile(r"\\[a-zA-Z]+")
_WORD_OR_BREAK = re.compile(r"(\w+(?:-\w+)*)|[^\w\s]+")
_HYPHENS = re.compile(r"--?|[‐‑‒–−]")


@dataclass(frozen=True)
class Lexicon:
    """Which words count, and their base forms."""

    stop_words: frozenset[str]
    lemmas: str | Broadcast[Mapping[str, str]] = "simplemma"
    """`simplemma`, `none`, or the base form of each word that differs from it."""

    def term(self, word: str) -> int:
        """A 64-bit hash of the word's base form, or 0 for a stop word, a number or a word under three characters."""
        word = word.lower()
        if len(word) < MIN_LENGTH or word in self.stop_words or not any(map(str.isalpha, word)):
            return 0
        # Only the end of a compound inflects, and a name with a digit (IL-2, CD4, p53) does not.
        head, hyphen, end = word.rpartition("-")
        lemma = head + hyphen + (self._lemma(end) if inflects(end) else end)
        return 0 if lemma in self.stop_words else int.from_bytes(blake2b(lemma.encode(), digest_size=8).digest())

    def _lemma(self, word: str) -> str:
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
    lines = Path(__file__).with_name("stop_words.txt").read_text(encoding="utf-8").splitlines()
    ours = (word for line in lines if not line.startswith("#") for word in line.split())
    return frozenset([*ours, *(word.lower() for entry in extra for word in entry.split())])


def words(token: str) -> list[str]:
    """The words of a run of non-spaces, without TeX and HTML. Hyphenated names stay whole.

    Punctuation and TeX commands become empty words, which no phrase spans.
    """
    if token.isascii() and token.isalnum():
        return [token]
    plain = unicodedata.normalize("NFKC", html.unescape(token))
    plain = _COMMAND.sub(".", _MARKUP.sub("", re.sub(r"(\\[a-zA-Z]{2,})(?=[{}$^_])", r"\1 ", plain)))
    return _WORD_OR_BREAK.findall(_HYPHENS.sub("-", plain))
