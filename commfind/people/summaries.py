"""Figures for each cluster, and for all authors together."""

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from commfind.schema.tables import AUTHOR_SUMMARY, CLUSTER_AUTHORS

_COUNTS = ("clusters", "tier1", "tier2", "tier3")


def cluster_authors(author_tiers: DataFrame) -> DataFrame:
    """Who writes in each cluster, how much, and in which groups."""
    return CLUSTER_AUTHORS.conform(
        author_tiers.groupBy("cluster").agg(
            F.count("*").alias("authors"),
            *_tier_counts(),
            F.avg("articles").alias("articles_per_author"),
            F.count_if(F.col("articles") <= 2).alias("with_1_or_2_articles"),
            F.count_if(F.col("articles") >= 5).alias("with_5_or_more_articles"),
            F.avg("citations").alias("citations_per_author"),
            F.max("coauthor_group").alias("coauthor_groups"),
            F.count_if(F.col("coauthor_group") == 1).alias("largest_group"),
        )
    )


def author_summary(authors: DataFrame, author_tiers: DataFrame, communities: DataFrame) -> DataFrame:
    """How many clusters an author writes in, and at which tier: over all clusters, the convergent and the selected."""
    reached = F.array(F.lit("convergent"), F.when(F.col("selected"), "selected"))
    levels = communities.where("convergent").select("cluster", F.explode(F.array_compact(reached)).alias("level"))
    per_author = (
        author_tiers.join(F.broadcast(levels), on="cluster", how="inner")
        .groupBy("level", "author_id")
        .agg(F.count("*").alias("clusters"), *_tier_counts())
        .select("level", *_COUNTS)
        .union(authors.where("clusters > 0").select(F.lit("all"), *_COUNTS))
    )
    # Millions of authors share a few thousand combinations of counts.
    counts = per_author.groupBy("level", *_COUNTS).agg(F.count("*").alias("n"))
    value, n = F.col("value"), F.col("n")
    shares = {"share_1": value == 1, "share_2_to_5": value.between(2, 5), "share_6_or_more": value >= 6}
    return AUTHOR_SUMMARY.conform(
        counts.unpivot(["level", "n"], list(_COUNTS), "measure", "value")
        .groupBy("level", "measure")
        .agg(
            F.sum(n).alias("authors"),
            F.min(value).alias("min"),
            F.percentile(value, 0.5, n).alias("median"),
            (F.sum(value * n) / F.sum(n)).alias("mean"),
            F.max(value).alias("max"),
            *((F.sum(F.when(holds, n).otherwise(0)) / F.sum(n)).alias(name) for name, holds in shares.items()),
        )
    )


def _tier_counts() -> list[Column]:
    return [F.count_if(F.col("tier") == tier).alias(f"tier{tier}") for tier in (1, 2, 3)]
