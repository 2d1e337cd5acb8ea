"""The seed rule, and the graph that it gives."""

import pandas as pd
import pyarrow as pa
from pyspark.sql import Column, DataFrame, Observation
from pyspark.sql import functions as F

from commfind.algorithms.memory import HUB_DEGREE
from commfind.schema.tables import IS_NODE, OUTSIDE_REFERENCES
from commfind.spark.keys import join_by_hash
from commfind.spark.partitions import map_groups

SELF = "citations of an article by itself"
FOREIGN = "citations with an article in another language"
OUTSIDE = "citations with no seed at either end"
UNRECORDED = "citations with a work that has no record"
KEPT = "kept"
_REASONS = (SELF, FOREIGN, OUTSIDE, UNRECORDED)
_LOW, _HIGH = "least(citing, cited)", "greatest(citing, cited)"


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
        marked = ids.select("article_id", F.lit(True).alias(f"{mark}_{end}"))
        citations = join_by_hash(citations, end, marked, how="left")
    return citations, F.col(f"{mark}_citing").isNotNull() | F.col(f"{mark}_cited").isNotNull()


def outside_references(references: DataFrame, members: DataFrame | None) -> DataFrame:
    """Each reference once. With `members`, only those that have one of them at an end."""
    if members is not None:
        references, touches_member = _touches(references, members, "member")
        references = references.where(touches_member)
    if "cited_as" not in references.columns:
        return references.select("citing", "cited").distinct().withColumn("cited_as", F.lit(None))
    # To aggregate text, Spark would sort all the rows twice. Only the few repeated ones need any work.
    rows = references.select(F.xxhash64("citing", "cited").alias("pair"), *OUTSIDE_REFERENCES.names)
    return map_groups(rows, "pair", _once_each, OUTSIDE_REFERENCES.ddl)


def _once_each(references: pa.Table) -> pa.Table:
    is_repeated = pd.Index(references["pair"].to_numpy()).duplicated(keep=False)
    once = references.filter(is_repeated).group_by(["citing", "cited"]).aggregate([("cited_as", "min")])
    names = OUTSIDE_REFERENCES.names
    parts = [references.select(names).filter(~is_repeated), once.rename_columns(names)]
    return pa.concat_tables(parts, promote_options="default")


def outside_citations(judged: DataFrame, members: DataFrame) -> DataFrame:
    """The citations between two nodes that the seed rule left out, each once."""
    nodes = members.where(IS_NODE).select("article_id")
    return among(judged.where(F.col("reason") == OUTSIDE), nodes).select("citing", "cited").distinct()


def distinct_citations(citations: DataFrame) -> DataFrame:
    """Each citation once, flagged `mutual` where the cited article cites back."""
    return _directed(citations.groupBy(F.expr(f"{_LOW} AS low"), F.expr(f"{_HIGH} AS high")).agg(*_directions()))


def kept_citations(judged: DataFrame, tally: Observation) -> DataFrame:
    """`distinct_citations` of those without a `reason`. `tally` gets the number of rows for each reason, and `KEPT`.

    The rows are counted after the shuffle, where a task that Spark repeats cannot count twice.
    """
    ends = (F.expr(f"IF(reason IS NULL, {end}, NULL) AS {name}") for name, end in (("low", _LOW), ("high", _HIGH)))
    pairs = judged.groupBy("reason", *ends).agg(*_directions(), F.expr("count(*) AS repeats"))
    tests = {KEPT: "IS NULL"} | {reason: f"= '{reason}'" for reason in _REASONS}
    counts = (F.expr(f"sum(IF(reason {test}, repeats, 0)) AS `{name}`") for name, test in tests.items())
    return _directed(pairs.observe(tally, *counts).where("reason IS NULL"))


def _directions() -> list[Column]:
    return [F.expr("bool_or(citing < cited) AS up"), F.expr("bool_or(citing >= cited) AS down")]


def _directed(pairs: DataFrame) -> DataFrame:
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


def seeds_and_nodes(citations: DataFrame, seeds: DataFrame, all_seeds: bool) -> DataFrame:
    """Every seed and node, with its `seed` flag and degrees."""
    ends = citations.selectExpr("posexplode(array(citing, cited)) AS (role, article_id)")
    return (
        ends.union(seeds.selectExpr("2 AS role", "article_id"))
        .groupBy("article_id")
        .agg(
            F.expr(f"{all_seeds} OR bool_or(role = 2) AS seed"),
            F.expr("int(count_if(role = 1)) AS cited_by"),
            F.expr("int(count_if(role = 0)) AS cites"),
        )
    )


def articles(members: DataFrame, described: DataFrame, recorded: DataFrame | None, has_records: bool) -> DataFrame:
    """The seeds and nodes in `members`, with the fields of those that are `recorded`. None says that all are."""
    # An outer join could broadcast only the side with the abstracts. An inner one leaves them where they are.
    with_record = described.join(members, on="article_id", how="inner").withColumn("has_record", F.lit(True))
    if recorded is None:
        return with_record
    without = members.join(recorded, on="article_id", how="anti").withColumn("has_record", F.lit(not has_records))
    return with_record.unionByName(without, allowMissingColumns=True)


def shape() -> list[Column]:
    """Aggregates over degrees that describe a graph for a memory forecast. A mutual pair counts twice."""
    degree = F.least(F.col("cited_by") + F.col("cites"), F.lit(HUB_DEGREE))
    return [
        F.count_if(degree > 0).alias("nodes"),
        F.sum(degree * degree).alias("sum_squared_degrees"),
        F.count_if(degree == 1).alias("leaves"),
    ]
