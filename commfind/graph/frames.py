"""The graphs as GraphFrames, and what needs the whole of one: PageRank."""

from graphframes import GraphFrame
from pyspark.sql import DataFrame, SparkSession, Window
from pyspark.sql import functions as F

from commfind import tables
from commfind.settings.analysis import PageRankSettings
from commfind.spark.jars import GRAPHFRAMES, require
from commfind.store.reading import StoredRun


def citation_graph(run: StoredRun, spark: SparkSession) -> GraphFrame:
    """Articles with their primary cluster and tier, and an edge from each citing article to the cited one."""
    memberships = _primary_memberships(run, spark)
    vertices = (
        run.frame(tables.ARTICLES, spark)
        .join(memberships, on="article_id", how="inner")
        .join(run.frame(tables.ARTICLE_TIERS, spark).select("article_id", "tier"), on="article_id", how="left")
        .select(F.col("article_id").alias("id"), "year", "title", "seed", "cited_by", "cluster", "tier")
    )
    return _graph(vertices, run.frame(tables.CITATIONS, spark).select("citing", "cited").toDF("src", "dst"))


def coauthorship_graph(run: StoredRun, spark: SparkSession) -> GraphFrame:
    """Authors, and one edge for each pair of co-authors, from the lower id, with their number of joint articles.

    `tiers` maps each of an author's clusters to their tier there. `cluster` and `tier` are those of the cluster with
    their best tier, and then most of their articles. Articles with over `authors.max_team` authors link nobody.
    """
    best = F.struct(F.coalesce("tier", F.lit(4)), -F.col("articles"), "cluster")
    vertices = (
        run.frame(tables.AUTHOR_TIERS, spark)
        .groupBy(F.col("author_id").alias("id"), F.col("author_name").alias("name"))
        .agg(
            F.min_by("cluster", best).alias("cluster"),
            F.min("tier").alias("tier"),
            F.map_from_entries(F.sort_array(F.collect_list(F.struct("cluster", "tier")))).alias("tiers"),
        )
    )
    teams = run.frame(tables.AUTHORSHIPS, spark).groupBy("article_id").agg(F.collect_list("author_id").alias("team"))
    edges = (
        teams.where(F.size("team") <= run.manifest["settings"]["authors"]["max_team"])
        .withColumn("src", F.explode("team"))
        .withColumn("dst", F.explode("team"))
        .where(F.col("src") < F.col("dst"))
        .groupBy("src", "dst")
        .agg(F.count("*").alias("articles"))
    )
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


def _primary_memberships(run: StoredRun, spark: SparkSession) -> DataFrame:
    primary = F.col("clustering") == run.manifest["settings"]["selection"]["primary"]
    return run.frame(tables.MEMBERSHIPS, spark).where(primary)


def _graph(vertices: DataFrame, edges: DataFrame) -> GraphFrame:
    require(GRAPHFRAMES, vertices.sparkSession)
    return GraphFrame(vertices, edges)
