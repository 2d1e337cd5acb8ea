"""Who wrote with whom, and in which years, across the whole corpus."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd
import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.algorithms.author_pairs import coauthor_rows
from commfind.schema.tables import COAUTHORS
from commfind.spark.keys import hash_of, join_by_hash

_BYLINES_AT_ONCE = 50_000


def coauthors(authorships: DataFrame, articles: DataFrame, max_team: int) -> DataFrame:
    """Each pair of co-authors of these `articles` once. An article with over `max_team` authors links nobody."""

    def pairs(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        if filled := [batch for batch in batches if batch.num_rows]:
            yield from _pairs(pa.Table.from_batches(filled), max_team)

    dated = join_by_hash(authorships, "article_id", articles.select("article_id", "year"))
    return COAUTHORS.conform(
        dated.select(hash_of("article_id").alias("article"), "author_id", "year")
        .repartition("article")
        .mapInArrow(pairs, "author_id string, coauthor_id string, year int")
        # Few pairs repeat, so counting them before the shuffle would save nothing.
        .repartition("author_id", "coauthor_id")
        .groupBy("author_id", "coauthor_id")
        .agg(F.count("*").alias("articles"), F.min("year").alias("first_year"), F.max("year").alias("last_year"))
    )


def _pairs(written: pa.Table, max_team: int) -> Iterator[pa.RecordBatch]:
    """A row for each pair of authors of each article. Pairs far outnumber bylines, so they are made in pieces."""
    article, _ = pd.factorize(written["article"].to_numpy())
    author, ids = pd.factorize(written["author_id"].to_pandas(), sort=True)
    ids, years = pa.array(ids.to_numpy(), pa.string()), written["year"].combine_chunks()
    teams = pd.DataFrame({"article_id": article, "author_id": author, "row": np.arange(len(written))})
    for _, piece in teams.groupby((np.cumsum(np.bincount(article)) // _BYLINES_AT_ONCE)[article]):
        found = coauthor_rows(piece, max_team)
        columns = {name: ids.take(found[name].to_numpy()) for name in ("author_id", "coauthor_id")}
        yield pa.record_batch(columns | {"year": years.take(found["row"].to_numpy())})
