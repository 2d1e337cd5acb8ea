"""Figures for each cluster, for each author, and for all authors together."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F
from scipy.sparse import csr_array

from commfind.spark.partitions import map_groups, pack, unpack
from commfind.tables import AUTHOR_SUMMARY, AUTHORS, CLUSTER_AUTHORS

_COUNTS = ("clusters", "tier1", "tier2", "tier3")
_PIECE = 20_000
"""Rows of teams in one Arrow array, which holds 2 GB at most."""


def cluster_years(members: DataFrame) -> DataFrame:
    return members.groupBy("cluster").agg(
        F.min("year").alias("first_year"), F.median("year").alias("median_year"), F.max("year").alias("last_year")
    )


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


def author_profiles(authorships: DataFrame, articles: DataFrame, author_tiers: DataFrame, max_team: int) -> DataFrame:
    """Each author's articles, citations, co-authors and tiers. A team above `max_team` gives nobody a co-author."""
    written = authorships.join(articles, on="article_id", how="inner").select(
        F.xxhash64("article_id").alias("article"), "author_id", F.xxhash64("author_id").alias("author"), "cited_by"
    )
    with_teams = map_groups(
        written, "article", lambda rows: _with_teams(rows, max_team), "author_id string, cited_by int, team binary"
    )
    output = map_groups(
        with_teams, "author_id", _output, "author_id string, articles bigint, citations bigint, coauthors bigint"
    )
    # Rows come in no order, so grouping them before the shuffle would save nothing.
    standing = (
        author_tiers.repartition("author_id")
        .groupBy("author_id", "author_name")
        .agg(F.count("*").alias("clusters"), *_tier_counts(), F.count_if(F.col("tier").isNull()).alias("untiered"))
    )
    return AUTHORS.conform(standing.join(output, on="author_id", how="inner"))


def _with_teams(written: pa.Table, max_team: int) -> pa.Table:
    """Give each authorship its article's `team`, as packed hashes, or null where that is too large."""
    article = pd.factorize(written["article"].to_numpy())[0]
    sizes = np.bincount(article)
    teams = pack(np.r_[0, np.cumsum(sizes)], written["author"].to_numpy()[np.argsort(article)])
    linking = pa.array(article, mask=sizes[article] > max_team)
    pieces = [teams.take(linking[start : start + _PIECE]) for start in range(0, len(linking), _PIECE)]
    return written.select(["author_id", "cited_by"]).append_column("team", pa.chunked_array(pieces))


def _output(written: pa.Table) -> pa.Table:
    authors = pc.dictionary_encode(written["author_id"]).combine_chunks()
    author, (offsets, hashes) = authors.indices.to_numpy(), unpack(written["team"])
    colleague, everyone = pd.factorize(hashes)
    pairs = np.repeat(author, np.diff(offsets)), colleague
    met = csr_array((np.ones(len(colleague), bool), pairs), shape=(len(authors.dictionary), len(everyone)))
    return pa.table(
        {
            "author_id": authors.dictionary,
            "articles": np.bincount(author),
            "citations": np.bincount(author, written["cited_by"].to_numpy()).astype(np.int64),
            "coauthors": np.maximum(np.diff(met.indptr) - 1, 0, dtype=np.int64),
        }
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
        .union(authors.select(F.lit("all"), *_COUNTS))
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
