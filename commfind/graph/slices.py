"""Year slices: the graph that the seeds of one year give."""

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.graph.assembly import among, degrees
from commfind.schema.tables import SLICE_CITATIONS


def slice_citations(citations: DataFrame, articles: DataFrame, keep_outside: bool) -> DataFrame:
    """The citations of each slice. One between seeds of two years lies in both; a seed without a year is in none."""
    seeds = articles.where(F.col("seed") & F.col("year").isNotNull())
    for end in ("citing", "cited"):
        years = seeds.select(F.col("article_id").alias(end), F.col("year").alias(f"{end}_year"))
        citations = citations.join(years, on=end, how="left")
    years_at_ends = F.array_distinct(F.array_compact(F.array("citing_year", "cited_year")))
    sliced = citations.withColumn("year", F.explode(years_at_ends))
    if keep_outside:
        nodes = degrees(sliced, within=("year",)).select("year", "article_id")
        from_nodes = citations.join(nodes.withColumnRenamed("article_id", "citing"), on="citing", how="inner")
        sliced = among(from_nodes, nodes, within=("year",))
    return SLICE_CITATIONS.conform(sliced)
