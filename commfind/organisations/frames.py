"""From bylines and articles to their organisations. Each distinct string is read once, and its name joined back."""

from collections.abc import Mapping
from functools import partial

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from commfind.organisations import merging
from commfind.schema.tables import Role
from commfind.spark.keys import join_by_hash
from commfind.spark.partitions import map_groups, map_whole


def addresses_of(bylines: DataFrame) -> DataFrame:
    signed_as = "IF(position IS NULL, coalesce(nullif(trim(author_name), ''), author_id), NULL) AS signed_as"
    listed = bylines.selectExpr("article_id", "position", signed_as, "explode(affiliations) AS affiliation")
    return listed.where("affiliation IS NOT NULL")


def names_any(addresses: DataFrame, articles: DataFrame) -> bool:
    """Whether there is any affiliation, funder or journal."""
    described = articles.where(F.col("journal").isNotNull() | (F.size("funders") > 0))
    return not addresses.select("article_id").union(described.select("article_id")).isEmpty()


def read_addresses(addresses: DataFrame, aliases: Mapping[str, str]) -> DataFrame:
    """Each distinct affiliation with its count, once for each `mention` of an institution in it."""
    distinct = addresses.groupBy("affiliation").count()
    kind = distinct.schema["affiliation"].dataType.simpleString()
    schema = f"affiliation {kind}, count bigint, mention {merging.MENTION}, town string"
    return map_whole(distinct, partial(merging.read_affiliations, aliases=aliases), schema)


def mentions_of_articles(articles: DataFrame, located: DataFrame) -> DataFrame:
    """The funders and the journal of each article as mentions. `located` has the mentions in its addresses."""
    of_funded = located.join(articles.where(F.size("funders") > 0), on="article_id", how="semi")
    homes = of_funded.groupBy("article_id").agg(F.mode("mention.country", deterministic=True).alias("home"))
    funders = (
        articles.select("article_id", F.explode("funders").alias("funder"))
        .where(F.col("funder.name").isNotNull())
        .join(homes, on="article_id", how="left")
        .select("article_id", _role(Role.FUNDER), _mention(F.col("funder.name"), F.col("funder.id"), F.col("home")))
    )
    journals = articles.where(F.col("journal").isNotNull())
    return funders.union(journals.select("article_id", _role(Role.JOURNAL), _mention(F.col("journal"))))


def name_mentions(read: DataFrame, of_articles: DataFrame, aliases: Mapping[str, str]) -> DataFrame:
    """Give each distinct mention its organisation's name. The mentions of one role meet in one task."""
    institutions = read.select(_role(Role.INSTITUTION), "mention", "count")
    towns = read.where(F.col("town").isNotNull()).select(_role(merging.TOWN), _mention(F.col("town")), "count")
    counted = (
        institutions.union(towns)
        .union(of_articles.select("role", "mention", F.lit(1)))
        .groupBy("role", "mention")
        .agg(F.sum("count").alias("count"))
        .withColumn("task", F.when(F.col("role") == merging.TOWN, str(Role.INSTITUTION)).otherwise(F.col("role")))
    )
    return map_groups(counted, "task", partial(merging.name_mentions, aliases=aliases), merging.NAMED)


def affiliations(located: DataFrame, named: DataFrame) -> DataFrame:
    institutions = named.where(F.col("role") == str(Role.INSTITUTION)).select("mention", "name")
    return (
        located.join(institutions, on="mention", how="left")
        .select("article_id", "position", F.col("name").alias("institution"), "mention.country", "signed_as")
        .where(F.col("institution").isNotNull() | F.col("country").isNotNull())
        # Two departments of one university are one affiliation.
        .repartition("article_id")
        .distinct()
    )


def article_organisations(
    affiliations: DataFrame, of_articles: DataFrame, named: DataFrame, records: DataFrame
) -> DataFrame:
    """Each record's organisations in all four roles, each of them once."""
    by_address = affiliations.unpivot("article_id", [str(Role.INSTITUTION), str(Role.COUNTRY)], "role", "name")
    others = of_articles.join(named, on=["role", "mention"], how="inner").select("article_id", "role", "name")
    found = by_address.where(F.col("name").isNotNull()).union(others)
    return join_by_hash(found.repartition("article_id").distinct(), "article_id", records.select("article_id"), "semi")


def fundings(article_organisations: DataFrame) -> DataFrame:
    funded = article_organisations.where(F.col("role") == str(Role.FUNDER))
    return funded.select("article_id", F.col("name").alias("funder"))


def spellings(named: DataFrame) -> DataFrame:
    of_organisations = named.where(F.col("role") != merging.USED_ALIAS)
    return of_organisations.groupBy("role", "spelling", "name", "country", "key").agg(
        F.sum("mentions").alias("mentions")
    )


def used_aliases(named: DataFrame) -> set[str]:
    return {row.spelling for row in named.where(F.col("role") == merging.USED_ALIAS).select("spelling").collect()}


def _role(role: str) -> Column:
    return F.lit(str(role)).alias("role")


def _mention(spelling: Column, source_id: Column | None = None, country: Column | None = None) -> Column:
    fields = (spelling, None, source_id, country)
    return (
        F.struct(*(F.lit(None) if field is None else field for field in fields)).cast(merging.MENTION).alias("mention")
    )
