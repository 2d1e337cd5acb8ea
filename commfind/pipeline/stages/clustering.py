"""Stages that cluster a graph and measure the clusters."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.algorithms.memory import GraphShape, require_memory
from commfind.algorithms.methods import Context, needs_reference
from commfind.clustering import tasks
from commfind.clustering.capacity import capacity
from commfind.clustering.imported import adopt
from commfind.clustering.measures import measure_clusters
from commfind.clustering.relay import relayed
from commfind.clustering.tasks import Request
from commfind.errors import CommfindError
from commfind.files import File
from commfind.groups.numbering import keep_numbers
from commfind.ingest.side_tables import read_clustering
from commfind.pipeline.following import Earlier, earlier_groups
from commfind.pipeline.job import Job
from commfind.pipeline.stage import Stage, stage
from commfind.pipeline.study import Clustering, Study
from commfind.schema import tables
from commfind.schema.manifest import Purpose
from commfind.schema.table import GroupKind
from commfind.settings.inputs import InputSettings
from commfind.settings.methods import LeidenSettings, MclSettings
from commfind.settings.selection import SizeRange
from commfind.spark.tuning import is_local


@dataclass(frozen=True)
class Task:
    """What a clustering is to do, and on which part of its citations."""

    request: Request
    year: int | None = None
    """The slice, if the citations are those of all slices."""


def add_clusterings(study: Study) -> dict[str, Clustering]:
    """Cluster the whole graph with each method that the settings need, and measure the clusters."""
    if not study.found("has_citations"):
        study.notes.append("There are no communities: they need references, and none links two of these articles.")
        return {}
    settings, found = study.settings, dict[str, Stage]()
    roles = [name for name in (settings.selection.primary, settings.selection.secondary) if name != "none"]

    def add(name: str) -> Stage:
        if name not in found:
            earlier = earlier_groups(study.followed, GroupKind.COMMUNITY) if name == roles[0] else None
            found[name] = (
                _add_imported(study, name, earlier) if name in settings.imported else add_method(name, earlier)
            )
        return found[name]

    def add_method(name: str, earlier: Earlier | None) -> Stage:
        own, reference = getattr(settings, name), None
        if needs_reference(own):
            reference = add(next((role for role in roles if role in settings.imported), "mcl"))[tables.MEMBERSHIPS]
        task = Task(Request(name, own))
        return add_clustering(study, task, study.citations, study.graph.fact("shape"), reference, earlier=earlier)

    for name in [*roles, *settings.imported]:
        add(name)
    if settings.slices.enabled or settings.null_model.enabled:
        add("mcl")
    return {name: Clustering(each, add_measures(study, each, study.citations)) for name, each in found.items()}


def add_clustering(
    study: Study,
    task: Task,
    citations: DataFrame,
    shape: dict[str, Any],
    reference: DataFrame | None = None,
    tuned_as: Stage | None = None,
    earlier: Earlier | None = None,
) -> Stage:
    """Add one clustering. It takes the inflation or resolution that the stage `tuned_as` chose, if there is one."""
    own = task.request.settings
    uses_library = isinstance(own, LeidenSettings) and own.engine != "native"
    # Only a clustering that aims at the size range has to be made again when that range changes.
    aims_at_sizes = isinstance(own, MclSettings) and (own.split or (own.inflation == "auto" and not tuned_as))
    return study.flow.add(
        task.request.name,
        cluster.using("igraph", "leidenalg") if uses_library else cluster,
        task=task,
        sizes=study.settings.selection.sizes if aims_at_sizes else SizeRange(),
        citations=citations,
        shape=shape,
        reference=reference,
        chosen=tuned_as.fact("chosen") if tuned_as else None,
        earlier=earlier,
    )


def add_measures(study: Study, clustered: Stage, citations: DataFrame) -> Stage:
    name, memberships = f"measures of {clustered.name}", clustered[tables.MEMBERSHIPS]
    return study.flow.table(name, tables.CLUSTERS, measure_clusters, citations=citations, memberships=memberships)


def _add_imported(study: Study, name: str, earlier: Earlier | None) -> Stage:
    return study.flow.add(
        name,
        import_clustering,
        name=name,
        files=study.inputs.imported[name],
        graph_articles=study.graph_articles,
        merged=study.graph[tables.MERGED_IDS],
        reading=study.settings.input,
        earlier=earlier,
    )


@stage(tables.MEMBERSHIPS)
def cluster(
    job: Job,
    task: Task,
    sizes: SizeRange,
    citations: DataFrame,
    shape: dict[str, Any],
    reference: DataFrame | None,
    chosen: dict[str, Any] | None,
    earlier: Earlier | None,
) -> None:
    """Cluster in one task. `reference` is the clustering to match, and `chosen` settles settings left to tuning."""
    request = replace(task.request, settings=task.request.settings.model_copy(update=chosen))
    room, local = capacity(job.spark), is_local(job.spark)
    try:
        forecast = require_memory(request.method, request.settings, GraphShape(**shape), room.memory)
    except CommfindError as error:
        raise CommfindError(f"{error} {room.advice}") from None
    reference_sizes = None if reference is None else tasks.cluster_sizes(reference)
    with room.reserving(forecast), relayed(job.say, same_machine=local) as say:
        # Slices fill the cores by running side by side.
        threads = 1 if local and task.year is not None else room.threads
        context = Context(threads, say, (sizes.min_size, sizes.max_size), reference_sizes, room.memory)
        memberships, facts = tasks.cluster(of_year(citations, task.year), request, context)
        _save(job, memberships, earlier)
    job.facts["chosen"] = {name: facts()[name] for name in ("inflation", "resolution") if name in facts()}
    _record(
        job, request.name, facts() | {"method": request.method, "purpose": request.purpose, "forecast_bytes": forecast}
    )


@stage(tables.MEMBERSHIPS, libraries=["chardet", "python-calamine"])
def import_clustering(
    job: Job,
    name: str,
    files: Sequence[File],
    graph_articles: DataFrame,
    merged: DataFrame | None,
    reading: InputSettings,
    earlier: Earlier | None,
) -> None:
    given = read_clustering(job.spark, files, reading, job.keep, merged)
    nodes = graph_articles.where(tables.IS_NODE).select("article_id")
    labelled = nodes.join(given, on="article_id", how="left")
    total, placed, labels = labelled.agg(F.count("*"), F.count("label"), F.count_distinct("label")).collect()[0]
    if not placed:
        theirs, ours = (frame.agg(F.min("article_id")).collect()[0][0] for frame in (given, nodes))
        raise CommfindError(f"No id of {files[0].path} is in the graph: it has {theirs!r}, and the graph {ours!r}.")
    _save(job, adopt(name, labelled), earlier)
    _record(job, name, {"clusters": labels + total - placed, "method": name, "purpose": Purpose.WHOLE})
    if (unplaced := total - placed) + (unknown := given.count() - placed):
        job.record["notes"] = [
            f"The clustering {name} leaves out {unplaced:,} nodes, which count as singletons, "
            f"and names {unknown:,} ids that are not in the graph."
        ]


def of_year(citations: DataFrame, year: int | None) -> DataFrame:
    return citations if year is None else citations.where(F.col("year") == year)


def _save(job: Job, memberships: DataFrame, earlier: Earlier | None) -> None:
    """Clusters that carry on those of an `earlier` run keep their numbers."""
    if earlier:
        memberships = keep_numbers(job.keep(memberships), earlier.memberships(job.spark), earlier.highest)
    job.save(tables.MEMBERSHIPS, memberships)


def _record(job: Job, name: str, facts: dict[str, Any]) -> None:
    job.facts["clusters"] = facts["clusters"]
    job.record["clusterings"] = {name: facts | {"digest": job.parts[tables.MEMBERSHIPS.name].digest}}
