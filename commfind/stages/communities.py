"""Stages that pick the communities and place them among the other clusters."""

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind import tables
from commfind.authors.profiles import cluster_years
from commfind.authors.tiers import article_tiers
from commfind.clustering import links
from commfind.clustering.matching import match_through_slices
from commfind.clustering.selection import in_range, select_communities
from commfind.settings.analysis import SelectionSettings, SizeRange
from commfind.store.job import Job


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


def tiers(
    job: Job, citations: DataFrame, outside: DataFrame | None, memberships: DataFrame, clusters: DataFrame, percent: int
) -> None:
    counted = citations if outside is None else citations.select("citing", "cited").union(outside)
    inside = job.save(tables.CLUSTER_CITATIONS, links.cluster_citations(counted, memberships, clusters))
    job.save(tables.ARTICLE_TIERS, article_tiers(memberships, inside, percent))


def link_clusters(job: Job, citations: DataFrame, memberships: DataFrame, clusters: DataFrame) -> None:
    between = job.save(tables.CLUSTER_LINKS, links.cluster_links(citations, memberships))
    job.save(tables.SINGLETONS, links.cited_singletons(between, memberships, clusters))


def members_in_range(memberships: DataFrame, clusters: DataFrame, articles: DataFrame, sizes: SizeRange) -> DataFrame:
    """The articles of the clusters in the size range, with their `cluster`."""
    members = memberships.join(clusters.where(in_range(sizes)), on="cluster", how="semi")
    return articles.join(members, on="article_id", how="inner")


def profiles(
    memberships: DataFrame, clusters: DataFrame, articles: DataFrame, between: DataFrame, sizes: SizeRange
) -> DataFrame:
    years = cluster_years(members_in_range(memberships, clusters, articles, sizes))
    return years.join(links.best_neighbours(between), on="cluster", how="left")


def slice_protocol(
    job: Job,
    memberships: DataFrame,
    communities: DataFrame,
    proxies: DataFrame,
    checks: DataFrame,
    jaccard: float,
) -> None:
    """Match through the slices, and record the yield beside that of the secondary clustering at the same index."""
    primary = memberships.join(communities, on="cluster", how="semi")
    matched = match_through_slices(primary, proxies, checks, jaccard)
    job.save(tables.SLICE_MATCHES, matched, F.count_if("kept").alias("kept"))
    count, agreed = communities.agg(F.count("*"), F.count_if(F.col("jaccard") >= jaccard)).collect()[0]
    kept = job.observed(tables.SLICE_MATCHES)["kept"]
    job.record["slice_protocol"] = {"in_range": count, "kept": kept, "same_jaccard_with_secondary": agreed}
