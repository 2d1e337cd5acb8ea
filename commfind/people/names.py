"""A written name, split into a surname and given names that compare without case, accents or punctuation."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from commfind.folding import without_accents

_TEX_ACCENT = re.compile(r"\\[\"'`^~=.]\s*|\\[vuHckr](?:\s+|(?=\{))|[\\{}]")
_MARKS = re.compile("['’‘`´\"]")
_PLAIN_PUNCTUATION = str.maketrans("‐‑–_~，", "---- ,")
_ASIDE = re.compile(r"\([^)]*\)|(?<=\S)[,\s]+(?:(?i:jr|sr|jnr)|II|III)\.?(?=\s*(?:,|$))")
_WORD = re.compile(r"[^\s.,;*\[\]()]+\.?")
_SPELLED_UMLAUT = re.compile(r"(?<=[^aeiouq][aou])e(?=[^aeiou]{2}|[^aeiou][aeiou])")
_EAST_ASIAN = re.compile("[\u1100-\u11ff\u3040-\u9fff\uac00-\ud7a3]")
_PARTICLES = {"al", "da", "das", "de", "del", "della", "den", "der", "di", "do", "dos", "du", "el", "la", "le"} | {
    "st", "t", "ten", "ter", "van", "von", "zu",
}  # fmt: skip
NOBODY = {"", "anonymous", "anon", "noauthornameavailable", "unknown", "etal", "n/a"}
_MOST_GIVEN_NAMES = 4

Given = tuple[str, ...]
"""Given names and initials in lower case, such as `("a", "ben")` or `("jean-luc",)`."""


class Name(NamedTuple):
    surname: str
    given: Given

    @property
    def id(self) -> str:
        return "name:" + ".".join((self.surname, *self.given))


def parse_name(written: str) -> Name | None:
    """Read `Doe, John A.`, `John A. Doe`, `Doe J.A.` or `Doe JA`; None for a stand-in such as `[Anonymous]`.

    A name of one word, or in Chinese, Japanese or Korean script, is all surname.
    """
    return parse_with_surname_words(written)[0]


def parse_with_surname_words(written: str) -> tuple[Name | None, list[str]]:
    """The name, and the words of its surname without particles: `roe` and `poe` for `de la Roe-Poe, Ana`."""
    text = _ASIDE.sub("", without_accents(_MARKS.sub("", _TEX_ACCENT.sub("", written))).translate(_PLAIN_PUNCTUATION))
    parts = [words for part in text.split(",") if (words := _WORD.findall(part))]
    everything = _joined([word for part in parts for word in part])
    if everything in NOBODY:
        return None, []
    if _EAST_ASIAN.match(everything):
        return Name(everything, ()), []
    family, given = parts[:2] if len(parts) > 1 else _split(parts[0])
    tokens = [token for word in given if word not in _PARTICLES or word == given[0] for token in _tokens(word)]
    if len(tokens) > _MOST_GIVEN_NAMES:  # a consortium more often than a person, and never abbreviated
        return Name(everything, ()), []
    halves = (_joined([half]) for word in family for half in word.split("-"))
    words = [without_spelled_umlauts(half) for half in halves if len(half) > 1 and half not in _PARTICLES]
    return Name(without_spelled_umlauts(_joined(family)), tuple(tokens)), words


def split_alias(alias: str) -> tuple[str, list[str]]:
    """The name or id in a cell of the alias file, and the articles that it is limited to, as in `Doe, J @ 17; 23`."""
    author, _, articles = alias.strip().partition(" @ ")
    return author.strip(), [article for article in re.split(r";(?:\s+|$)", articles.strip()) if article]


def alias_on(author: str, articles: Iterable[str]) -> str:
    """The cell of the alias file that stands for an author's bylines on these articles."""
    return f"{author} @ {'; '.join(articles)}"


def without_spelled_umlauts(word: str) -> str:
    """`muller` for `mueller`, which is how `müller` is written without its accent."""
    return _SPELLED_UMLAUT.sub("", word)


def _joined(words: list[str]) -> str:
    return "".join(words).replace(".", "").replace("-", "").lower()


def _split(words: list[str]) -> tuple[list[str], list[str]]:
    """The surname and the given names of a name without a comma."""
    cut = len(words)
    while cut and _is_initials(words[cut - 1]):
        cut -= 1
    shouted = "".join(words).isupper() and re.fullmatch(r"\w[AEIOU]\w", words[-1])  # JANE POE, unlike DOE JA
    if 0 < cut < len(words) and not words[0].endswith(".") and not shouted:
        return words[:cut], words[cut:]
    cut = len(words) - 1
    while cut > 1 and words[cut - 1].lower() in _PARTICLES:
        cut -= 1
    return words[cut:], words[:cut]


def _is_initials(word: str) -> bool:
    letters = word.replace("-", "").rstrip(".")
    if len(letters) <= 1 or (len(letters) == 2 and word.endswith(".")) or letters in ("Ch", "Ph", "Th"):
        return True
    return letters.isupper() and (len(letters) <= 3 or not set(letters) & set("AEIOUY"))


def _tokens(word: str) -> list[str]:
    bare = word.strip(".-")
    if not _is_initials(word):
        return [bare.lower()]
    # `Yu.` and `Th.` are one initial each.
    return list(bare.replace("-", "").lower() if bare.isupper() or "-" in bare else bare[:1].lower())
