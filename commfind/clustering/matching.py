"""Matching the clusters of one clustering with those of another."""

from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from commfind.schema.tables import SLICE_MATCHES


def best_matches(primary: DataFrame, secondary: DataFrame) -> DataFrame:
    """Pair each primary cluster with the secondary cluster that shares most articles with it.

    Ties go to the higher Jaccard index, then to the lower cluster. Secondary clusters may overlap, and
    articles and clusters may be of any type that sorts.
    """
    ours, theirs = primary.select("article_id", "cluster"), secondary.selectExpr("article_id", "cluster AS match")
    # Joining on articles visits only the pairs that overlap.
    overlaps = (
        ours.join(theirs, on="article_id", how="inner")
        .groupBy("cluster", "match")
        .agg(F.count("*").alias("shared"))
        .join(_sizes(theirs, "match"), on="match", how="inner")
        .join(_sizes(ours, "cluster"), on="cluster", how="inner")
    )
    either = F.col("cluster_size") + F.col("match_size") - F.col("shared")
    scored = overlaps.withColumn("jaccard", F.col("shared") / either)
    best_first = Window.partitionBy("cluster").orderBy(F.desc("shared"), F.desc("jaccard"), "match")
    best = scored.withColumn("rank", F.row_number().over(best_first)).where("rank = 1")
    return best.select("cluster", "match", "shared", "jaccard")


def _sizes(memberships: DataFrame, cluster: str) -> DataFrame:
    return memberships.groupBy(cluster).agg(F.count("*").alias(f"{cluster}_size"))


def match_through_slices(primary: DataFrame, proxies: DataFrame, checks: DataFrame, jaccard: float) -> DataFrame:
    """The year-slice protocol: each primary cluster's best proxy in any slice, and that proxy's match in its slice.

    `proxies` and `checks` are the memberships of two methods in all slices, each with its slice's `year`.
    """
    slice_cluster = F.struct("year", "cluster").alias("cluster")
    slice_article = F.struct("year", "article_id").alias("article_id")
    first = best_matches(primary, proxies.select("article_id", slice_cluster))
    second = best_matches(proxies.select(slice_article, slice_cluster), checks.select(slice_article, slice_cluster))
    steps = first.selectExpr("cluster", "match.year", "match.cluster AS proxy", "jaccard AS proxy_jaccard").join(
        second.selectExpr("cluster.year", "cluster.cluster AS proxy", "match.cluster AS match", "jaccard"),
        on=["year", "proxy"],
        how="inner",
    )
    return SLICE_MATCHES.conform(steps.withColumn("kept", F.least("proxy_jaccard", "jaccard") >= jaccard))
