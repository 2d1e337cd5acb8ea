"""Finding an author from what a user types."""

import pandas as pd
import pyarrow.compute as pc

from commfind import folding
from commfind.errors import CommfindError
from commfind.folding import folded
from commfind.results.communities import named
from commfind.results.reader import Run, as_pandas
from commfind.results.search import all_of, first_with_rows, has_word_starting
from commfind.schema import tables


def find_authors(run: Run, query: str) -> pd.DataFrame:
    """The author with that id, or those with that name, most cited first. A given name also finds its initial."""
    if not run.has(tables.AUTHORS):
        raise CommfindError("This run has no authors. Run it again with --authorships, or with exports that name them.")
    words = folding.words(query)
    longer = [word for word in words if len(word) > 2] or words
    by_id = pc.field("author_id") == query.strip()
    # One pattern narrows the whole table down, and only what is left meets the others.
    candidates = run.scan(tables.AUTHORS, where=by_id | has_word_starting("author_name", longer))
    by_name = all_of(has_word_starting("author_name", [word], or_initial=len(longer) > 1) for word in words)
    found = as_pandas(candidates.filter(by_id | by_name))
    found = named(found).sort_values(["citations", "author_id"], ascending=[False, True], ignore_index=True)

    def with_all_words() -> pd.DataFrame:
        return found.loc[[all(word in name for word in words) for name in map(folded, found["author_name"])]]

    return first_with_rows(
        f"No author has the id or name {query!r}. Try the surname alone.",
        lambda: found[found["author_id"] == query.strip()],
        lambda: found.loc[[sorted(folding.words(name)) == sorted(words) for name in found["author_name"]]],
        with_all_words,
        lambda: found,
    )
