"""Joining groups with their articles and citations."""

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from commfind.settings.selection import SizeRange


def in_range(sizes: SizeRange) -> Column:
    return F.col("size").between(sizes.min_size, sizes.max_size)


def members_in_range(memberships: DataFrame, clusters: DataFrame, articles: DataFrame, sizes: SizeRange) -> DataFrame:
    """The articles of the clusters in the size range, with their `cluster`."""
    members = memberships.join(clusters.where(in_range(sizes)), on="cluster", how="semi")
    return articles.join(members, on="article_id", how="inner")


def place_citations(citations: DataFrame, memberships: DataFrame, within: tuple[str, ...] = ()) -> DataFrame:
    """Add `citing_cluster` and `cited_cluster`, from the memberships that agree on the columns `within`."""
    for end in ("citing", "cited"):
        ends = memberships.select(*within, F.col("article_id").alias(end), F.col("cluster").alias(f"{end}_cluster"))
        citations = citations.join(ends, on=[*within, end], how="inner")
    return citations


def years_of(members: DataFrame) -> DataFrame:
    return members.groupBy("cluster").agg(
        F.min("year").alias("first_year"), F.median("year").alias("median_year"), F.max("year").alias("last_year")
    )
