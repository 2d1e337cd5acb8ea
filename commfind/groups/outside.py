"""The works that each group cites most, among those that the corpus has no record of."""

from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from commfind.schema.tables import OUTSIDE_WORKS

WORKS = 10


def outside_works(references: DataFrame, members: DataFrame) -> DataFrame:
    """From references (citing, cited, cited_as): the `WORKS` that most of each group's articles cite, two at least."""
    placed = references.join(members.selectExpr("article_id AS citing", "cluster"), on="citing", how="inner")
    most_cited_first = Window.partitionBy("cluster").orderBy(F.desc("citations"), "cited")
    best = (
        placed.groupBy("cluster", "cited")
        .agg(F.count("*").alias("citations"))
        .where(F.col("citations") > 1)
        .withColumn("rank", F.row_number().over(most_cited_first))
        .where(F.col("rank") <= WORKS)
    )
    # Finding a spelling is slow, so it is done for the few best works only.
    spelled = placed.join(F.broadcast(best), on=["cluster", "cited"], how="inner").groupBy(best.columns)
    return OUTSIDE_WORKS.conform(spelled.agg(F.mode("cited_as", deterministic=True).alias("cited_as")))
