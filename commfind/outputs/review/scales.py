"""The two rating scales, and entries as people type them."""

import re
import unicodedata

SCORES = {1: "well themed", 2: "moderate", 3: "poor", 4: "unable to evaluate"}
RELEVANCE = ("relevant", "intermediate", "boutique")

_SCORE_WORDS = {
    1: r"well( ?themed)?",
    2: r"moderate(ly)?( themed)?",
    3: r"poor(ly)?( themed)?",
    4: r"(unable|cannot|can t)( to)?( evaluate| judge)?",
}


def parse_score(entry: str) -> int | None:
    """The score in `2`, `2.0`, `(2)`, `2 - moderate` or `Moderate`; None for all else, such as `1-2` or `1 poor`."""
    words = _words(entry)
    if entry.lstrip().startswith(("-", ".", ",")):
        return None
    for score, name in _SCORE_WORDS.items():
        if re.fullmatch(rf"{score}( 0+)?( ?{name})?|{name}( {score})?", words):
            return score
    return None


def parse_relevance(entry: str) -> str | None:
    """The grade that the entry spells or begins."""
    words = _words(entry)
    return next((grade for grade in RELEVANCE if words and grade.startswith(words)), None)


def _words(entry: str) -> str:
    # A question mark, a plus or a comparison changes the meaning, and so stays.
    return " ".join(re.findall(r"[\w?+<>]+", unicodedata.normalize("NFKC", entry).lower()))
