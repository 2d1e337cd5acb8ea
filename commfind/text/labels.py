"""Labels: the phrases that recur in a cluster's titles and are rare in those of the other clusters."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from commfind.spark.partitions import map_groups
from commfind.tables import LABELS
from commfind.text.lexicon import Lexicon, expand, words

MAX_WORDS = 4
LENGTH_BONUS = 1.25
"""High enough that "tachyon condensation" beats "tachyon" where it makes up half of its uses."""
CANDIDATES = 40
"""Phrases of each cluster that get a spelling and a score: its most frequent, with a bonus for length."""
LABEL_PHRASES, KEYWORDS = 3, 10
_PHRASES = (
    "cluster int, phrase bigint, titles bigint, cluster_titles bigint, length bigint, "
    "spelling string, terms array<bigint>"
)


def recurring_phrases(titles: DataFrame, lexicon: Lexicon) -> DataFrame:
    """Runs of up to four terms that stand in two or more `titles` of a cluster, with their usual spelling there."""
    return map_groups(titles.select("cluster", "title"), "cluster", lambda rows: _phrases(rows, lexicon), _PHRASES)


def label_clusters(phrases: DataFrame) -> DataFrame:
    """Each cluster's best phrases that share no term.

    A phrase scores p log(1 + p / q), with a bonus for length. p is its share of the cluster's titles, not counting
    the first, and q its share of the titles of the other clusters, counted where it recurs.
    """
    sizes = phrases.select("cluster", "cluster_titles").distinct().agg(F.sum("cluster_titles").alias("all_titles"))
    elsewhere = F.sum("titles").over(Window.partitionBy("phrase")) - F.col("titles")
    p, q = (F.col("titles") - 1) / F.col("cluster_titles"), (elsewhere + 1) / F.col("all_titles")
    score = p * F.log1p(p / q) * F.pow("length", LENGTH_BONUS)
    ranked = (
        phrases.crossJoin(F.broadcast(sizes))
        .withColumn("entry", F.struct((-score).alias("cost"), "spelling", "terms"))
        .where(F.col("spelling").isNotNull())
        .groupBy("cluster")
        .agg(F.sort_array(F.collect_list("entry")).alias("ranked"))
    )
    chosen = F.aggregate(
        "ranked",
        F.slice("ranked", 1, 0),
        lambda taken, entry: F.when(F.arrays_overlap(F.flatten(taken["terms"]), entry["terms"]), taken).otherwise(
            F.concat(taken, F.array(entry))
        ),
    )
    best = {"label": LABEL_PHRASES, "keywords": KEYWORDS}
    listed = {name: F.array_join(F.slice("chosen.spelling", 1, count), "; ") for name, count in best.items()}
    return LABELS.conform(ranked.withColumn("chosen", chosen).withColumns(listed))


def _phrases(rows: pa.Table, lexicon: Lexicon) -> pa.Table:
    shouted = pc.utf8_is_upper(rows["title"])
    offsets, positions, items = expand(pc.if_else(shouted, pc.utf8_lower(rows["title"]), rows["title"]), words)
    codes, spellings = pd.factorize(np.array(items, object))
    word = codes[positions]
    term = np.array([lexicon.term(spelling) for spelling in spellings], np.uint64).view(np.int64)[word]
    title = np.repeat(np.arange(len(rows)), np.diff(offsets))
    cluster = rows["cluster"].to_numpy()

    found = _occurrences(term, title, cluster)
    counted = found.drop_duplicates(["phrase", "title"]).groupby(["cluster", "phrase", "length"], sort=False).size()
    phrases = counted[counted > 1].reset_index(name="titles")
    phrases["cluster_titles"] = phrases["cluster"].map(pd.Series(cluster).value_counts())
    phrases["promise"] = (phrases["titles"] - 1) * phrases["length"] ** LENGTH_BONUS
    candidates = phrases.sort_values(["promise", "phrase"], ascending=False).groupby("cluster").head(CANDIDATES)

    found = found.merge(candidates[["cluster", "phrase"]])
    bounds = np.r_[0, np.cumsum(found["length"])].astype(np.int32)
    spans = np.repeat(found["start"].to_numpy() - bounds[:-1], found["length"]) + np.arange(bounds[-1])
    spelled = pa.ListArray.from_arrays(bounds, pa.array(spellings, pa.string()).take(word[spans]))
    found["spelling"] = pc.binary_join(spelled, " ").to_numpy(zero_copy_only=False)
    capital = np.array([spelling[:1].isupper() for spelling in spellings], bool)[word]
    found["vote"] = _votes(capital, term, title, shouted.to_numpy(), offsets)[found["start"]]
    usual = (
        found.reset_index()
        .groupby(["cluster", "phrase", "spelling"], as_index=False)
        .agg(votes=("vote", "sum"), example=("index", "first"))
        .sort_values(["votes", "spelling"], ascending=False)
        .drop_duplicates(["cluster", "phrase"])
    )
    table = phrases.merge(usual, how="left", on=["cluster", "phrase"])
    columns = {name: pa.array(table[name]) for name in ("cluster", "phrase", "titles", "cluster_titles", "length")}
    example = pa.array(table["example"], pa.int64(), from_pandas=True)
    spelling = pa.array(table["spelling"].astype(object), pa.string(), from_pandas=True)
    return pa.table(
        columns | {"spelling": spelling, "terms": pa.ListArray.from_arrays(bounds, term[spans]).take(example)}
    )


def _occurrences(term: np.ndarray, title: np.ndarray, cluster: np.ndarray) -> pd.DataFrame:
    """Every run of terms within a title: its hash, first word and length."""
    runs, start = [], np.flatnonzero(term)
    phrase = term[start]
    for length in range(1, MAX_WORDS + 1):
        columns = {"cluster": cluster[title[start]], "title": title[start], "phrase": phrase, "start": start}
        run = pd.DataFrame(columns | {"length": length})
        # A phrase that stands once in its cluster cannot begin one that recurs.
        recurs = run.duplicated(["cluster", "phrase"], keep=False).to_numpy()
        runs.append(run[recurs])
        following = np.minimum(start + length, len(term) - 1)
        grows = recurs & (start + length < len(term)) & (term[following] != 0) & (title[following] == title[start])
        start, phrase = start[grows], phrase[grows] * 1_000_003 + term[following[grows]]
    return pd.concat(runs, ignore_index=True)


def _votes(
    capital: np.ndarray, term: np.ndarray, title: np.ndarray, shouted: np.ndarray, offsets: np.ndarray
) -> np.ndarray:
    """How much each word's place says of its spelling: little at the start, in Title Case or in CAPITALS."""
    first = np.arange(len(term)) == offsets[title]
    in_sentence_case = np.bincount(title[(term != 0) & ~capital], minlength=len(shouted)) > np.bincount(
        title[(term != 0) & capital & ~first], minlength=len(shouted)
    )
    return np.where(shouted[title], 1, np.where(in_sentence_case[title] & ~first, 10_000, 100))
