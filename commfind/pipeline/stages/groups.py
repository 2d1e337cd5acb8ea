"""Stages that rank the articles of each group and place it among the other groups of its kind."""

from pyspark.sql import DataFrame

from commfind.groups import links
from commfind.groups.members import members_in_range, years_of
from commfind.groups.tiers import article_tiers
from commfind.pipeline.job import Job
from commfind.pipeline.stage import stage
from commfind.pipeline.study import Groups, RankedGroups, Study
from commfind.schema import tables
from commfind.schema.table import GroupKind
from commfind.settings.selection import SizeRange


def add_rankings(study: Study, groups: Groups) -> RankedGroups:
    flow, settings = study.flow.of_kind(groups.kind), study.settings.tiers
    ranked = flow.add(
        "article tiers",
        rank_articles,
        citations=study.citations,
        outside=study.graph[tables.OUTSIDE_CITATIONS] if settings.all_citations else None,
        memberships=groups.memberships,
        clusters=groups.clusters,
        top_percent=settings.top_percent,
    )
    linked = flow.add(
        "links", link_groups, citations=study.citations, memberships=groups.memberships, clusters=groups.clusters
    )
    flow.table(
        "profiles",
        tables.PROFILES,
        profiles,
        memberships=groups.memberships,
        clusters=groups.clusters,
        articles=study.articles,
        between=linked[tables.CLUSTER_LINKS],
        sizes=groups.sizes,
    )
    return RankedGroups(groups, ranked[tables.ARTICLE_TIERS], ranked[tables.CLUSTER_CITATIONS])


@stage(tables.CLUSTER_CITATIONS, tables.ARTICLE_TIERS)
def rank_articles(
    job: Job,
    citations: DataFrame,
    outside: DataFrame | None,
    memberships: DataFrame,
    clusters: DataFrame,
    top_percent: int,
) -> None:
    counted = citations if outside is None else citations.select("citing", "cited").union(outside)
    inside = job.save(tables.CLUSTER_CITATIONS, links.cluster_citations(counted, memberships, clusters))
    job.save(tables.ARTICLE_TIERS, article_tiers(memberships, inside, top_percent))


@stage(tables.CLUSTER_LINKS, tables.SINGLETONS)
def link_groups(job: Job, citations: DataFrame, memberships: DataFrame, clusters: DataFrame) -> None:
    between = job.save(tables.CLUSTER_LINKS, links.cluster_links(citations, memberships))
    if job.kind == GroupKind.COMMUNITY:
        job.save(tables.SINGLETONS, links.cited_singletons(between, memberships, clusters))


def profiles(
    memberships: DataFrame, clusters: DataFrame, articles: DataFrame, between: DataFrame, sizes: SizeRange
) -> DataFrame:
    years = years_of(members_in_range(memberships, clusters, articles, sizes))
    return years.join(links.best_neighbours(between), on="cluster", how="left")


def add_profiles(study: Study, groups: list[Groups]) -> None:
    """The place for the stages that need the groups of several kinds."""
