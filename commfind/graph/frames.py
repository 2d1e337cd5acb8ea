"""The graphs as GraphFrames, and what needs the whole of one: PageRank."""

from graphframes import GraphFrame
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from commfind.schema import tables
from commfind.settings.optional import PageRankSettings
from commfind.spark.jars import GRAPHFRAMES, require


def citation_graph(articles: DataFrame, citations: DataFrame, memberships: DataFrame, tiers: DataFrame) -> GraphFrame:
    """Articles with their cluster and tier, and an edge from each citing article to the cited one."""
    vertices = (
        articles.join(memberships, on="article_id", how="inner")
        .join(tiers.select("article_id", "tier"), on="article_id", how="left")
        .select(F.col("article_id").alias("id"), "year", "title", "seed", "cited_by", "cluster", "tier")
    )
    return _graph(vertices, citations.select("citing", "cited").toDF("src", "dst"))


def coauthorship_graph(author_tiers: DataFrame, coauthors: DataFrame) -> GraphFrame:
    """Authors, and one edge for each pair of co-authors, from the lower id, with their number of joint articles.

    `tiers` maps each of an author's clusters to their tier there. `cluster` and `tier` are those of the cluster with
    their best tier, and then most of their articles.
    """
    best = F.struct(F.coalesce("tier", F.lit(4)), -F.col("articles"), "cluster")
    vertices = author_tiers.groupBy(F.col("author_id").alias("id"), F.col("author_name").alias("name")).agg(
        F.min_by("cluster", best).alias("cluster"),
        F.min("tier").alias("tier"),
        F.map_from_entries(F.sort_array(F.collect_list(F.struct("cluster", "tier")))).alias("tiers"),
    )
    edges = coauthors.selectExpr("author_id AS src", "coauthor_id AS dst", "articles")
    return _graph(vertices, edges)


def article_pagerank(citations: DataFrame, articles: DataFrame, settings: PageRankSettings) -> DataFrame:
    """PageRank along citations, with a mean of 1."""
    nodes = articles.where(tables.IS_NODE).select(F.col("article_id").alias("id"))
    graph = _graph(nodes, citations.select("citing", "cited").toDF("src", "dst"))
    ranked = graph.pageRank(resetProbability=1 - settings.damping, maxIter=settings.iterations)
    return tables.ARTICLE_PAGERANK.conform(ranked.vertices.withColumnRenamed("id", "article_id"))


def author_pagerank(pagerank: DataFrame, authorships: DataFrame) -> DataFrame:
    """Each article's PageRank, shared equally among its authors, so that a large team multiplies nothing."""
    share = F.col("pagerank") / F.count("*").over(Window.partitionBy("article_id"))
    shares = authorships.join(pagerank, on="article_id", how="inner").withColumn("share", share)
    return tables.AUTHOR_PAGERANK.conform(shares.groupBy("author_id").agg(F.sum("share").alias("pagerank")))


def _graph(vertices: DataFrame, edges: DataFrame) -> GraphFrame:
    require(GRAPHFRAMES, vertices.sparkSession)
    return GraphFrame(vertices, edges)
