"""Finding an author or an article from what a user types."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, reduce
from operator import and_, or_

import pandas as pd
import pyarrow.compute as pc

from commfind import tables
from commfind.errors import CommfindError
from commfind.outputs.communities import named
from commfind.outputs.lookup import rows
from commfind.store.reading import StoredRun


def find_authors(run: StoredRun, query: str) -> pd.DataFrame:
    """The author with that id, or those with that name, most cited first. A given name also finds its initial."""
    if not run.has(tables.AUTHORS):
        raise CommfindError("This run has no authors. Run it again with --authorships, or with exports that name them.")
    words = _words(query)
    found = rows(run, tables.AUTHORS, where=(pc.field("author_id") == query.strip()) | _with_initials(words))
    found = named(found).sort_values(["citations", "author_id"], ascending=[False, True], ignore_index=True)

    def with_all_words() -> pd.DataFrame:
        return found.loc[[all(word in name for word in words) for name in map(_folded, found["author_name"])]]

    return _first_with_rows(
        f"No author has the id or name {query!r}. Try the surname alone.",
        lambda: found[found["author_id"] == query.strip()],
        lambda: found.loc[[sorted(_words(name)) == sorted(words) for name in found["author_name"]]],
        with_all_words,
        lambda: found,
    )


def find_articles(run: StoredRun, query: str) -> pd.DataFrame:
    """The article with that id or DOI, or those with these words in the title, most cited first."""
    columns, words = "article_id title year doi seed cited_by cites", _words(query)
    doi = re.search(r"10\.\d+/\S+", query.lower())

    def by_title() -> pd.DataFrame:
        found = rows(run, tables.ARTICLES, columns, _every(_starts("title", word) for word in words))
        whole = found.loc[[_words(title) == words for title in found["title"]]] if len(found) < 10_000 else found
        return whole if len(whole) else found

    return _first_with_rows(
        f"No article has the id, DOI or title words {query!r}. Try fewer words.",
        lambda: rows(run, tables.ARTICLES, columns, article_id=[query.strip()]),
        lambda: rows(run, tables.ARTICLES, columns, doi=[doi[0]] if doi else []),
        by_title,
    ).sort_values(["cited_by", "article_id"], ascending=[False, True], ignore_index=True)


def _first_with_rows(failure: str, *attempts: Callable[[], pd.DataFrame]) -> pd.DataFrame:
    for attempt in attempts:
        if len(found := attempt()):
            return found
    raise CommfindError(failure)


def _with_initials(words: list[str]) -> pc.Expression:
    """Names that hold each word or its initial, and at least one of the longer words in full."""
    longer = [word for word in words if len(word) > 2] or words
    some = reduce(or_, (_starts("author_name", word) for word in longer), pc.scalar(False))
    if len(longer) < 2:
        return _every(_starts("author_name", word) for word in words)
    return some & _every(_starts("author_name", word, or_initial=True) for word in words)


def _every(conditions: Iterable[pc.Expression]) -> pc.Expression:
    """All of the conditions. No condition matches nothing."""
    listed = list(conditions)
    return reduce(and_, listed) if listed else pc.scalar(False)


def _starts(column: str, word: str, or_initial: bool = False) -> pc.Expression:
    """Whether a word of the column starts with `word`, in any letter case and with any accents."""
    letters = [f"[{letter}{_accented().get(letter, '')}]" for letter in word]
    pattern = f"(?:{''.join(letters)}|{letters[0]}(?:\\PL|$))" if or_initial else "".join(letters)
    # Scripts such as Chinese have no spaces to start a word.
    start = r"(?:^|\PL)" if word.isascii() else ""
    return pc.match_substring_regex(pc.field(column), f"(?i){start}{pattern}")


@cache
def _accented() -> dict[str, str]:
    """The accented forms of each Latin, Greek and Cyrillic letter."""
    forms: dict[str, str] = {}
    for letter in map(chr, [*range(0xC0, 0x500), *range(0x1E00, 0x1F00)]):
        if (plain := _folded(letter)) != letter.lower():
            forms[plain] = forms.get(plain, "") + letter
    return forms


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))).lower()


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", _folded(text))
