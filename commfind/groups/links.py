"""How groups cite themselves and each other."""

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.algorithms.group_links import strongest
from commfind.groups.members import place_citations
from commfind.schema.tables import CLUSTER_CITATIONS, CLUSTER_LINKS, SINGLETONS
from commfind.spark.partitions import map_groups

_INTERNAL = "citing_cluster = cited_cluster"


def cluster_citations(citations: DataFrame, memberships: DataFrame, clusters: DataFrame | None = None) -> DataFrame:
    """The citations that stay inside a group. With `clusters`, only those of a cluster that has an internal edge."""
    inside = place_citations(citations, memberships).where(_INTERNAL).withColumnRenamed("cited_cluster", "cluster")
    if clusters is not None:
        inside = inside.join(clusters.where("internal_edges > 0"), on="cluster", how="semi")
    return CLUSTER_CITATIONS.conform(inside)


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
    """For each group, the other one that it has most citations with, in both directions. Ties go to the lower."""

    def best(rows: pa.Table) -> pa.Table:
        # A link comes twice where both of its ends belong to this task.
        found = strongest(rows.drop_columns("end").to_pandas().drop_duplicates(["cluster", "other"]), 1)
        found = found[found["cluster"].isin(rows["end"].unique().to_numpy())]
        return pa.Table.from_pandas(found, CLUSTER_LINKS.arrow, preserve_index=False)

    at_both_ends = CLUSTER_LINKS.conform(links).withColumn("end", F.explode(F.array("cluster", "other")))
    return map_groups(at_both_ends, "end", best, CLUSTER_LINKS.ddl).toDF("cluster", "neighbour", "neighbour_citations")
