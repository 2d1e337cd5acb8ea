"""Each author's figures over the whole corpus."""

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.schema.tables import AUTHORS
from commfind.spark.keys import hash_of, join_by_hash


def author_profiles(
    authorships: DataFrame, articles: DataFrame, coauthors: DataFrame, author_tiers: DataFrame | None
) -> DataFrame:
    """Each author's articles, years, citations and co-authors, and their tiers in the primary clusters, if any."""
    tier, cluster = F.col("tier"), F.col("cluster")
    written = (
        join_by_hash(authorships, "article_id", articles.select("article_id", "year", "cited_by", "times_cited"))
        .withColumn("author", hash_of("author_id"))
        .repartition("author")
        .groupBy("author", "author_id", "author_name")
        .agg(
            F.count("*").alias("articles"),
            F.sum("cited_by").alias("citations"),
            F.min("year").alias("first_year"),
            F.max("year").alias("last_year"),
            F.sum("times_cited").alias("times_cited"),
        )
    )
    # Each row here is either one of an author's co-authors or one of their clusters.
    ties = coauthors.select(F.explode(F.array("author_id", "coauthor_id")).alias("author_id"))
    ties = ties.withColumns(dict.fromkeys(("cluster", "tier"), F.lit(None).cast("int")))
    if author_tiers is not None:
        ties = ties.unionByName(author_tiers.select("author_id", "cluster", "tier"))
    counts = {
        "coauthors": cluster.isNull(),
        "clusters": cluster.isNotNull(),
        **{f"tier{number}": tier == number for number in (1, 2, 3)},
        "untiered": cluster.isNotNull() & tier.isNull(),
    }
    by_author = ties.groupBy(hash_of("author_id").alias("author"))
    counted = by_author.agg(*(F.count_if(holds).alias(name) for name, holds in counts.items()))
    return AUTHORS.conform(written.join(counted, on="author", how="left").fillna(0, list(counts)))
