"""Comparing text without regard to letter case or accents. Matching references, names and searches all use this."""

import re
import unicodedata

_ACCENT = re.compile("[\u0300-\u036f]")
_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ð": "d", "þ": "th", "ß": "ss"}
"""Letters that Unicode does not take apart into a plain letter and an accent."""
_PLAIN = str.maketrans(
    {letter.upper(): plain.title() for letter, plain in _LETTERS.items() if letter != "ß"} | _LETTERS
)
_WORD = re.compile(r"[^\W_]+")
_ASCII_WORDS = bytes(code if bytes([code]).isalnum() else ord(" ") for code in range(256)).lower()


def without_accents(text: str) -> str:
    """`Sorensen` for `Sørensen`. Letter case stays, and so do the marks of scripts other than the European ones."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)).translate(_PLAIN))


def folded(text: str) -> str:
    """The text in lower case and without accents."""
    return without_accents(text).casefold()


def words(text: str) -> list[str]:
    """The folded words of the text."""
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS).decode().split()
    return _WORD.findall(folded(text))
