"""The Spark tasks that hold a whole graph. Edges go from storage to an executor, never through the driver."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
from pyspark import Accumulator, AccumulatorParam
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.algorithms.graph import index_citations, simple_graph
from commfind.algorithms.methods import Context, cluster_graph
from commfind.schema.manifest import Purpose
from commfind.schema.tables import MEMBERSHIPS
from commfind.settings.section import Section
from commfind.spark.partitions import map_whole


@dataclass(frozen=True)
class Request:
    """One clustering to make."""

    method: str
    settings: Section
    purpose: Purpose = Purpose.WHOLE
    variant: str = ""
    """What tells it from the method's clustering of the whole graph, such as a slice's year."""

    @property
    def name(self) -> str:
        """Its name in the tables."""
        return f"{self.method}@{self.variant}" if self.variant else self.method


class _Merged(AccumulatorParam[dict[str, Any]]):
    def zero(self, value: dict[str, Any]) -> dict[str, Any]:
        return {}

    def addInPlace(self, value1: dict[str, Any], value2: dict[str, Any]) -> dict[str, Any]:
        return value1 | value2


def cluster(citations: DataFrame, request: Request, context: Context) -> tuple[DataFrame, Callable[[], dict[str, Any]]]:
    """The memberships, computed in one task, and a function that gives the method's facts once that task has run."""
    facts: Accumulator[dict[str, Any]] = citations.sparkSession.sparkContext.accumulator({}, _Merged())

    def work(edges: pa.Table) -> pa.Table:
        ids, adjacency = simple_graph(edges["citing"], edges["cited"])
        del edges
        found = cluster_graph(request.method, adjacency, request.settings, context)
        facts.add(found.facts | {"clusters": int(found.labels.max())})
        return pa.table([ids.cast(pa.string()), found.labels.astype(np.int32)], ["article_id", "cluster"])

    labelled = map_whole(citations.select("citing", "cited").coalesce(1), work, "article_id string, cluster int")
    return MEMBERSHIPS.conform(labelled.withColumn("clustering", F.lit(request.name))), lambda: facts.value


def shuffle(citations: DataFrame, swaps: int, swaps_per_citation: float, seed: int) -> DataFrame:
    """The citations with their cited ends swapped at random, so that every article keeps both of its degrees."""

    def work(rows: pa.Table) -> pa.Table:
        from commfind.algorithms.shuffle import shuffle_citations

        ids, citing, cited = index_citations(rows["citing"], rows["cited"])
        ends = shuffle_citations(citing, cited, max(swaps, round(swaps_per_citation * len(rows))), seed)
        return pa.table([ids.cast(pa.string()).take(end) for end in ends], ["citing", "cited"])

    return map_whole(citations.select("citing", "cited").coalesce(1), work, "citing string, cited string")


def cluster_sizes(memberships: DataFrame) -> dict[int, int]:
    """How many clusters there are of each size."""
    sizes = memberships.groupBy("cluster").agg(F.count("*").alias("size"))
    return dict(map(tuple, sorted(sizes.groupBy("size").count().collect())))
