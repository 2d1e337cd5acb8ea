"""Tying Web of Science's full names of institutions (C3) to its abbreviated addresses (C1).

The names come in one list for the whole record. It also holds umbrellas, such as a state's system of universities, and
lacks the institutions that the database does not know. So a name is tied only to an address that spells it.
"""

import re
from collections.abc import Iterable, Sequence

from commfind.folding import words
from commfind.ingest.remembering import remembered

_CONNECTING = {"of", "the", "for", "and", "at", "in", "de", "del", "di", "da", "do", "la", "i", "y", "e", "d"}
_CONTRACTIONS = {
    "natl": "nation", "nacl": "nacion", "ctr": "cent", "fdn": "f", "hlth": "health", "engn": "engineer", "mt": "mount",
    "st": "s", "no": "north", "so": "south", "ft": "fort",
}  # fmt: skip
_ASIDE = re.compile(r" \(.*\)| - \w+$")
"""An acronym in brackets, or a remark as in `University of York - UK`."""
_SAME_STEM = 6
"""Two words that start with this many equal letters are one word in two languages."""


def institutions_of(addresses: Iterable[str], names: Sequence[str]) -> dict[str, str]:
    """The name of the institution that starts each address. An address that no name fits is left out."""
    names = [name for name in dict.fromkeys(names) if "System" not in name]
    fits = {
        address: {name: extra for name in names if (extra := _extra_words(address.partition(",")[0], name)) is not None}
        for address in addresses
    }
    spelled_out = {name for fitting in fits.values() for name, extra in fitting.items() if not extra}
    tied = {}
    for address, fitting in fits.items():
        # A university's full name may add a founder or a town, as in `Eberhard Karls University of Tubingen`.
        is_university = "univ" in words(address.partition(",")[0])
        open_to = [name for name, extra in fitting.items() if not extra or (is_university and name not in spelled_out)]
        if open_to:
            tied[address] = min(open_to, key=lambda name: (_unexplained(name, address), len(name), name))
    return tied


@remembered
def _extra_words(start: str, name: str) -> int | None:
    """How many more words the name has than the start of an address, or None if that does not abbreviate it."""
    if f"({start})" in name and " - " not in name:
        return 0
    left = _words(_ASIDE.sub("", name))
    for short in sorted(_words(start), key=len, reverse=True):
        stem = _CONTRACTIONS.get(short, short[:_SAME_STEM])
        if (word := next((word for word in left if word.startswith(stem)), None)) is None:
            return None
        left.remove(word)
    return len(left)


def _unexplained(name: str, address: str) -> int:
    """The words of the name that the address has nowhere. This tells the campuses of one university apart."""
    stems = tuple(_CONTRACTIONS.get(word, word[:_SAME_STEM]) for word in _words(address))
    return sum(not word.startswith(stems) for word in _words(name))


def _words(text: str) -> list[str]:
    return [word for word in words(text.replace("'s", "s")) if word not in _CONNECTING]
