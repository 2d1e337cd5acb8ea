"""Stages that cluster a graph and measure the clusters."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind import tables
from commfind.algorithms.memory import GraphShape, require_memory
from commfind.algorithms.methods import Context
from commfind.clustering import tasks
from commfind.clustering.capacity import Turns, capacity
from commfind.clustering.imported import adopt
from commfind.clustering.measures import measure_clusters
from commfind.clustering.relay import relayed
from commfind.clustering.tasks import Request
from commfind.errors import CommfindError
from commfind.files import File
from commfind.graph.assembly import distinct_citations
from commfind.settings.analysis import SizeRange
from commfind.settings.inputs import InputSettings
from commfind.sources.additions import read_clustering
from commfind.spark.tuning import is_local
from commfind.store.job import Job

_TURNS = Turns()


@dataclass(frozen=True)
class Plan:
    """What a clustering is to do, and on which part of its citations."""

    request: Request
    sizes: SizeRange | None = None
    """The size range, where an automatic inflation aims at it."""
    year: int | None = None
    """The slice, if the citations are those of all slices."""


def cluster(
    job: Job,
    plan: Plan,
    citations: DataFrame,
    shape: dict[str, Any],
    reference: DataFrame | None,
    chosen: dict[str, Any] | None,
) -> None:
    """Cluster in one task. `reference` is the clustering to match, and `chosen` settles settings left to tuning."""
    request = replace(plan.request, settings=plan.request.settings.model_copy(update=chosen))
    room, local = capacity(job.spark), is_local(job.spark)
    try:
        forecast = require_memory(request.method, request.settings, GraphShape(**shape), room.memory)
    except CommfindError as error:
        raise CommfindError(f"{error} {room.advice}") from None
    sizes = plan.sizes or SizeRange()
    reference_sizes = None if reference is None else tasks.cluster_sizes(reference)
    with _TURNS.taking(forecast, room.memory), relayed(job.say, same_machine=local) as say:
        # Slices fill the cores by running side by side.
        threads = 1 if local and plan.year is not None else room.threads
        context = Context(threads, say, (sizes.min_size, sizes.max_size), reference_sizes, room.memory)
        memberships, facts = tasks.cluster(_of_year(citations, plan.year), request, context)
        job.save(tables.MEMBERSHIPS, memberships)
    job.facts["chosen"] = {name: facts()[name] for name in ("inflation", "resolution") if name in facts()}
    _record(job, request.name, facts() | {"forecast_bytes": forecast})


def import_clustering(
    job: Job, name: str, files: Sequence[File], roster: DataFrame, merged: DataFrame | None, reading: InputSettings
) -> None:
    given = read_clustering(job.spark, files, reading, job.keep, merged)
    nodes = roster.where(tables.IS_NODE).select("article_id")
    labelled = nodes.join(given, on="article_id", how="left")
    total, placed = labelled.agg(F.count("*"), F.count("label")).collect()[0]
    if not placed:
        theirs, ours = (frame.agg(F.min("article_id")).collect()[0][0] for frame in (given, nodes))
        raise CommfindError(f"No id of {files[0].path} is in the graph: it has {theirs!r}, and the graph {ours!r}.")
    job.save(tables.MEMBERSHIPS, adopt(name, labelled), F.max("cluster").alias("clusters"))
    _record(job, name, {"clusters": job.observed(tables.MEMBERSHIPS)["clusters"]})
    if (unplaced := total - placed) + (unknown := given.count() - placed):
        job.record["notes"] = [
            f"The clustering {name} leaves out {unplaced:,} nodes, which count as singletons, "
            f"and names {unknown:,} ids that are not in the graph."
        ]


def shuffle(
    job: Job, citations: DataFrame, shape: dict[str, Any], year: int | None, swaps: int, per_citation: float, seed: int
) -> None:
    swapped = tasks.shuffle(_of_year(citations, year), swaps, per_citation, seed)
    job.save(tables.SHUFFLED_CITATIONS, distinct_citations(swapped))
    job.facts["shape"] = shape | {"shuffled": True}


def measure_slices(job: Job, citations: DataFrame, memberships: DataFrame, methods: Sequence[str]) -> None:
    """Measure all slices in one job, each on its own graph."""
    names = F.explode(F.array(*(F.concat(F.lit(f"{method}@"), "year") for method in methods)))
    job.save(tables.CLUSTERS, measure_clusters(citations.withColumn("clustering", names), memberships))


def _of_year(citations: DataFrame, year: int | None) -> DataFrame:
    return citations if year is None else citations.where(F.col("year") == year)


def _record(job: Job, name: str, facts: dict[str, Any]) -> None:
    job.facts["clusters"] = facts["clusters"]
    job.record["clusterings"] = {name: facts | {"digest": job.parts[tables.MEMBERSHIPS.name].digest}}
