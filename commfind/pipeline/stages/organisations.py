"""Stages that say which institutions, countries and funders stand behind each group."""

from pyspark.sql import DataFrame

from commfind.groups.members import members_from
from commfind.organisations import frames, leading
from commfind.organisations.aliases import read_aliases
from commfind.pipeline.job import Job
from commfind.pipeline.stage import stage
from commfind.pipeline.study import Groups, Study
from commfind.schema import tables

_LISTED_ALIASES = 5


def add_organisations(study: Study, bylines: DataFrame | None, groups: list[Groups]) -> None:
    """Add the organisations of the articles, and the leading ones of each group."""
    settings = study.settings.organisations
    if not settings.enabled:
        return
    aliases = read_aliases(study.inputs.side_rows(settings.aliases, ["alias", "name"]))
    found = study.flow.add("organisations", identify, bylines=bylines, articles=study.articles, aliases=aliases)
    for each in groups:
        study.flow.of_kind(each.kind).add(
            "leading organisations",
            rank_organisations,
            of_articles=found[tables.ARTICLE_ORGANISATIONS],
            organisations=found[tables.ORGANISATIONS],
            articles=study.articles,
            memberships=each.memberships,
            clusters=each.clusters,
            min_size=each.sizes.min_size,
            leaders=settings.leaders,
        )


@stage(
    tables.AFFILIATIONS,
    tables.FUNDINGS,
    tables.ARTICLE_ORGANISATIONS,
    tables.ORGANISATIONS,
    tables.SPELLINGS,
    libraries=["pycountry", "rapidfuzz"],
)
def identify(job: Job, bylines: DataFrame | None, articles: DataFrame, aliases: dict[str, str]) -> None:
    """Nothing is saved where the input names no organisation at all."""
    if bylines is None:
        bylines = job.spark.createDataFrame(tables.BYLINES.arrow.empty_table())
    addresses = frames.addresses_of(bylines)
    if not frames.names_any(addresses, articles):
        return
    read = job.keep(frames.read_addresses(addresses, aliases))
    located = addresses.join(read, on="affiliation", how="inner")
    of_articles = job.keep(frames.mentions_of_articles(articles, located))
    named = job.keep(frames.name_mentions(read, of_articles, aliases))
    affiliations = job.save(tables.AFFILIATIONS, frames.affiliations(located, named))
    records = articles.where("has_record")
    found = job.save(
        tables.ARTICLE_ORGANISATIONS, frames.article_organisations(affiliations, of_articles, named, records)
    )
    job.save(tables.FUNDINGS, frames.fundings(found))
    job.save(tables.ORGANISATIONS, leading.corpus_counts(found, records))
    job.save(tables.SPELLINGS, frames.spellings(named))
    if aliases and (unused := sorted(aliases.keys() - frames.used_aliases(named))):
        listed = ", ".join(map(repr, unused[:_LISTED_ALIASES]))
        job.record["notes"] = [
            f"Aliases in organisations.aliases that match nothing: {len(unused):,}, such as {listed}. "
            "The table `spellings` shows how the input writes each name."
        ]


@stage(tables.LEADING_ORGANISATIONS)
def rank_organisations(
    job: Job,
    of_articles: DataFrame | None,
    organisations: DataFrame,
    articles: DataFrame,
    memberships: DataFrame,
    clusters: DataFrame,
    min_size: int,
    leaders: int,
) -> None:
    if of_articles is None:
        return
    members = members_from(memberships, clusters, min_size).join(
        articles.where("has_record"), on="article_id", how="semi"
    )
    job.save(tables.LEADING_ORGANISATIONS, leading.leading_organisations(of_articles, organisations, members, leaders))
