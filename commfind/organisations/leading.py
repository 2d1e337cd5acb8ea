"""Counting the organisations of the whole corpus and of each group."""

from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F


def corpus_counts(article_organisations: DataFrame, records: DataFrame) -> DataFrame:
    """The table `organisations`."""
    return _counts(article_organisations, []).crossJoin(records.agg(F.count("*").alias("records")))


def leading_organisations(
    article_organisations: DataFrame, organisations: DataFrame, members: DataFrame, leaders: int
) -> DataFrame:
    """The organisations with most records in each group, for `members` that are records.

    A share is one of the records that name any organisation in that role. So a group in which few records name a
    funder does not look as if every funder avoided it.
    """
    in_corpus = organisations.select("role", "name", (F.col("articles") / F.col("known")).alias("corpus_share"))
    sizes = members.groupBy("cluster").agg(F.count("*").alias("records"))
    best_first = Window.partitionBy("cluster", "role").orderBy(F.desc("articles"), "corpus_share", "name")
    share = F.col("articles") / F.col("known")
    return (
        _counts(article_organisations.join(members, on="article_id", how="inner"), ["cluster"])
        .join(in_corpus, on=["role", "name"], how="inner")
        .withColumn("rank", F.row_number().over(best_first))
        .where(F.col("rank") <= leaders)
        .join(sizes, on="cluster", how="inner")
        .withColumns({"share": share, "lift": share / F.col("corpus_share")})
    )


def _counts(named: DataFrame, within: list[str]) -> DataFrame:
    """The `articles` of each organisation, and those that have any in its role as `known`."""
    known = named.groupBy(*within, "role").agg(F.count_distinct("article_id").alias("known"))
    counted = named.groupBy(*within, "role", "name").agg(F.count("*").alias("articles"))
    return counted.join(known, on=[*within, "role"], how="inner")
