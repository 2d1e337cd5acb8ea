"""The seed rule, and the graph that it gives."""

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from commfind.algorithms.memory import HUB_DEGREE
from commfind.schema.tables import ARTICLES

SELF = "citations of an article by itself"
FOREIGN = "citations with an article in another language"
OUTSIDE = "citations with no seed at either end"
UNRECORDED = "citations with a work that has no record"


def judge_citations(
    citations: DataFrame, seeds: DataFrame | None, barred: DataFrame | None, recorded: DataFrame | None = None
) -> DataFrame:
    """Give each citation the `reason` to leave it out, or null.

    Without `seeds`, every article is one. With `recorded`, only the citations between those articles stay.
    """
    reason = F.when(F.col("citing") == F.col("cited"), SELF)
    if barred is not None:
        citations, touches_barred = _touches(citations, barred, "barred")
        reason = reason.when(touches_barred, FOREIGN)
    if recorded is not None:
        citations, _ = _touches(citations, recorded, "recorded")
        reason = reason.when(F.col("recorded_citing").isNull() | F.col("recorded_cited").isNull(), UNRECORDED)
    if seeds is not None:
        citations, touches_seed = _touches(citations, seeds, "seed")
        reason = reason.when(~touches_seed, OUTSIDE)
    return citations.select("citing", "cited", reason.alias("reason"))


def _touches(citations: DataFrame, ids: DataFrame, mark: str) -> tuple[DataFrame, Column]:
    for end in ("citing", "cited"):
        marked = ids.select(F.col("article_id").alias(end), F.lit(True).alias(f"{mark}_{end}"))
        citations = citations.join(marked, on=end, how="left")
    return citations, F.col(f"{mark}_citing").isNotNull() | F.col(f"{mark}_cited").isNotNull()


def outside_references(references: DataFrame, members: DataFrame | None) -> DataFrame:
    """Each reference once. With `members`, only those that have one of them at an end."""
    if members is not None:
        references, touches_member = _touches(references, members, "member")
        references = references.where(touches_member)
    return references.groupBy("citing", "cited").agg(F.min("cited_as").alias("cited_as"))


def distinct_citations(citations: DataFrame) -> DataFrame:
    """Each citation once, flagged `mutual` where the cited article cites back."""
    upward = F.col("citing") < F.col("cited")
    pairs = citations.groupBy(F.least("citing", "cited").alias("low"), F.greatest("citing", "cited").alias("high")).agg(
        F.bool_or(upward).alias("up"), F.bool_or(~upward).alias("down")
    )
    mutual = F.col("up") & F.col("down")
    directions = F.when(mutual, F.array(F.lit(True), F.lit(False))).otherwise(F.array("up"))
    return pairs.withColumn("upward", F.explode(directions)).select(
        F.when(F.col("upward"), F.col("low")).otherwise(F.col("high")).alias("citing"),
        F.when(F.col("upward"), F.col("high")).otherwise(F.col("low")).alias("cited"),
        mutual.alias("mutual"),
    )


def among(citations: DataFrame, ids: DataFrame, within: tuple[str, ...] = ()) -> DataFrame:
    """The citations with both ends in `ids`, which must also agree with them on the columns `within`."""
    for end in ("citing", "cited"):
        citations = citations.join(ids.withColumnRenamed("article_id", end), on=[*within, end], how="semi")
    return citations


def degrees(citations: DataFrame, within: tuple[str, ...] = ()) -> DataFrame:
    """Every node, with how often it is cited and cites."""
    ends = citations.select(*within, F.posexplode(F.array("citing", "cited")).alias("is_cited", "article_id"))
    return ends.groupBy(*within, "article_id").agg(
        F.sum("is_cited").cast("int").alias("cited_by"), F.sum(1 - F.col("is_cited")).cast("int").alias("cites")
    )


def seeds_and_nodes(nodes: DataFrame, seeds: DataFrame, all_seeds: bool) -> DataFrame:
    """Every seed and node, with its `seed` flag and degrees."""
    return nodes.join(seeds.withColumn("seed", F.lit(True)), on="article_id", how="full").select(
        "article_id",
        F.coalesce("seed", F.lit(all_seeds)).alias("seed"),
        *(F.coalesce(count, F.lit(0)).alias(count) for count in ("cited_by", "cites")),
    )


def articles(members: DataFrame, described: DataFrame, recorded: DataFrame, has_records: bool = True) -> DataFrame:
    """The seeds and nodes in `members`, with the fields of those that are `recorded`."""
    # An outer join could broadcast only the side with the abstracts. An inner one leaves them where they are.
    with_record = described.join(members, on="article_id", how="inner").withColumn("has_record", F.lit(True))
    without = members.join(recorded, on="article_id", how="anti").withColumn("has_record", F.lit(not has_records))
    return ARTICLES.conform(with_record.unionByName(without, allowMissingColumns=True))


def shape() -> list[Column]:
    """Aggregates over degrees that describe a graph for a memory forecast. A mutual pair counts twice."""
    degree = F.least(F.col("cited_by") + F.col("cites"), F.lit(HUB_DEGREE))
    return [
        F.count_if(degree > 0).alias("nodes"),
        F.sum(degree * degree).alias("sum_squared_degrees"),
        F.count_if(degree == 1).alias("leaves"),
    ]
