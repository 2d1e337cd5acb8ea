"""Stages that pick the communities among the clusters."""

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.clustering.matching import best_matches
from commfind.clustering.selection import select_communities
from commfind.pipeline.job import Job
from commfind.pipeline.stage import stage
from commfind.pipeline.study import Clustering, Communities, Groups, Study
from commfind.schema import tables
from commfind.schema.table import GroupKind
from commfind.settings.selection import SelectionSettings


def add_communities(study: Study, clusterings: dict[str, Clustering]) -> Communities | None:
    """Match the primary clusters with the secondary ones, and select. Without clusterings there are no communities."""
    if not clusterings:
        return None
    settings, matches = study.settings.selection, None
    primary = clusterings[settings.primary]
    if secondary := clusterings.get(settings.secondary):
        matches = study.flow.table(
            "matches", tables.MATCHES, best_matches, primary=primary.memberships, secondary=secondary.memberships
        )[tables.MATCHES]
    selected = study.flow.add(
        "selection",
        select,
        clusters=primary.clusters,
        matches=matches,
        counts=study.graph.fact("counts"),
        cluster_count=primary.clustered.fact("clusters"),
        settings=settings,
    )
    groups = Groups(GroupKind.COMMUNITY, primary.memberships, primary.clusters, settings.sizes)
    return Communities(groups, selected[tables.COMMUNITIES])


@stage(tables.COMMUNITIES)
def select(
    job: Job,
    clusters: DataFrame,
    matches: DataFrame | None,
    counts: dict[str, int],
    cluster_count: int,
    settings: SelectionSettings,
) -> None:
    """Save the communities, and record the thresholds and the funnel."""
    steps = {"in range": F.lit(True), "convergent": F.col("convergent"), "selected": F.col("selected")}
    job.save(
        tables.COMMUNITIES,
        select_communities(clusters, matches, settings),
        *(F.max(f"{measure}_threshold").alias(measure) for measure in ("jaccard", "ienr")),
        *(F.count_if(reached).alias(step) for step, reached in steps.items()),
        *(F.sum(F.when(reached, F.col("size"))).alias(f"{step} articles") for step, reached in steps.items()),
    )
    seen = job.observed(tables.COMMUNITIES)
    funnel = [
        ("articles", None, counts["articles"]),
        ("clusters", cluster_count, counts["nodes"]),
        *((step, seen[step], seen[f"{step} articles"] or 0) for step in steps),
    ]
    job.record["thresholds"] = {measure: seen[measure] for measure in ("jaccard", "ienr")}
    job.record["funnel"] = [
        {"step": step, "clusters": count, "articles": held, "share": held / counts["articles"]}
        for step, count, held in funnel
    ]
