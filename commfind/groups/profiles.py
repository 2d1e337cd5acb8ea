"""Each group's years and growth, and the topic that it lies in."""

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.groups.growth import Periods, growth
from commfind.schema.tables import PROFILES
from commfind.spark.keys import join_by_hash
from commfind.spark.partitions import map_whole

_YEARS = ("cluster", "first_year", "median_year", "last_year")
_GROWTH = ("growth", "growth_ratio", "recent_share", "earlier_share", "recent_from", "earlier_from", "growth_p")


def years_and_growth(members: DataFrame, periods: Periods | None) -> DataFrame:
    """From rows of (cluster, year): each group's span of years, and its growth if there are `periods`."""
    span = [F.min("year").alias("first_year"), F.median("year").alias("median_year"), F.max("year").alias("last_year")]
    if periods is None:
        return members.groupBy("cluster").agg(*span)
    year = F.col("year")
    counted = members.groupBy("cluster").agg(
        *span,
        F.count_if(year >= periods.recent_from).alias("recent"),
        F.count_if(year.between(periods.before_from, periods.recent_from - 1)).alias("before"),
        F.count_if(year < periods.recent_from).alias("all_earlier"),
    )

    def with_growth(rows: pa.Table) -> pa.Table:
        recent, before, all_earlier = (rows[name].to_numpy() for name in ("recent", "before", "all_earlier"))
        return pa.table({name: rows[name] for name in _YEARS} | growth(recent, before, all_earlier, periods))

    schema = ", ".join(f"{name} {kind}" for name, kind, _ in PROFILES.columns if name in (*_YEARS, *_GROWTH))
    return map_whole(counted, with_growth, schema)


def main_topics(members: DataFrame, topics: DataFrame) -> DataFrame:
    """From rows of (cluster, article_id): the `topic` that holds most of each group. Ties go to the lower."""
    placed = join_by_hash(members, "article_id", topics.selectExpr("article_id", "cluster AS topic"), how="left")
    held = F.when(F.col("topic").isNotNull(), F.col("count"))
    best = F.max_by("topic", F.struct(held, -F.col("topic")))
    counted = placed.repartition("cluster").groupBy("cluster", "topic").count()
    return counted.groupBy("cluster").agg(best.alias("topic"), (F.max(held) / F.sum("count")).alias("topic_share"))
