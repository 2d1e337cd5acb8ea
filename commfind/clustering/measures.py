"""The graph measures of clusters."""

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.groups.members import place_citations
from commfind.schema.tables import CLUSTERS
from commfind.spark.keys import hash_of


def measure_clusters(citations: DataFrame, memberships: DataFrame) -> DataFrame:
    """Size, internal edges, boundary, volume, conductance, IENR and hub share, on the simple undirected graph.

    `citations` are the graph of one clustering or, if they have a `clustering` column, of each of several.
    An edge to an article in no cluster is on the boundary. Conductance is null for a cluster that holds none or all of
    the graph, and the hub share for one without an internal edge.
    """
    within = ("clustering",) if "clustering" in citations.columns else ()
    edges = citations.where(~F.col("mutual") | (F.col("citing") < F.col("cited")))
    internal = F.col("citing_cluster") == F.col("cited_cluster")
    # Only internal edges name their article, so a cluster's boundary gathers in one row before any shuffle.
    ends = [
        F.struct(F.col(f"{end}_cluster").alias("cluster"), F.when(internal, hash_of(end)).alias("article"))
        for end in ("citing", "cited")
    ]
    inner_degree = F.when(F.col("article").isNotNull(), F.col("ends")).otherwise(0)
    counted = (
        place_citations(edges, memberships, within, how="left")
        .select(*within, F.inline(F.array(*ends)))
        .groupBy(*within, "cluster", "article")
        .agg(F.count("*").alias("ends"))
        .groupBy(*within, "cluster")
        .agg(
            F.sum("ends").alias("volume"),
            (F.sum(inner_degree) / 2).alias("internal_edges"),
            F.max(inner_degree).alias("hub_edges"),
        )
    )
    sizes = memberships.groupBy("clustering", "cluster").agg(F.count("*").alias("size"))
    totals = edges.groupBy(*within).agg((2 * F.count("*")).alias("total_volume"))
    boundary = F.col("volume") - 2 * F.col("internal_edges")
    smaller_side = F.least("volume", F.col("total_volume") - F.col("volume"))
    measured = (
        sizes.join(counted, on=[*within, "cluster"], how="left")
        .fillna(0, ["volume", "internal_edges"])
        .join(F.broadcast(totals), on=list(within) or None, how="inner")
    )
    return CLUSTERS.conform(
        measured.withColumns(
            {
                "boundary": boundary,
                "conductance": F.try_divide(boundary, smaller_side),
                "ienr": F.col("internal_edges") / F.col("size"),
                "hub_share": F.try_divide("hub_edges", "internal_edges"),
            }
        )
    )
