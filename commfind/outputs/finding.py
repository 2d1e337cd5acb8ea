"""Finding an author or an article from what a user types."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, reduce
from operator import and_

import pandas as pd
import pyarrow.compute as pc

from commfind import tables
from commfind.errors import CommfindError
from commfind.outputs.communities import named
from commfind.outputs.lookup import as_pandas, rows, scan
from commfind.store.reading import StoredRun


def find_authors(run: StoredRun, query: str) -> pd.DataFrame:
    """The author with that id, or those with that name, most cited first. A given name also finds its initial."""
    if not run.has(tables.AUTHORS):
        raise CommfindError("This run has no authors. Run it again with --authorships, or with exports that name them.")
    words = _words(query)
    longer = [word for word in words if len(word) > 2] or words
    by_id = pc.field("author_id") == query.strip()
    # One pattern narrows the whole table down, and only what is left meets the others.
    candidates = scan(run, tables.AUTHORS, where=by_id | _starts("author_name", longer))
    by_name = _every(_starts("author_name", [word], or_initial=len(longer) > 1) for word in words)
    found = as_pandas(candidates.filter(by_id | by_name))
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
        candidates = scan(run, tables.ARTICLES, columns, _starts("title", sorted(words, key=len)[-1:]))
        found = as_pandas(candidates.filter(_every(_starts("title", [word]) for word in words)))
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


def _every(conditions: Iterable[pc.Expression]) -> pc.Expression:
    """All of the conditions. No condition matches nothing."""
    listed = list(conditions)
    return reduce(and_, listed) if listed else pc.scalar(False)


def _starts(column: str, words: list[str], or_initial: bool = False) -> pc.Expression:
    """Whether a word of the column starts with one of `words`, in any letter case and with any accents."""
    patterns = []
    for word in words:
        letters = [f"[{letter}{_accented().get(letter, '')}]" for letter in word]
        # Scripts such as Chinese have no spaces to start a word.
        start = "(?:^|[^a-zÀ-ɏ])" if word.isascii() else ""
        patterns += [start + "".join(letters), *([f"{start}{letters[0]}(?:\\PL|$)"] if or_initial else [])]
    return pc.match_substring_regex(pc.field(column), f"(?i){'|'.join(patterns)}") if words else pc.scalar(False)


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
