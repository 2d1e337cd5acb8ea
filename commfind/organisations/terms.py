"""A name as a sequence of terms, which are the same for `Univ Tubingen` and `Universität Tübingen`."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from commfind.folding import words
from commfind.organisations import data

Terms = tuple[str, ...]

_DOTTED_LETTERS = re.compile(r"\b(?:[A-Z]\. ?)+[A-Z]\b\.?")
_POSSESSIVE = re.compile(r"['’](?=s\b)")
_UMLAUT = re.compile(r"(?<=[aou])e")
_BRACKETS = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]")
_KINDS_OF_UNIVERSITY = {"technology", "science", "applied", "agriculture", "art", "education", "economy", "chemistry"}
_SUBJECT = re.compile(r"(olog(y|ie|ia|ical)?|ic|iatry|istry|science|surgery|therapy)$")
"""How the terms for fields of study end, such as `neurology` and `pediatric`."""


@lru_cache(maxsize=200_000)
def terms_of(name: str) -> Terms:
    """The name's terms in order, without words such as `of`."""
    return tuple(term for word in words_of(name) for term in _translated(word).split())


def words_of(name: str) -> list[str]:
    """The folded words, with `U.S.` and `King's` as one word each."""
    joined = _DOTTED_LETTERS.sub(lambda letters: "".join(words(letters[0])) + " ", name)
    return words(_POSSESSIVE.sub("", joined))


@lru_cache(maxsize=200_000)
def _translated(word: str) -> str:
    forms = _forms()
    if word in forms:
        return forms[word]
    for length in range(len(word), 4, -1):
        if term := forms.get(f"{word[:length]}*"):
            return term
    singular = word.removesuffix("s") if len(word) > 4 else word
    return _UMLAUT.sub("", singular) if len(singular) > 4 else singular


def key_of(terms: Iterable[str]) -> str:
    """What all orders of these terms have in common."""
    return " ".join(sorted(terms))


def start_key(terms: Iterable[str]) -> str:
    """What a name has in common with its abbreviations."""
    return key_of(term[:3] for term in terms)


def abbreviates(short: Sequence[str], full: Sequence[str]) -> bool:
    return len(short) == len(full) and all(map(str.startswith, full, short, strict=True))


def is_generic(terms: Terms) -> bool:
    """Whether many organisations could have this name, as with `Institute of Physics`."""
    return all(term in data.read("words")["common"] or _SUBJECT.search(term) for term in terms)


def continues_name(start: Terms, rest: Terms) -> bool:
    """Whether the rest makes another university of it, as `of Technology` does after `Auckland University`."""
    return start[-1] == "university" and rest[0] in _KINDS_OF_UNIVERSITY


def is_acronym(text: str) -> bool:
    """Whether it is one word that is mostly in capitals, such as `NSF` or `CNPq`."""
    return text.isalpha() and 2 <= len(text) <= 10 and sum(map(str.isupper, text)) > max(1, len(text) / 2)


def without_brackets(name: str) -> str:
    return _BRACKETS.sub("", name).strip() or name


def acronym_in(name: str) -> str | None:
    """The acronym that the name gives for itself in brackets."""
    return next((inside for inside in _BRACKETS.findall(name) if is_acronym(inside)), None)


@cache
def _forms() -> dict[str, str]:
    listed = data.read("words")
    groups = listed["common"] | listed["other"]
    forms = {form: term for term, others in groups.items() for form in (term, *others.split())}
    return forms | dict.fromkeys(listed["ignored"].split(), "")
