"""The merges and splits that could have gone the other way."""

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from commfind.schema.tables import AUTHOR_DOUBTS


def author_doubts(identified: DataFrame) -> DataFrame:
    """From bylines with their final `author_id`, and the `part` and `rival` that their blocks recorded."""
    merged = (
        identified.where(F.col("part").isNotNull())
        .groupBy("author_id", "part")
        .agg(F.sort_array(F.collect_set("article_id")).alias("articles"), _chance(F.min("part_odds")))
    )
    others = identified.select(F.col("byline").alias("rival"), F.col("author_id").alias("other_id"))
    kept_apart = (
        identified.where(F.col("rival").isNotNull())
        .join(others, on="rival", how="inner")
        .where(F.col("author_id") != F.col("other_id"))
        .groupBy(F.least("author_id", "other_id").alias("one"), F.greatest("author_id", "other_id").alias("other"))
        .agg(_chance(F.max("rival_odds")))
        .withColumnsRenamed({"one": "author_id", "other": "other_id"})
    )
    return AUTHOR_DOUBTS.conform(merged.unionByName(kept_apart, allowMissingColumns=True))


def _chance(log_odds: Column) -> Column:
    return F.round(1 / (1 + F.exp(-log_odds)), 2).alias("chance")
