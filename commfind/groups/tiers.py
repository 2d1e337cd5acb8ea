"""Tiers of articles."""

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from commfind.schema.tables import ARTICLE_TIERS
from commfind.spark.keys import hash_of, join_by_hash


def article_tiers(memberships: DataFrame, cluster_citations: DataFrame, top_percent: int = 10) -> DataFrame:
    """Rank the articles of each cluster with an internal citation by the citations that they get from inside it.

    Tier 1 is the top tenth, rounded down. Articles that tie across its edge all stay out, so a cluster of under ten
    articles has no Tier 1. Tier 3 is the uncited, and Tier 2 the rest.
    """
    ranked = _ranked(_with_citations(memberships, cluster_citations), "citations", [], top_percent)
    return ARTICLE_TIERS.conform(ranked.where(F.col("tier").isNotNull()))


def record_tiers(
    memberships: DataFrame, cluster_citations: DataFrame, articles: DataFrame, by_times_cited: bool, top_percent: int
) -> DataFrame:
    """The same for topics and areas, where every record gets a rank, even if nothing cites it.

    Ties go to the record with more times cited, then more citations in the graph, and then to the newer one. A corpus
    without citations has its tiers `by_times_cited`. A group in which nothing is cited has ranks but no tiers.
    """
    known = articles.selectExpr("article_id", "coalesce(times_cited, 0) AS times_cited", "cited_by", "year")
    counted = join_by_hash(_with_citations(memberships, cluster_citations), "article_id", known)
    ties = [F.desc("times_cited"), F.desc("cited_by"), F.desc("year")]
    return ARTICLE_TIERS.conform(_ranked(counted, "times_cited" if by_times_cited else "citations", ties, top_percent))


def _with_citations(memberships: DataFrame, cluster_citations: DataFrame) -> DataFrame:
    received = cluster_citations.groupBy(hash_of("cited").alias("article")).agg(F.count("*").alias("citations"))
    members = memberships.withColumn("article", hash_of("article_id"))
    return members.join(received, on="article", how="left").fillna(0, "citations")


def _ranked(members: DataFrame, measure: str, ties: list[Column], top_percent: int) -> DataFrame:
    group = Window.partitionBy("cluster")
    as_much_cited = F.count("*").over(group.orderBy(F.desc(measure)))
    places = F.floor(F.count("*").over(group) * top_percent / 100)
    tier = F.when(F.col(measure) == 0, 3).when(as_much_cited <= places, 1).otherwise(2)
    return members.withColumns(
        {
            "tier": F.when(F.max(measure).over(group) > 0, tier),
            "rank": F.row_number().over(group.orderBy(F.desc(measure), *ties, "article_id")),
        }
    )
