"""Stages that give every record a topic."""

from functools import reduce

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from commfind.clustering.capacity import Capacity, capacity
from commfind.clustering.measures import measure_clusters
from commfind.errors import CommfindError
from commfind.pipeline.following import Earlier, earlier_groups
from commfind.pipeline.job import Job
from commfind.pipeline.stage import Stage, stage
from commfind.pipeline.stages.text import Text
from commfind.pipeline.study import Groups, Study
from commfind.schema import tables
from commfind.schema.table import GroupKind
from commfind.settings.selection import SizeRange
from commfind.settings.topics import TopicSettings
from commfind.topics import placing, search
from commfind.topics.effort import Effort, placing_bytes

KINDS = (GroupKind.TOPIC, GroupKind.AREA)
EVERY_SIZE = SizeRange(min_size=1, max_size=2**31 - 1)


def add_topics(study: Study, text: Text | None) -> list[Groups]:
    """The topics and the areas, or nothing where a run has none."""
    if not study.settings.topics.enabled:
        return []
    related = study.flow.add(
        "related articles",
        relate_records,
        articles=study.articles,
        terms=text.terms[tables.TERMS] if text and text.terms else None,
        references=[study.citations, study.graph[tables.OUTSIDE_CITATIONS], study.outside_references],
    )
    placed = study.flow.add(
        "topics",
        find_topics,
        related=related[tables.RELATED_ARTICLES],
        counts=related.fact("counts"),
        settings=study.settings.topics,
        earlier={str(kind): earlier_groups(study.followed, kind) for kind in KINDS},
    )
    return [_add_groups(study, placed, kind) for kind in KINDS]


def _add_groups(study: Study, placed: Stage, kind: GroupKind) -> Groups:
    measured = study.flow.of_kind(kind).add(
        "measures",
        measure_groups,
        article_topics=placed[tables.ARTICLE_TOPICS],
        citations=study.citations,
    )
    return Groups(kind, measured[tables.MEMBERSHIPS], measured[tables.CLUSTERS], EVERY_SIZE)


@stage(tables.RELATED_ARTICLES)
def relate_records(job: Job, articles: DataFrame, terms: DataFrame | None, references: list[DataFrame | None]) -> None:
    if terms is None:
        terms = articles.where("has_record").selectExpr("article_id", "X'' AS terms", "X'' AS title_terms")
    pairs = reduce(DataFrame.union, [each.select("citing", "cited") for each in references if each is not None])
    records = terms.count()
    _require_memory(job, placing_bytes(records, Effort.for_corpus(records).neighbours * records), records)
    packed = F.sum(reduce(Column.__add__, map(F.length, tables.RELATED_ARTICLES.names[1:]))).alias("bytes")
    job.save(tables.RELATED_ARTICLES, search.related_articles(terms, pairs, job), packed)
    job.facts["counts"] = {"records": records, "ties": (job.observed(tables.RELATED_ARTICLES)["bytes"] or 0) // 8}


@stage(*placing.FOUND)
def find_topics(
    job: Job, related: DataFrame, counts: dict[str, int], settings: TopicSettings, earlier: dict[str, Earlier | None]
) -> None:
    records, highest = counts["records"], {}
    for kind, groups in earlier.items():
        if groups:
            numbers = groups.memberships(job.spark).withColumnRenamed("cluster", kind)
            related, highest[kind] = related.join(numbers, on="article_id", how="left"), groups.highest
    room = _require_memory(job, needed := placing_bytes(records, counts["ties"]), records)
    with room.reserving(needed):
        found = job.keep(placing.place_records(related, settings, room.threads, highest))
    for table, filled in placing.FOUND.items():
        aggregates = [F.size(F.collect_set("area")).alias("areas")] if table == tables.TOPICS else []
        job.save(table, found.where(F.col(filled).isNotNull()), *aggregates)
    placed = job.rows(tables.ARTICLE_TOPICS)
    job.record["counts"] = {
        "topics": job.rows(tables.TOPICS),
        "areas": job.observed(tables.TOPICS)["areas"],
        "placed_records": placed,
        "unplaced_records": records - placed,
    }
    if records > placed:
        job.record["notes"] = [
            f"No citation, shared reference or word ties {records - placed:,} of the {records:,} records to a topic, "
            "so they have none."
        ]


def _require_memory(job: Job, needed: int, records: int) -> Capacity:
    """Refuse if the task that finds the topics cannot have this much memory."""
    room = capacity(job.spark)
    if needed > room.memory:
        raise CommfindError(
            f"The topics of {records:,} records need about {needed / 1e9:.1f} GB, and "
            f"{max(room.memory, 0) / 1e9:.1f} GB are available. Use more memory, or set topics.enabled to false. "
            f"{room.advice}"
        )
    return room


@stage(tables.MEMBERSHIPS, tables.CLUSTERS)
def measure_groups(job: Job, article_topics: DataFrame, citations: DataFrame) -> None:
    """Save the topics or the areas as a clustering."""
    name = F.lit(str(job.kind))
    members = article_topics.select(name.alias("clustering"), "article_id", F.col(str(job.kind)).alias("cluster"))
    job.save(tables.CLUSTERS, measure_clusters(citations, job.save(tables.MEMBERSHIPS, members)))
