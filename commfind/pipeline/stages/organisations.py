"""Stages that say which institutions, countries and funders stand behind each group."""

from pyspark.sql import DataFrame

from commfind.groups.members import members_from
from commfind.organisations import frames, leading
from commfind.organisations.aliases import read_aliases
from commfind.pipeline.job import Job
from commfind.pipeline.stage import stage
from commfind.pipeline.study import Groups, Study
from commfind.schema import tables
from commfind.schema.table import GroupKind

_LISTED_ALIASES = 5


def add_organisations(study: Study, bylines: DataFrame | None, groups: list[Groups]) -> None:
    """Add the organisations of the articles, and the leading ones of each group."""
    settings = study.settings.organisations
    if not settings.enabled:
        return
    aliases = read_aliases(study.inputs.side_rows(settings.aliases, ["alias", "name"]))
    found = study.flow.add("organisations", identify, bylines=bylines, articles=study.articles, aliases=aliases)
    if groups:
        study.flow.add(
            "leading organisations",
            rank_organisations,
            of_articles=found[tables.ARTICLE_ORGANISATIONS],
            organisations=found[tables.ORGANISATIONS],
            articles=study.articles,
            memberships={each.kind: each.memberships for each in groups},
            clusters={each.kind: each.clusters for each in groups},
            min_sizes={each.kind: each.sizes.min_size for each in groups},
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
    memberships: dict[GroupKind, DataFrame],
    clusters: dict[GroupKind, DataFrame],
    min_sizes: dict[GroupKind, int],
    leaders: int,
) -> None:
    if of_articles is None:
        return
    numbers = job.keep(leading.numbered(organisations))
    lists = job.keep(leading.organisation_lists(of_articles, numbers, articles.where("has_record")))
    for kind, each in memberships.items():
        members = members_from(each, clusters[kind], min_sizes[kind])
        best = leading.leading_organisations(lists, numbers, members, leaders)
        job.save(tables.LEADING_ORGANISATIONS, best, kind=kind)
