"""A user's own clustering, fitted to the graph."""

from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from commfind.schema.tables import MEMBERSHIPS


def adopt(name: str, labelled: DataFrame) -> DataFrame:
    """Number the clusters of nodes with a `label` as we number ours. A node whose label is null stands alone."""
    group = F.struct("label", F.when(F.col("label").isNull(), F.col("article_id")).alias("alone"))
    grouped = labelled.withColumn("group", group)
    clusters = grouped.groupBy("group").agg(F.count("*").alias("size"), F.min("article_id").alias("lowest"))
    numbered = clusters.withColumn("cluster", F.row_number().over(Window.orderBy(F.desc("size"), "lowest")))
    return MEMBERSHIPS.conform(grouped.join(numbered, on="group", how="inner").withColumn("clustering", F.lit(name)))
