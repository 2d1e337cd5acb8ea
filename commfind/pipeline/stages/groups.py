"""Stages that rank the articles of each group and place it among the other groups of its kind."""

from dataclasses import asdict

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.groups import links
from commfind.groups.growth import Periods, periods_of
from commfind.groups.members import members_from
from commfind.groups.outside import candidate_works, outside_works
from commfind.groups.profiles import main_topics, years_and_growth
from commfind.groups.tiers import article_tiers, record_tiers
from commfind.pipeline.job import Job
from commfind.pipeline.stage import stage
from commfind.pipeline.study import Groups, RankedGroups, Study
from commfind.schema import tables
from commfind.schema.table import GroupKind
from commfind.spark.keys import join_by_hash


def add_rankings(study: Study, groups: Groups) -> RankedGroups:
    settings = study.settings.tiers
    ranked = study.flow.of_kind(groups.kind).add(
        "article tiers",
        rank_articles,
        citations=study.citations,
        outside=study.graph[tables.OUTSIDE_CITATIONS] if settings.all_citations else None,
        memberships=groups.memberships,
        clusters=groups.clusters,
        articles=None if groups.kind == GroupKind.COMMUNITY else study.articles,
        has_citations=study.graph.fact("has_citations"),
        top_percent=settings.top_percent,
    )
    return RankedGroups(groups, ranked[tables.ARTICLE_TIERS], ranked[tables.CLUSTER_CITATIONS])


def add_profiles(study: Study, groups: list[Groups]) -> None:
    """Add the years, growth and neighbour of every group that is not below its size range."""
    periods, growth = None, study.settings.growth
    if growth.enabled and groups:
        found = study.flow.add("periods", find_periods, articles=study.articles, recent_years=growth.recent_years)
        periods = found.fact("periods")
    topics = next((each.memberships for each in groups if each.kind == GroupKind.TOPIC), None)
    for each in groups:
        study.flow.of_kind(each.kind).add(
            "profiles",
            profile,
            citations=study.citations,
            memberships=each.memberships,
            clusters=each.clusters,
            min_size=each.sizes.min_size,
            articles=study.articles,
            topics=topics if each.kind == GroupKind.COMMUNITY else None,
            periods=periods,
        )


def add_outside_works(study: Study, groups: list[Groups]) -> None:
    if groups and study.found("has_outside_works"):
        study.flow.add(
            "outside works",
            find_outside_works,
            references=study.outside_references,
            citations=study.citations if study.settings.graph.keep_unrecorded else None,
            articles=study.articles,
            memberships={each.kind: each.memberships for each in groups},
            clusters={each.kind: each.clusters for each in groups},
            min_sizes={each.kind: each.sizes.min_size for each in groups},
        )


@stage(tables.CLUSTER_CITATIONS, tables.ARTICLE_TIERS)
def rank_articles(
    job: Job,
    citations: DataFrame,
    outside: DataFrame | None,
    memberships: DataFrame,
    clusters: DataFrame,
    articles: DataFrame | None,
    has_citations: bool,
    top_percent: int,
) -> None:
    """Communities are ranked by the paper's rule alone. Topics and areas also draw on their `articles`."""
    counted = citations if outside is None else citations.select("citing", "cited").union(outside)
    inside = links.cluster_citations(counted, memberships, clusters if articles is None else None)
    inside = job.save(tables.CLUSTER_CITATIONS, inside)
    if articles is None:
        job.save(tables.ARTICLE_TIERS, article_tiers(memberships, inside, top_percent))
    else:
        job.save(tables.ARTICLE_TIERS, record_tiers(memberships, inside, articles, not has_citations, top_percent))


@stage()
def find_periods(job: Job, articles: DataFrame, recent_years: int | None) -> None:
    records = articles.where("has_record AND year IS NOT NULL").groupBy("year").count().collect()
    if periods := periods_of(dict(map(tuple, records)), recent_years):
        job.facts["periods"] = asdict(periods)
    else:
        reason = "no record is older than the recent years" if records else "the records have no years"
        job.record["notes"] = [f"Growth is not measured, since {reason}."]


@stage(tables.CLUSTER_LINKS, tables.SINGLETONS, tables.PROFILES)
def profile(
    job: Job,
    citations: DataFrame,
    memberships: DataFrame,
    clusters: DataFrame,
    min_size: int,
    articles: DataFrame,
    topics: DataFrame | None,
    periods: dict[str, int] | None,
) -> None:
    between = job.save(tables.CLUSTER_LINKS, links.cluster_links(citations, memberships))
    if job.kind == GroupKind.COMMUNITY:
        job.save(tables.SINGLETONS, links.cited_singletons(between, memberships, clusters))
    members = members_from(memberships, clusters, min_size)
    dated = join_by_hash(members, "article_id", articles.select("article_id", "year"))
    found = years_and_growth(dated, Periods(**periods) if periods else None)
    found = found.join(links.best_neighbours(between), on="cluster", how="left")
    if topics is not None:
        found = found.join(main_topics(members, topics), on="cluster", how="left")
    unknown = {name: F.lit(None) for name in tables.PROFILES.names if name not in found.columns}
    job.save(tables.PROFILES, found.withColumns(unknown))


@stage(tables.OUTSIDE_WORKS)
def find_outside_works(
    job: Job,
    references: DataFrame,
    citations: DataFrame | None,
    articles: DataFrame,
    memberships: dict[GroupKind, DataFrame],
    clusters: dict[GroupKind, DataFrame],
    min_sizes: dict[GroupKind, int],
) -> None:
    """Where works without a record are nodes of the graph, the references to them are among the `citations`."""
    if citations is not None:
        unrecorded = articles.where("NOT has_record").selectExpr("article_id AS cited")
        to_nodes = citations.join(unrecorded, on="cited", how="semi").select("citing", "cited")
        references = references.unionByName(to_nodes, allowMissingColumns=True)
    members = {str(kind): members_from(each, clusters[kind], min_sizes[kind]) for kind, each in memberships.items()}
    candidates = job.keep(candidate_works(references, members))
    for kind in memberships:
        job.save(tables.OUTSIDE_WORKS, outside_works(candidates, str(kind)), kind=kind)
