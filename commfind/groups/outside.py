"""The works that each group cites most, among those that the corpus has no record of."""

from collections.abc import Mapping
from functools import partial, reduce

import numpy as np
import pandas as pd
import pyarrow as pa
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from commfind.schema.tables import OUTSIDE_WORKS
from commfind.spark.partitions import map_groups

WORKS = 10
_CANDIDATES = "kind string, cluster int, cited string, cited_as string, citations bigint"


def candidate_works(references: DataFrame, members: Mapping[str, DataFrame]) -> DataFrame:
    """The works that may be among a group's best, from references (citing, cited, cited_as) and each kind's members.

    References far outnumber all else, so one pass over them serves every kind of group.
    """
    of_kinds = (each.select("article_id", F.col("cluster").alias(kind)) for kind, each in members.items())
    placed = (
        reduce(partial(DataFrame.unionByName, allowMissingColumns=True), of_kinds)
        .groupBy(F.col("article_id").alias("citing"))
        .agg(*(F.max(kind).alias(kind) for kind in members))
    )
    rows = references.join(placed, on="citing", how="inner")
    rows = rows.select(F.xxhash64("cited").alias("work"), "cited", "cited_as", *members)
    kinds = list(members)
    return map_groups(rows, "work", lambda its: pa.concat_tables(_candidates(its, kind) for kind in kinds), _CANDIDATES)


def outside_works(candidates: DataFrame, kind: str) -> DataFrame:
    """The `WORKS` that most of each group's articles cite, two at least."""
    most_cited_first = Window.partitionBy("cluster").orderBy(F.desc("citations"), "cited")
    ranked = candidates.where(F.col("kind") == kind).withColumn("rank", F.row_number().over(most_cited_first))
    return OUTSIDE_WORKS.conform(ranked.where(F.col("rank") <= WORKS))


def _candidates(references: pa.Table, kind: str) -> pa.Table:
    """From all the references to some works: each group's best among those, as the group mostly spells them."""
    cluster = references[kind].fill_null(0).to_numpy().astype(np.int64)
    pair, pairs = pd.factorize(cluster << 32 | pd.factorize(references["work"].to_numpy())[0])
    counted = pd.DataFrame({"cluster": pairs >> 32, "citations": np.bincount(pair)})
    counted = counted[(counted["cluster"] > 0) & (counted["citations"] > 1)]
    best = counted.index[counted.groupby("cluster")["citations"].rank(method="min", ascending=False) <= WORKS]

    rows = np.flatnonzero(np.isin(pair, best))
    uses = references.select([kind, "cited", "cited_as"]).take(rows).append_column("pair", [pair[rows]])
    spellings = uses.group_by(uses.column_names).aggregate([([], "count_all")])
    spellings = spellings.sort_by([("pair", "ascending"), ("count_all", "descending"), ("cited_as", "ascending")])
    chosen, usual = np.unique(spellings["pair"].to_numpy(), return_index=True)
    found = spellings.select([kind, "cited", "cited_as"]).take(usual).rename_columns({kind: "cluster"})
    found = found.append_column("citations", [counted["citations"][chosen].to_numpy()])
    return found.add_column(0, "kind", pa.repeat(kind, len(found)))
