"""Stages that say who is who, and who is in each group."""

from pyspark.sql import DataFrame

from commfind.people import careers, community_pairs, roles
from commfind.people.identity import identify_authors
from commfind.people.summaries import author_summary, cluster_authors
from commfind.pipeline.job import Job
from commfind.pipeline.stage import stage
from commfind.pipeline.study import Communities, RankedGroups, Study
from commfind.schema import tables


def add_authorships(study: Study, bylines: DataFrame | None) -> DataFrame | None:
    """Resolve who is who."""
    if bylines is None:
        return None
    return study.flow.add("authorships", identify, bylines=bylines, aliases=study.inputs.aliases)[tables.AUTHORSHIPS]


def add_people(
    study: Study, authorships: DataFrame | None, ranked: list[RankedGroups], communities: Communities | None
) -> None:
    """Rank the authors of every group, and describe those of the communities."""
    if authorships is None:
        return
    for each in ranked:
        flow, settings = study.flow.of_kind(each.groups.kind), study.settings.authors
        author_tiers = flow.table(
            "author tiers",
            tables.AUTHOR_TIERS,
            rank_authors,
            authorships=authorships,
            articles=study.articles,
            memberships=each.groups.memberships,
            tiers=each.article_tiers,
            cluster_citations=each.inner_citations,
            max_team=settings.max_team,
            without_self_citations=settings.rank_without_self_citations,
        )[tables.AUTHOR_TIERS]
        flow.table("authors per cluster", tables.CLUSTER_AUTHORS, cluster_authors, author_tiers=author_tiers)
        if communities and each.groups is communities.groups:
            _add_community_authors(study, authorships, author_tiers, each, communities)


def _add_community_authors(
    study: Study, authorships: DataFrame, author_tiers: DataFrame, ranked: RankedGroups, communities: Communities
) -> None:
    flow, settings = study.flow, study.settings.authors
    profiled = flow.add(
        "author profiles",
        profile_authors,
        authorships=authorships,
        graph_articles=study.graph_articles,
        tiers=author_tiers,
        max_team=settings.max_team,
    )
    flow.table(
        "author summary",
        tables.AUTHOR_SUMMARY,
        author_summary,
        authors=profiled[tables.AUTHORS],
        author_tiers=author_tiers,
        communities=communities.table,
    )
    flow.add(
        "author networks",
        link_authors,
        communities=communities.table,
        count=settings.networks,
        memberships=ranked.groups.memberships,
        authorships=authorships,
        cluster_citations=ranked.inner_citations,
        max_team=settings.max_team,
    )


@stage(tables.AUTHORSHIPS)
def identify(job: Job, bylines: DataFrame, aliases: list[list[str]]) -> None:
    pairs = [(alias, author) for alias, author in aliases]
    job.save(tables.AUTHORSHIPS, identify_authors(bylines, pairs, job.record.setdefault("notes", []).append))
    job.record["counts"] = {"authorships": job.rows(tables.AUTHORSHIPS)}


def rank_authors(
    authorships: DataFrame,
    articles: DataFrame,
    memberships: DataFrame,
    tiers: DataFrame,
    cluster_citations: DataFrame,
    max_team: int,
    without_self_citations: bool,
) -> DataFrame:
    members = memberships.join(tiers.select("article_id", "tier"), on="article_id", how="left").join(
        articles.select("article_id", "year"), on="article_id", how="inner"
    )
    return roles.author_tiers(authorships, members, cluster_citations, max_team, without_self_citations)


@stage(tables.AUTHORS)
def profile_authors(
    job: Job, authorships: DataFrame, graph_articles: DataFrame, tiers: DataFrame, max_team: int
) -> None:
    job.save(tables.AUTHORS, careers.author_profiles(authorships, graph_articles, tiers, max_team))
    job.record["counts"] = {"authors": job.rows(tables.AUTHORS)}


@stage(tables.COAUTHORSHIPS, tables.AUTHOR_CITATIONS)
def link_authors(
    job: Job,
    communities: DataFrame,
    count: int,
    memberships: DataFrame,
    authorships: DataFrame,
    cluster_citations: DataFrame,
    max_team: int,
) -> None:
    best = community_pairs.best_communities(communities, count)
    members = memberships.join(best, on="cluster", how="semi")
    written = authorships.join(members, on="article_id", how="inner")
    inside = cluster_citations.join(best, on="cluster", how="semi")
    job.save(tables.COAUTHORSHIPS, community_pairs.coauthorships(written, max_team))
    job.save(tables.AUTHOR_CITATIONS, community_pairs.author_citations(written, inside, max_team))
