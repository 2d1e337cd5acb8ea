"""How groups cite themselves and each other."""

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.groups.members import place_citations
from commfind.schema.tables import CLUSTER_CITATIONS, CLUSTER_LINKS, SINGLETONS

_INTERNAL = "citing_cluster = cited_cluster"


def cluster_citations(citations: DataFrame, memberships: DataFrame, clusters: DataFrame) -> DataFrame:
    """The citations that stay inside a cluster with an internal edge."""
    inside = place_citations(citations, memberships).where(_INTERNAL).withColumnRenamed("cited_cluster", "cluster")
    return CLUSTER_CITATIONS.conform(inside.join(clusters.where("internal_edges > 0"), on="cluster", how="semi"))


def cluster_links(citations: DataFrame, memberships: DataFrame) -> DataFrame:
    """Citations from each cluster to each other one."""
    across = place_citations(citations, memberships).where(f"NOT {_INTERNAL}")
    pairs = across.groupBy(F.col("citing_cluster").alias("cluster"), F.col("cited_cluster").alias("other"))
    return CLUSTER_LINKS.conform(pairs.agg(F.count("*").alias("citations")))


def cited_singletons(links: DataFrame, memberships: DataFrame, clusters: DataFrame) -> DataFrame:
    """The cited articles that are a cluster by themselves, with how widely they are cited."""
    alone = memberships.join(clusters.where("size = 1"), on="cluster", how="semi")
    cited = links.join(alone.selectExpr("article_id", "cluster AS other"), on="other", how="inner")
    return SINGLETONS.conform(
        cited.groupBy("article_id").agg(F.sum("citations").alias("citations"), F.count("*").alias("clusters"))
    )


def best_neighbours(links: DataFrame) -> DataFrame:
    """For each cluster, the other one that it has most citations with, in both directions. Ties go to the lower."""
    both_ways = links.union(links.select("other", "cluster", "citations"))
    totals = both_ways.groupBy("cluster", "other").agg(F.sum("citations").alias("citations"))
    # One number orders by citations and then by the lower cluster, and aggregates without a sort.
    strength = F.shiftleft("citations", 31) - F.col("other")
    return totals.groupBy("cluster").agg(
        F.max_by("other", strength).alias("neighbour"), F.max("citations").alias("neighbour_citations")
    )
