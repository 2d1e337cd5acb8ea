"""Stages that read the input and make graphs of it."""

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.errors import CommfindError
from commfind.graph import assembly
from commfind.graph.seeds import filters, find_seeds
from commfind.graph.slices import slice_citations
from commfind.ingest.corpus import Corpus, Inputs, read_corpus
from commfind.ingest.dispatch import Input
from commfind.ingest.languages import language_code
from commfind.pipeline.flow import Flow
from commfind.pipeline.inputs import RunInputs
from commfind.pipeline.job import Job
from commfind.pipeline.stage import Stage, stage
from commfind.schema import tables
from commfind.settings import Settings
from commfind.settings.graph import GraphSettings
from commfind.settings.inputs import InputSettings
from commfind.spark.partitions import frame_of


def add_graph(flow: Flow, inputs: RunInputs, settings: Settings) -> Stage:
    return flow.add(
        "graph",
        build_graph,
        exports=inputs.source("exports"),
        citations=inputs.source("citations"),
        articles=inputs.source("articles"),
        has_authorships=bool(inputs.tables["authorships"]),
        needs_citations=not settings.topics.enabled,
        listed_seeds=inputs.seeds,
        reading=settings.input,
        settings=settings.graph,
    )


@stage(
    tables.CITATIONS,
    tables.GRAPH_ARTICLES,
    tables.OUTSIDE_CITATIONS,
    tables.OUTSIDE_REFERENCES,
    tables.ARTICLES,
    tables.MERGED_IDS,
    tables.BYLINES,
    tables.EXPORTED_BYLINES,
    libraries=["chardet", "python-calamine"],
)
def build_graph(
    job: Job,
    exports: Input,
    citations: Input,
    articles: Input,
    has_authorships: bool,
    needs_citations: bool,
    listed_seeds: list[str] | None,
    reading: InputSettings,
    settings: GraphSettings,
) -> None:
    inputs = Inputs(exports=exports, citations=citations, articles=articles)
    corpus = read_corpus(job.spark, inputs, reading, job.keep, settings.picks_seeds, needs_citations)
    seeds, barred = _seeds_and_barred(job, corpus, listed_seeds, settings)
    recorded = corpus.records.select("article_id")
    has_records = not recorded.isEmpty()
    only = None
    if has_records and corpus.has_citations_table and not (settings.keep_unrecorded or reading.keep_unmatched):
        # A listed seed needs no record.
        only = recorded if listed_seeds is None else recorded.union(seeds).distinct()
    judged = assembly.judge_citations(corpus.citations, seeds if settings.picks_seeds else None, barred, only)
    reasons = dict(map(tuple, judged.groupBy("reason").count().collect()))
    if None not in reasons and (needs_citations or not has_records):
        raise _empty_graph(reasons, corpus)

    kept, outside = judged.where(F.col("reason").isNull()), judged.where(F.col("reason") == assembly.OUTSIDE)
    usable = reasons.pop(None, 0)
    if settings.keep_outside_citations and assembly.OUTSIDE in reasons:
        inside = job.keep(assembly.among(outside, assembly.degrees(kept)))
        kept, added = kept.union(inside), inside.count()
        usable, reasons[assembly.OUTSIDE] = usable + added, reasons[assembly.OUTSIDE] - added
    graph = job.save(tables.CITATIONS, assembly.distinct_citations(kept), F.count_if("mutual").alias("mutual"))
    members = job.save(
        tables.GRAPH_ARTICLES,
        assembly.seeds_and_nodes(assembly.degrees(graph), seeds, all_seeds=not settings.picks_seeds),
    )
    nodes = members.where(tables.IS_NODE).select("article_id")
    if not settings.keep_outside_citations and assembly.OUTSIDE in reasons:
        job.save(tables.OUTSIDE_CITATIONS, assembly.among(outside, nodes).select("citing", "cited").distinct())

    references = corpus.unmatched
    if assembly.UNRECORDED in reasons:
        unrecorded = judged.where(F.col("reason") == assembly.UNRECORDED).select("citing", "cited")
        references = references.unionByName(unrecorded, allowMissingColumns=True)
    job.save(
        tables.OUTSIDE_REFERENCES, assembly.outside_references(references, members if settings.picks_seeds else None)
    )

    described, bylines = corpus.describe(members.select("article_id"))
    job.save(
        tables.ARTICLES,
        assembly.articles(members, described, recorded, has_records),
        *assembly.shape(),
        F.count_if("seed").alias("seeds"),
        *(F.count_if(F.expr(tables.IS_NODE) & F.col(part).isNotNull()).alias(part) for part in ("title", "abstract")),
        *(F.count(part).alias(f"any_{part}") for part in ("title", "abstract")),
    )
    if corpus.merged is not None:
        job.save(tables.MERGED_IDS, corpus.merged)
    bylines_table = tables.EXPORTED_BYLINES if has_authorships else tables.BYLINES
    if bylines is not None:
        job.save(bylines_table, bylines)

    seen, count = job.observed(tables.ARTICLES), job.rows(tables.CITATIONS)
    edges = count - job.observed(tables.CITATIONS)["mutual"] // 2
    job.facts["shape"] = _shape(seen | {"edges": edges})
    job.facts["counts"] = {"articles": seen["rows"], "nodes": seen["nodes"]}
    job.facts["text_parts"] = [part for part in ("title", "abstract") if seen[f"any_{part}"]]
    job.facts["has_citations"] = count > 0
    if not (count or job.facts["text_parts"] or job.rows(tables.OUTSIDE_REFERENCES)):
        raise _empty_graph(reasons, corpus)
    job.facts["has_bylines"] = bylines is not None and job.rows(bylines_table) > 0
    dropped = corpus.dropped | dict(sorted(reasons.items()))
    dropped |= {"repeated citations": usable - count, "seeds with no citation left": seen["rows"] - seen["nodes"]}
    job.record |= {
        "counts": {
            **job.facts["counts"],
            "seeds": seen["seeds"],
            "citations": count,
            "edges": edges,
            "titles": seen["title"],
            "abstracts": seen["abstract"],
        },
        "dropped": {reason: number for reason, number in dropped.items() if number},
        "reading": corpus.facts,
        "notes": corpus.notes,
    }


def _empty_graph(reasons: dict[str, int], corpus: Corpus) -> CommfindError:
    found = ", ".join(f"{count:,} {reason}" for reason, count in sorted(reasons.items())) or "no citations"
    return CommfindError(f"The graph is empty: the input has {found}. {' '.join(corpus.notes)}".strip())


def _seeds_and_barred(
    job: Job, corpus: Corpus, listed: list[str] | None, settings: GraphSettings
) -> tuple[DataFrame, DataFrame | None]:
    conditions = filters(settings, [language_code(language) or language for language in settings.languages])
    ids = None if listed is None else corpus.find(frame_of(job.spark, "article_id", listed))
    seeds = find_seeds(corpus.records, conditions, ids)
    barred = None
    if "languages" in conditions:
        barred = job.keep(corpus.records.where(~conditions["languages"]).select("article_id"))
    if not settings.picks_seeds:
        return seeds, barred
    seeds = job.keep(seeds)
    if seeds.isEmpty():
        passing = [F.count_if(condition).alias(name) for name, condition in conditions.items()]
        counts = corpus.records.agg(F.count("*").alias("records"), *passing).collect()[0]
        each = ", ".join(f"graph.{name} passes {counts[name]:,}" for name in conditions) or "the list of seeds is empty"
        fix = "Loosen the filters" if counts["records"] else "Give an articles table with --articles"
        raise CommfindError(f"No article passes the seed filters. Of {counts['records']:,} records, {each}. {fix}.")
    return seeds, barred


@stage(tables.SLICE_CITATIONS)
def build_slices(job: Job, citations: DataFrame, articles: DataFrame, keep_outside: bool) -> None:
    sliced = job.save(tables.SLICE_CITATIONS, slice_citations(citations, articles, keep_outside))
    by_year = assembly.degrees(sliced, within=("year",)).groupBy("year")
    rows = by_year.agg(*assembly.shape(), F.sum("cites").alias("edges")).collect()
    if not rows:
        raise CommfindError("Year slices need seeds with a year, and none has one. Give --articles with a year column.")
    job.facts["shapes"] = {row.year: _shape(row.asDict()) for row in sorted(rows)}


def _shape(sums: dict[str, int]) -> dict[str, int]:
    return {name: sums[name] or 0 for name in ("nodes", "edges", "sum_squared_degrees", "leaves")}
