"""Joining groups with their articles and citations."""

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from commfind.settings.selection import SizeRange
from commfind.spark.keys import join_by_hash


def in_range(sizes: SizeRange) -> Column:
    return F.col("size").between(sizes.min_size, sizes.max_size)


def sized_members(memberships: DataFrame, groups: DataFrame) -> DataFrame:
    """Rows of (cluster, article_id, size) for the articles of `groups`."""
    return memberships.select("cluster", "article_id").join(groups.select("cluster", "size"), "cluster", "inner")


def members_from(memberships: DataFrame, clusters: DataFrame, min_size: int) -> DataFrame:
    """The memberships in the clusters of at least this size."""
    if min_size <= 1:
        return memberships
    return memberships.join(clusters.where(F.col("size") >= min_size), on="cluster", how="semi")


def place_citations(
    citations: DataFrame, memberships: DataFrame, within: tuple[str, ...] = (), how: str = "inner"
) -> DataFrame:
    """Add `citing_cluster` and `cited_cluster`, from the memberships that agree on the columns `within`."""
    for end in ("citing", "cited"):
        ends = memberships.select(*within, "article_id", F.col("cluster").alias(f"{end}_cluster"))
        citations = join_by_hash(citations, end, ends, how, *within)
    return citations


def draw(*keys: Column | str) -> Column:
    """A number from 0 to 1 that looks random but depends on the keys alone, for sampling."""
    return F.xxhash64(*keys) / 2.0**64 + 0.5
