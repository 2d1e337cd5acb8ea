"""Tiers of articles."""

from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from commfind.schema.tables import ARTICLE_TIERS


def article_tiers(memberships: DataFrame, cluster_citations: DataFrame, top_percent: int = 10) -> DataFrame:
    """Rank the articles of each cluster with an internal citation by the citations that they get from inside it.

    Tier 1 is the top tenth, rounded down. Articles that tie across its edge all stay out, so a cluster of under ten
    articles has no Tier 1. Tier 3 is the uncited, and Tier 2 the rest.
    """
    received = cluster_citations.groupBy(F.col("cited").alias("article_id")).agg(F.count("*").alias("citations"))
    counted = memberships.join(received, on="article_id", how="left").fillna(0, "citations")
    cluster = Window.partitionBy("cluster")
    as_much_cited = F.count("*").over(cluster.orderBy(F.desc("citations")))
    places = F.floor(F.count("*").over(cluster) * top_percent / 100)
    ranked = counted.withColumns(
        {
            "tier": F.when(F.col("citations") == 0, 3).when(as_much_cited <= places, 1).otherwise(2),
            "rank": F.row_number().over(cluster.orderBy(F.desc("citations"), "article_id")),
            "most_cited": F.max("citations").over(cluster),
        }
    )
    return ARTICLE_TIERS.conform(ranked.where("most_cited > 0"))
