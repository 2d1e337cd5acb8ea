"""Stages that test how far the communities can be trusted: further Leiden runs, year slices and the null model."""

from dataclasses import dataclass
from functools import reduce
from typing import Any

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.algorithms.methods import needs_reference
from commfind.clustering import tasks
from commfind.clustering.matching import match_through_slices
from commfind.clustering.measures import measure_clusters
from commfind.clustering.selection import compare_with_shuffled, stability
from commfind.clustering.tasks import Request
from commfind.errors import CommfindError
from commfind.graph.assembly import distinct_citations
from commfind.pipeline.job import Job
from commfind.pipeline.stage import Stage, rows_of, stage
from commfind.pipeline.stages.clustering import Task, add_clustering, add_measures, of_year
from commfind.pipeline.stages.graph import build_slices
from commfind.pipeline.stages.text import Text, add_scores
from commfind.pipeline.study import Clustering, Communities, Study
from commfind.schema import tables
from commfind.schema.manifest import Purpose
from commfind.settings.optional import NullModelSettings


@dataclass(frozen=True)
class _Real:
    """The graph that the null model shuffles, and MCL's clustering of it."""

    citations: DataFrame
    shape: dict[str, Any]
    mcl: Clustering


def add_stability(study: Study, clusterings: dict[str, Clustering], communities: Communities) -> None:
    first, reruns = study.settings.leiden, []
    for seed in range(first.seed + 1, first.seed + 1 + study.settings.stability.runs):
        task = Task(Request("leiden", first.model_copy(update={"seed": seed}), Purpose.RERUN, f"seed-{seed}"))
        shape, tuned_as = study.graph.fact("shape"), clusterings["leiden"].clustered
        reruns.append(add_clustering(study, task, study.citations, shape, tuned_as=tuned_as)[tables.MEMBERSHIPS])
    if reruns:
        study.flow.table(
            "stability",
            tables.STABILITY,
            stability,
            primary=communities.groups.memberships,
            clusters=communities.groups.clusters,
            reruns=reruns,
            settings=study.settings.selection.convergence,
        )


def add_slices_and_null_model(
    study: Study,
    clusterings: dict[str, Clustering],
    communities: Communities,
    text: Text | None,
    coherence: Stage | None,
) -> None:
    """Both keep the inflation of the whole graph, to stay comparable with it."""
    null = study.settings.null_model
    slices: dict[int, _Real] = {}
    if study.settings.slices.enabled or (null.enabled and null.year is not None):
        slices = _add_slices(study, clusterings["mcl"], communities)
    if not null.enabled:
        return
    whole = _Real(study.citations, study.graph.fact("shape"), clusterings["mcl"])
    real = whole if null.year is None else slices[null.year]
    shuffled = study.flow.add("shuffle", shuffle, citations=real.citations, shape=real.shape, settings=null)
    citations = shuffled[tables.SHUFFLED_CITATIONS]
    task = Task(Request("mcl", study.settings.mcl, Purpose.NULL_MODEL, "shuffled"))
    random = add_clustering(study, task, citations, shuffled.fact("shape"), tuned_as=whole.mcl.clustered)
    scores = None
    if text and coherence:
        unscored = [random] if real is whole else [real.mcl.clustered, random]
        memberships = {each.name: each[tables.MEMBERSHIPS] for each in unscored}
        further = add_scores(study, "coherence of the null model", text, memberships)
        scores = rows_of(tables.COHERENCE, [coherence, further])
    study.flow.table(
        "null model",
        tables.NULL_MODEL,
        compare_with_shuffled,
        clusters=rows_of(tables.CLUSTERS, [real.mcl.measured, add_measures(study, random, citations)]),
        coherence=scores,
        real=real.mcl.clustered.name,
        random=random.name,
        sizes=study.settings.selection.sizes,
        settings=null,
    )


def _add_slices(study: Study, mcl: Clustering, communities: Communities) -> dict[int, _Real]:
    """Cluster and measure every slice, or only the one that the null model needs."""
    flow, settings, null = study.flow, study.settings, study.settings.null_model
    sliced = flow.add(
        "slices",
        build_slices,
        citations=study.citations,
        articles=study.articles,
        keep_outside=settings.graph.keep_outside_citations,
    )
    citations = sliced[tables.SLICE_CITATIONS]
    shapes = {int(year): shape for year, shape in flow.wait(sliced).facts["shapes"].items()}
    if null.enabled and null.year is not None and null.year not in shapes:
        raise CommfindError(
            f"null_model.year = {null.year} has no slice. Seeds run from {min(shapes)} to {max(shapes)}."
        )

    def add(method: str, year: int, reference: DataFrame | None = None, tuned_as: Stage | None = None) -> Stage:
        task = Task(Request(method, getattr(settings, method), Purpose.SLICE, str(year)), year=year)
        return add_clustering(study, task, citations, shapes[year], reference, tuned_as)

    years = [year for year in shapes if settings.slices.enabled or year == null.year]
    proxies, checks = {year: add("mcl", year, tuned_as=mcl.clustered) for year in years}, dict[int, Stage]()
    if settings.slices.enabled:
        method = settings.slices.secondary
        follows = needs_reference(getattr(settings, method))
        checks = {year: add(method, year, proxies[year][tables.MEMBERSHIPS] if follows else None) for year in years}
        flow.add(
            "slice protocol",
            slice_protocol,
            memberships=communities.groups.memberships,
            communities=communities.table,
            proxies={year: each[tables.MEMBERSHIPS] for year, each in proxies.items()},
            checks={year: each[tables.MEMBERSHIPS] for year, each in checks.items()},
            jaccard=settings.slices.jaccard,
        )
    clustered = [*proxies.items(), *checks.items()]
    measured = flow.add(
        "measures of the slices",
        measure_slices,
        citations=citations,
        memberships=rows_of(tables.MEMBERSHIPS, [each for _, each in clustered]),
        years={each.name: year for year, each in clustered},
    )
    return {year: _Real(citations, shapes[year], Clustering(proxies[year], measured)) for year in years}


@stage(tables.SHUFFLED_CITATIONS)
def shuffle(job: Job, citations: DataFrame, shape: dict[str, Any], settings: NullModelSettings) -> None:
    real = of_year(citations, settings.year)
    swapped = tasks.shuffle(real, settings.swaps, settings.swaps_per_citation, settings.seed)
    job.save(tables.SHUFFLED_CITATIONS, distinct_citations(swapped))
    job.facts["shape"] = shape | {"shuffled": True}


@stage(tables.CLUSTERS)
def measure_slices(job: Job, citations: DataFrame, memberships: DataFrame, years: dict[str, int]) -> None:
    """Measure all slices in one job, each on its own graph. `years` has the slice of each clustering."""
    names = F.array(*(F.when(F.col("year") == year, name) for name, year in years.items()))
    of_each = citations.withColumn("clustering", F.explode(F.array_compact(names)))
    job.save(tables.CLUSTERS, measure_clusters(of_each, memberships))


@stage(tables.SLICE_MATCHES)
def slice_protocol(
    job: Job,
    memberships: DataFrame,
    communities: DataFrame,
    proxies: dict[int, DataFrame],
    checks: dict[int, DataFrame],
    jaccard: float,
) -> None:
    """Match through the slices, and record the yield beside that of the secondary clustering at the same index."""
    primary = memberships.join(communities, on="cluster", how="semi")
    matched = match_through_slices(primary, _with_years(proxies), _with_years(checks), jaccard)
    job.save(tables.SLICE_MATCHES, matched, F.count_if("kept").alias("kept"))
    count, agreed = communities.agg(F.count("*"), F.count_if(F.col("jaccard") >= jaccard)).collect()[0]
    kept = job.observed(tables.SLICE_MATCHES)["kept"]
    job.record["slice_protocol"] = {"in_range": count, "kept": kept, "same_jaccard_with_secondary": agreed}


def _with_years(slices: dict[int, DataFrame]) -> DataFrame:
    return reduce(DataFrame.union, (rows.withColumn("year", F.lit(year)) for year, rows in slices.items()))
