"""Giving groups the numbers that they had in an earlier run."""

import numpy as np
import pyarrow as pa
from pyspark.sql import DataFrame

from commfind.algorithms.succession import continuations
from commfind.spark.partitions import map_whole


def keep_numbers(memberships: DataFrame, earlier: DataFrame, highest: int) -> DataFrame:
    """The memberships, in which each cluster that carries on an `earlier` one has that one's number.

    The others are numbered in their own order from `highest` + 1, so that no retired number comes back.
    """

    def numbers(rows: pa.Table) -> pa.Table:
        overlaps = rows.drop_null().to_pandas()
        kept = continuations(overlaps)
        fresh = np.setdiff1d(rows["new"].to_numpy(), kept["new"])
        new = np.concatenate([kept["new"], fresh])
        number = np.concatenate([kept["old"], highest + 1 + np.arange(len(fresh))])
        return pa.table({"cluster": new.astype(np.int32), "number": number.astype(np.int32)})

    pairs = memberships.selectExpr("article_id", "cluster AS new").join(
        earlier.selectExpr("article_id", "cluster AS old"), on="article_id", how="left"
    )
    overlaps = pairs.groupBy("old", "new").count().withColumnRenamed("count", "shared")
    renumbering = map_whole(overlaps.repartition(1), numbers, "cluster int, number int")
    numbered = memberships.join(renumbering, on="cluster", how="inner")
    return numbered.withColumn("cluster", numbered["number"]).select(*memberships.columns)
