"""Stages that say who is in each cluster."""

from pyspark.sql import DataFrame

from commfind import tables
from commfind.authors import careers, networks, roles
from commfind.settings.inputs import InputSettings
from commfind.sources.additions import read_authorships
from commfind.sources.gathering import Input
from commfind.sources.identity import identify_authors
from commfind.store.job import Job


def identify(
    job: Job,
    source: Input,
    exported: DataFrame | None,
    roster: DataFrame,
    merged: DataFrame | None,
    aliases: list[list[str]],
    reading: InputSettings,
) -> None:
    """Resolve who is who. An authorships table replaces an export's bylines for the articles that it covers."""
    bylines = exported
    if isinstance(source, DataFrame) or source:
        nodes = roster.where(tables.IS_NODE).select("article_id")
        bylines, job.record["dropped"] = read_authorships(job.spark, source, reading, job.keep, nodes, merged)
        if exported is not None:
            bylines = bylines.unionByName(exported.join(bylines, on="article_id", how="anti"))
    assert bylines is not None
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


def profile_authors(job: Job, authorships: DataFrame, roster: DataFrame, tiers: DataFrame, max_team: int) -> None:
    job.save(tables.AUTHORS, careers.author_profiles(authorships, roster, tiers, max_team))
    job.record["counts"] = {"authors": job.rows(tables.AUTHORS)}


def link_authors(
    job: Job,
    communities: DataFrame,
    count: int,
    memberships: DataFrame,
    authorships: DataFrame,
    cluster_citations: DataFrame,
    max_team: int,
) -> None:
    best = networks.best_communities(communities, count)
    members = memberships.join(best, on="cluster", how="semi")
    written = authorships.join(members, on="article_id", how="inner")
    inside = cluster_citations.join(best, on="cluster", how="semi")
    job.save(tables.COAUTHORSHIPS, networks.coauthorships(written, max_team))
    job.save(tables.AUTHOR_CITATIONS, networks.author_citations(written, inside, max_team))
