"""Stages that read the input and make graphs of it."""

from collections import Counter

from pyspark.sql import DataFrame, Observation
from pyspark.sql import functions as F

from commfind.errors import CommfindError
from commfind.graph import assembly
from commfind.graph.seeds import filters, find_seeds
from commfind.graph.slices import slice_citations
from commfind.ingest.corpus import Corpus, Inputs, read_corpus
from commfind.ingest.dispatch import Input
from commfind.ingest.languages import language_code
from commfind.ingest.queries import keep_and_measure, nothing, side_by_side, union
from commfind.ingest.readings import counted, input_lines
from commfind.pipeline.flow import Flow
from commfind.pipeline.inputs import RunInputs
from commfind.pipeline.job import Job
from commfind.pipeline.stage import Stage, stage
from commfind.schema import tables
from commfind.settings import Settings
from commfind.settings.graph import GraphSettings
from commfind.settings.inputs import InputSettings
from commfind.spark.partitions import frame_of

_TEXT_PARTS = ("title", "abstract")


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
    recorded, left_out = _required_records(corpus, seeds if listed_seeds else None, reading, settings)
    judged = assembly.judge_citations(corpus.citations, seeds if settings.picks_seeds else None, barred, recorded)
    graph, reasons = _save_citations(job, judged, settings)
    unrecorded = reasons.pop(assembly.UNRECORDED, 0)
    notes = [*([_left_out_note(left_out, unrecorded)] if unrecorded else []), *corpus.notes]
    if not reasons[assembly.KEPT] and (needs_citations or not corpus.has_records):
        raise _empty_graph(reasons, corpus, notes)

    members = job.save(tables.GRAPH_ARTICLES, assembly.seeds_and_nodes(graph, seeds, not settings.picks_seeds))
    takes_every_record = not settings.picks_seeds and barred is None
    described, bylines = corpus.describe(None if takes_every_record else members)
    is_all_recorded = not (listed_seeds or reading.keep_unmatched) and (recorded is not None or not corpus.unrecorded)
    with_records = None if is_all_recorded else corpus.records.select("article_id")
    bylines_table = tables.EXPORTED_BYLINES if has_authorships else tables.BYLINES
    references = _outside_references(corpus, judged, bool(unrecorded), members if settings.picks_seeds else None)
    with side_by_side(job.spark) as start:
        start(job.save, tables.OUTSIDE_REFERENCES, references)
        start(_save_articles, job, assembly.articles(members, described, with_records, corpus.has_records))
        if bylines is not None:
            start(job.save, bylines_table, bylines)
        if (merged := corpus.merged) is not None:
            start(job.save, tables.MERGED_IDS, merged)
        if reasons[assembly.OUTSIDE] and not settings.keep_outside_citations:
            start(job.save, tables.OUTSIDE_CITATIONS, assembly.outside_citations(judged, members))
    job.facts["has_bylines"] = bylines is not None and job.rows(bylines_table) > 0
    if not (job.rows(tables.CITATIONS) or job.facts["text_parts"] or job.rows(tables.OUTSIDE_REFERENCES)):
        raise _empty_graph(reasons, corpus, notes)
    _record_counts(job, corpus, reasons)
    job.record |= {"reading": corpus.facts, "readings": corpus.readings, "notes": notes}


def _required_records(
    corpus: Corpus, listed_seeds: DataFrame | None, reading: InputSettings, settings: GraphSettings
) -> tuple[DataFrame | None, int]:
    """The articles that may be nodes, and how many works that leaves out. None stands for every work."""
    if settings.keep_unrecorded or reading.keep_unmatched or not (corpus.has_records and corpus.unrecorded):
        return None, 0
    recorded = corpus.records.select("article_id")
    if listed_seeds is None:
        return recorded, corpus.unrecorded
    # A listed seed needs no record.
    excused = listed_seeds.join(recorded, on="article_id", how="anti")
    ends = corpus.citations.select(F.explode(F.array("citing", "cited")).alias("article_id"))
    return recorded.union(excused), corpus.unrecorded - excused.join(ends, on="article_id", how="semi").count()


def _left_out_note(works: int, citations: int) -> str:
    return (
        f"The graph leaves out {counted(works, 'work')} without a record, and {counted(citations, 'citation row')} "
        "with such a work at one end. To keep them, add --set graph.keep_unrecorded=true."
    )


def _save_citations(job: Job, judged: DataFrame, settings: GraphSettings) -> tuple[DataFrame, Counter[str]]:
    """Save the citations that stay. Returns them, and the number of rows for each reason and for `KEPT`."""
    added = 0
    if settings.picks_seeds and settings.keep_outside_citations:
        nodes = assembly.degrees(judged.where("reason IS NULL"))
        inside = assembly.among(judged.where(F.col("reason") == assembly.OUTSIDE), nodes).drop("reason")
        inside, counted_rows = keep_and_measure(job.keep, inside, F.count("*").alias("rows"))
        judged, added = union([judged, inside]), counted_rows["rows"]
    tally = Observation()
    graph = job.save(tables.CITATIONS, assembly.kept_citations(judged, tally), F.count_if("mutual").alias("mutual"))
    return graph, Counter({reason: rows or 0 for reason, rows in tally.get.items()}) - Counter(
        {assembly.OUTSIDE: added}
    )


def _outside_references(
    corpus: Corpus, judged: DataFrame, has_unrecorded: bool, members: DataFrame | None
) -> DataFrame:
    """The references that match no record, and the citation rows that name a work without one."""
    unrecorded = judged.where(F.col("reason") == assembly.UNRECORDED).select("citing", "cited")
    found = [*([unrecorded] if has_unrecorded else []), *([] if corpus.unmatched is None else [corpus.unmatched])]
    if not found:
        return nothing(judged.sparkSession, tables.OUTSIDE_REFERENCES.ddl)
    return assembly.outside_references(union(found), members)


def _save_articles(job: Job, articles: DataFrame) -> None:
    job.save(
        tables.ARTICLES,
        tables.ARTICLES.conform(articles),
        *assembly.shape(),
        F.count_if("seed").alias("seeds"),
        F.count_if("has_record").alias("records"),
        *(F.expr(f"count_if({tables.IS_NODE} AND {part} IS NOT NULL) AS {part}") for part in _TEXT_PARTS),
        *(F.count(part).alias(f"any_{part}") for part in _TEXT_PARTS),
    )
    job.facts["text_parts"] = [part for part in _TEXT_PARTS if job.observed(tables.ARTICLES)[f"any_{part}"]]


def _record_counts(job: Job, corpus: Corpus, reasons: Counter[str]) -> None:
    seen, citations = job.observed(tables.ARTICLES), job.rows(tables.CITATIONS)
    edges = citations - job.observed(tables.CITATIONS)["mutual"] // 2
    job.facts["shape"] = _shape(seen | {"edges": edges})
    job.facts["counts"] = {"articles": seen["rows"], "nodes": seen["nodes"]}
    job.facts["has_citations"] = citations > 0
    job.facts["has_outside_works"] = job.rows(tables.OUTSIDE_REFERENCES) > 0 or seen["records"] < seen["rows"]
    job.record["counts"] = job.facts["counts"] | {
        "seeds": seen["seeds"],
        "citations": citations,
        "edges": edges,
        "titles": seen["title"],
        "abstracts": seen["abstract"],
    }
    dropped = corpus.dropped | _by_reason(reasons)
    dropped["repeated citations"] = reasons[assembly.KEPT] - citations
    # In a corpus without references no article has a citation, and none is lost for that.
    dropped["seeds with no citation left"] = seen["rows"] - seen["nodes"] if citations else 0
    job.record["dropped"] = {reason: number for reason, number in dropped.items() if number}


def _by_reason(reasons: Counter[str]) -> dict[str, int]:
    return {reason: reasons[reason] for reason in sorted(reasons) if reason != assembly.KEPT}


def _empty_graph(reasons: Counter[str], corpus: Corpus, notes: list[str]) -> CommfindError:
    found = ", ".join(f"{count:,} {reason}" for reason, count in _by_reason(reasons).items())
    cause = f"the input has {found}" if found else "the input has no citations between its articles"
    lines = input_lines({"reading": corpus.facts, "readings": corpus.readings})
    return CommfindError("\n".join([f"The graph is empty: {cause}.", *notes, *lines]))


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
    seeds, found = keep_and_measure(job.keep, seeds, F.count("*").alias("rows"))
    if not found["rows"]:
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
