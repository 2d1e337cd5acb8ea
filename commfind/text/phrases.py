"""The phrases that recur in each cluster's titles. A phrase is a run of terms, with no stop word or punctuation."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame

from commfind.spark.partitions import map_groups
from commfind.text.lexicon import Lexicon, words
from commfind.text.token_cache import TokenCache

MAX_WORDS = 4
LENGTH_BONUS = 1.25
"""The power of its length that favours a phrase: "tachyon condensation" beats "tachyon" with half of its uses."""
CANDIDATES = 40
"""Only so many of a cluster's phrases, its most frequent, get a spelling. The others just count against rivals."""
_COUNTS = ("cluster", "phrase", "titles", "cluster_titles", "length")
_SCHEMA = ", ".join([*(f"{name} bigint" for name in _COUNTS), "spelling string", "terms array<bigint>"])


@dataclass(frozen=True)
class _Words:
    """All the words of some titles, end to end."""

    title: np.ndarray
    term: np.ndarray
    """0 where a phrase cannot go on."""
    spelling: pa.DictionaryArray
    vote: np.ndarray
    """How much a word's place says of its usual spelling."""
    after_name: np.ndarray
    """Whether it follows a word that is no term but begins a name, as in "New York" and "El Niño"."""


def recurring_phrases(titles: DataFrame, lexicon: Lexicon) -> DataFrame:
    """Each phrase that stands in two or more `titles` of a cluster, with its usual spelling there."""
    return map_groups(titles.select("cluster", "title"), "cluster", lambda rows: _phrases(rows, lexicon), _SCHEMA)


def _phrases(rows: pa.Table, lexicon: Lexicon) -> pa.Table:
    text, cluster = _words(rows["title"], lexicon), rows["cluster"].to_numpy()
    found = _occurrences(text, cluster)
    counted = found.drop_duplicates(["phrase", "title"]).groupby(["cluster", "phrase", "length"], sort=False).size()
    phrases = counted[counted > 1].reset_index(name="titles")
    phrases["cluster_titles"] = phrases["cluster"].map(pd.Series(cluster).value_counts())
    phrases["promise"] = (phrases["titles"] - 1) * phrases["length"] ** LENGTH_BONUS
    candidates = phrases.sort_values(["promise", "phrase"], ascending=False).groupby("cluster").head(CANDIDATES)

    found = found.merge(candidates[["cluster", "phrase"]])
    spellings, terms = _spelled(text, found["start"].to_numpy(), found["length"].to_numpy())
    usual = (
        found.assign(spelling=spellings.to_numpy(zero_copy_only=False), vote=text.vote[found["start"]])
        .reset_index()
        .groupby(["cluster", "phrase", "spelling"], as_index=False)
        .agg(votes=("vote", "sum"), example=("index", "first"))
        .sort_values(["votes", "spelling"], ascending=False)
        .drop_duplicates(["cluster", "phrase"])
    )
    phrases = phrases.merge(usual, how="left", on=["cluster", "phrase"])
    example = pa.array(phrases["example"], pa.int64(), from_pandas=True)
    counts = {name: pa.array(phrases[name], pa.int64()) for name in _COUNTS}
    return pa.table(counts | {"spelling": spellings.take(example), "terms": terms.take(example)})


def _words(titles: pa.ChunkedArray, lexicon: Lexicon) -> _Words:
    shouted = pc.utf8_is_upper(titles)
    offsets, written = TokenCache(words, pa.large_string()).translate(
        pc.if_else(shouted, pc.utf8_lower(titles), titles)
    )
    spelling = written.dictionary_encode().cast(pa.dictionary(pa.int32(), pa.string()))
    distinct, word = spelling.dictionary.to_pylist(), spelling.indices.to_numpy()
    term = np.array([lexicon.term(each) for each in distinct], np.uint64).view(np.int64)[word]
    title = np.repeat(np.arange(len(titles)), np.diff(offsets))

    # A capital means little at the start of a title or in Title Case, and nothing in a title that is all CAPITALS.
    capital = np.array([each[:1].isupper() for each in distinct], bool)[word]
    first = np.arange(len(term)) == offsets[title]
    small, large = (
        np.bincount(title[(term != 0) & kind], minlength=len(titles)) for kind in (~capital, capital & ~first)
    )
    vote = np.select([shouted.to_numpy()[title], (small > large)[title] & ~first], [1, 10_000], 100)
    opens_clause = first | np.roll(np.array([not each for each in distinct], bool)[word], 1)
    begins_name = capital & (term == 0) & (small > large)[title] & ~opens_clause
    return _Words(title, term, spelling, vote, np.roll(begins_name, 1) & capital & ~first)


def _occurrences(text: _Words, cluster: np.ndarray) -> pd.DataFrame:
    """Every run of terms that occurs again in its cluster: its hash, its first word and its length."""
    term, title = np.append(text.term, 0), np.append(text.title, -1)
    runs, start = [], np.flatnonzero(term)
    phrase = term[start]
    for length in range(1, MAX_WORDS + 1):
        columns = {"cluster": cluster[title[start]], "title": title[start], "phrase": phrase, "start": start}
        run = pd.DataFrame(columns | {"length": length})
        # A phrase that stands once in its cluster cannot begin one that recurs.
        recurs = run.duplicated(["cluster", "phrase"], keep=False).to_numpy()
        runs.append(run[recurs])
        following = start + length
        grows = recurs & (term[following] != 0) & (title[following] == title[start])
        start, phrase = start[grows], phrase[grows] * 1_000_003 + term[following[grows]]
    return pd.concat(runs, ignore_index=True)


def _spelled(text: _Words, starts: np.ndarray, lengths: np.ndarray) -> tuple[pa.Array, pa.Array]:
    """Runs of words as they were written, and as lists of terms."""
    before = text.after_name[starts]
    bounds, places = _runs(starts - before, lengths + before)
    written = pa.ListArray.from_arrays(bounds, text.spelling.take(places).dictionary_decode())
    bounds, places = _runs(starts, lengths)
    return pc.binary_join(written, " "), pa.ListArray.from_arrays(bounds, text.term[places])


def _runs(starts: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The bounds of the runs when they are laid end to end, and the place of each of their words."""
    bounds = np.r_[0, np.cumsum(lengths)].astype(np.int32)
    return bounds, np.repeat(starts - bounds[:-1], lengths) + np.arange(bounds[-1])
