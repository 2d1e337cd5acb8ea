"""Finding an article from what a user types."""

import re

import pandas as pd

from commfind import folding
from commfind.results.reader import Run, as_pandas
from commfind.results.search import all_of, first_with_rows, has_word_starting
from commfind.schema import tables


def find_articles(run: Run, query: str) -> pd.DataFrame:
    """The article with that id or DOI, or those with these words in the title, most cited first."""
    columns, words = "article_id title year doi journal seed cited_by cites times_cited", folding.words(query)
    doi = re.search(r"10\.\d+/\S+", query.lower())

    def by_title() -> pd.DataFrame:
        candidates = run.scan(tables.ARTICLES, columns, has_word_starting("title", sorted(words, key=len)[-1:]))
        found = as_pandas(candidates.filter(all_of(has_word_starting("title", [word]) for word in words)))
        whole = found.loc[[folding.words(title) == words for title in found["title"]]] if len(found) < 10_000 else found
        return whole if len(whole) else found

    return first_with_rows(
        f"No article has the id, DOI or title words {query!r}. Try fewer words.",
        lambda: run.rows(tables.ARTICLES, columns, article_id=[query.strip()]),
        lambda: run.rows(tables.ARTICLES, columns, doi=[doi[0]] if doi else []),
        by_title,
    ).sort_values(["cited_by", "article_id"], ascending=[False, True], ignore_index=True)
