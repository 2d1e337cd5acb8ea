"""How many records and references the input has, and how many of the references matched."""

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.ingest.linking import keys


def count_references(lists: DataFrame, matches: DataFrame) -> dict[int | None, dict[str, int]]:
    """For each `reading`, and under None for all: `records`, `references`, and the matches under each rule's name.

    A record that the input holds several times counts once, with its longest list of references.
    """
    rules = {name: F.expr(f"count_if(rule = '{rule}') AS `{name}`") for rule, name in keys.RULES.items()}
    found = matches.groupBy("number").agg(*rules.values())
    listed = lists.selectExpr(
        "explode(array(reading, NULL)) AS reading",
        "record_id",
        "number",
        "reference_count AS references",
    )
    once = (
        listed.join(found, on="number", how="left")
        .groupBy("reading", "record_id")
        .agg(F.max(F.struct("references", *rules)).alias("best"))
    )
    sums = (F.expr(f"ifnull(sum(best.`{name}`), 0) AS `{name}`") for name in ("references", *rules))
    rows = (row.asDict() for row in once.groupBy("reading").agg(F.count("*").alias("records"), *sums).collect())
    return {row.pop("reading"): row for row in rows}
