"""Stages that say who is who, and who is in each group."""

from functools import reduce

from pyspark.sql import DataFrame

from commfind.people import careers, community_pairs, identity, roles
from commfind.people.coauthors import coauthors
from commfind.people.identity.by_evidence import identify_by_evidence
from commfind.people.identity.by_names import identify_by_names
from commfind.people.identity.doubts import author_doubts
from commfind.people.summaries import author_summary, cluster_authors
from commfind.pipeline.job import Job
from commfind.pipeline.stage import stage
from commfind.pipeline.study import Communities, RankedGroups, Study
from commfind.schema import tables
from commfind.spark.keys import join_by_hash


def add_authorships(study: Study, bylines: DataFrame | None) -> DataFrame | None:
    """Resolve who is who."""
    if bylines is None:
        return None
    flow, aliases = study.flow, study.inputs.aliases
    if study.settings.authors.identity == "names":
        added = flow.add("authorships", by_names, bylines=bylines, articles=study.graph_articles, aliases=aliases)
    else:
        references = [study.citations, study.graph[tables.OUTSIDE_CITATIONS], study.outside_references]
        added = flow.add(
            "authorships", by_evidence, bylines=bylines, articles=study.articles, references=references, aliases=aliases
        )
    return added[tables.AUTHORSHIPS]


def add_people(
    study: Study, authorships: DataFrame | None, ranked: list[RankedGroups], communities: Communities | None
) -> None:
    """Rank the authors of every group, and describe each author's career."""
    if authorships is None:
        return
    flow, settings = study.flow, study.settings.authors
    pairs = flow.table(
        "co-authors",
        tables.COAUTHORS,
        coauthors,
        authorships=authorships,
        articles=study.articles,
        max_team=settings.max_team,
    )
    tiers_in_clusters = None
    for each in ranked:
        author_tiers = flow.of_kind(each.groups.kind).add(
            "author tiers",
            rank_authors,
            authorships=authorships,
            articles=study.articles,
            memberships=each.groups.memberships,
            tiers=each.article_tiers,
            cluster_citations=each.inner_citations,
            max_team=settings.max_team,
            without_self_citations=settings.rank_without_self_citations,
            fractional=settings.fractional_rank,
        )[tables.AUTHOR_TIERS]
        if communities and each.groups is communities.groups:
            tiers_in_clusters = author_tiers
            flow.add(
                "author networks",
                link_authors,
                communities=communities.table,
                count=settings.networks,
                memberships=each.groups.memberships,
                authorships=authorships,
                cluster_citations=each.inner_citations,
                max_team=settings.max_team,
            )
    profiled = flow.add(
        "author profiles",
        profile_authors,
        authorships=authorships,
        articles=study.articles,
        pairs=pairs[tables.COAUTHORS],
        tiers=tiers_in_clusters,
    )
    if communities and tiers_in_clusters is not None:
        flow.table(
            "author summary",
            tables.AUTHOR_SUMMARY,
            author_summary,
            authors=profiled[tables.AUTHORS],
            author_tiers=tiers_in_clusters,
            communities=communities.table,
        )


@stage(tables.AUTHORSHIPS)
def by_names(job: Job, bylines: DataFrame, articles: DataFrame, aliases: list[list[str]]) -> None:
    identified = identify_by_names(identity.written_bylines(bylines), articles.where(tables.IS_NODE))
    _save_authorships(job, identified, aliases)


@stage(tables.AUTHORSHIPS, tables.AUTHOR_DOUBTS, libraries=["rapidfuzz"])
def by_evidence(
    job: Job, bylines: DataFrame, articles: DataFrame, references: list[DataFrame], aliases: list[list[str]]
) -> None:
    cited = reduce(DataFrame.union, (each.select("citing", "cited") for each in references if each is not None))
    identified = identify_by_evidence(identity.written_bylines(bylines), articles, cited, job.keep)
    corrected = _save_authorships(job, identified, aliases)
    # Where ids settle everything, nothing was weighed and nothing is in doubt.
    if "part" in corrected.columns:
        job.save(tables.AUTHOR_DOUBTS, author_doubts(corrected))


def _save_authorships(job: Job, identified: DataFrame, aliases: list[list[str]]) -> DataFrame:
    """Apply the aliases, save the authorships, and return the bylines as corrected."""
    pairs = [(alias, author) for alias, author in aliases]
    corrected = identity.with_aliases(identified, pairs, job.record.setdefault("notes", []).append, job.keep)
    job.save(tables.AUTHORSHIPS, identity.authorships(corrected))
    job.record["counts"] = {"authorships": job.rows(tables.AUTHORSHIPS)}
    return corrected


@stage(tables.AUTHOR_TIERS, tables.CLUSTER_AUTHORS)
def rank_authors(
    job: Job,
    authorships: DataFrame,
    articles: DataFrame,
    memberships: DataFrame,
    tiers: DataFrame,
    cluster_citations: DataFrame,
    max_team: int,
    without_self_citations: bool,
    fractional: bool,
) -> None:
    members = join_by_hash(memberships, "article_id", tiers.select("article_id", "tier"), how="left")
    members = join_by_hash(members, "article_id", articles.select("article_id", "year", "times_cited"))
    ranked = roles.author_tiers(authorships, members, cluster_citations, max_team, without_self_citations, fractional)
    job.save(tables.CLUSTER_AUTHORS, cluster_authors(job.save(tables.AUTHOR_TIERS, ranked)))


@stage(tables.AUTHORS)
def profile_authors(
    job: Job, authorships: DataFrame, articles: DataFrame, pairs: DataFrame, tiers: DataFrame | None
) -> None:
    job.save(tables.AUTHORS, careers.author_profiles(authorships, articles, pairs, tiers))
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
