"""All inputs as one corpus: citations, a record for each article, and on demand its text and authors."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from commfind.errors import CommfindError
from commfind.ingest import checks, cleaning, snapshot
from commfind.ingest.columns import ARTICLES, AUTHORSHIPS, CITATIONS
from commfind.ingest.dispatch import Dispatched, Input, dispatch
from commfind.ingest.linking import matching, merging
from commfind.ingest.parsed import EXPORT_COLUMNS
from commfind.ingest.parsing import Keep, union
from commfind.schema.record import ARTICLE_FIELDS
from commfind.settings.inputs import InputSettings

_NO_RECORDS = ", ".join(f"`{name}` {kind}" for name, kind in EXPORT_COLUMNS.items())
_MERGED = "records merged with another of the same work"


@dataclass(frozen=True)
class Inputs:
    exports: Input = ()
    """Files to recognise by content: exports, plain tables of any kind, and strays."""
    citations: Input = ()
    articles: Input = ()


@dataclass(frozen=True)
class Corpus:
    citations: DataFrame
    """`citing` and `cited`, never null. Self-citations and repeats are left in."""
    unmatched: DataFrame
    """The references inside records that match no record and are no `citations`: `citing`, `cited`, `cited_as`."""
    records: DataFrame
    """One row for each id with a record: `article_id`, `year`, `type`, `language`, `subjects`."""
    describe: Callable[[DataFrame], tuple[DataFrame, DataFrame | None]]
    """For a frame of `article_id`: the fields of their records, and their bylines, or None if no input has any."""
    find: Callable[[DataFrame], DataFrame]
    """For a frame of `article_id` that may hold DOIs and the ids of merged records: the ids that stand for them."""
    merged: DataFrame | None
    """Each `record_id` that yields to another `article_id`, or None if none does."""
    has_citations_table: bool
    """Whether any citations come from a table, and so may name works that have no record."""
    dropped: dict[str, int]
    facts: dict[str, int | float]
    notes: list[str]


def read_corpus(
    spark: SparkSession,
    inputs: Inputs,
    settings: InputSettings,
    keep: Keep,
    has_seed_filter: bool,
    needs_citations: bool = True,
) -> Corpus:
    """Read, merge and check the inputs. Text files are parsed once and kept; Parquet is never copied."""
    given = {None: inputs.exports, CITATIONS: inputs.citations, ARTICLES: inputs.articles}
    found = dispatch(spark, given, settings, keep, has_seed_filter)
    tally = found.tally
    if needs_citations or not (found.exports is not None or found.snapshot or found.tables[ARTICLES]):
        _require_citations(found)
    records = _all_records(spark, found, snapshot.records(found.snapshot) if found.snapshot else None)
    citations = [*found.tables[CITATIONS]]
    merges = merged = None
    unmatched = _nothing(spark, "citing string, cited string, cited_as string")
    if found.exports is not None or (found.snapshot and found.tables[ARTICLES]):
        merges = keep(merging.same_works(records.dropna(subset="article_id")))
        copies, renamed = merges.selectExpr(
            "sum(copies - int(work = article_id))", "count_if(work != article_id)"
        ).collect()[0]
        tally.dropped[_MERGED] += copies or 0
        if renamed:
            merged = merges.where("work != article_id").selectExpr("article_id AS record_id", "work AS article_id")
        records = merging.under_work_ids(records, merges)
        citations = [merging.rename_ids(table, CITATIONS.columns, merges) for table in citations]
    if citations and (merges is not None or found.snapshot):
        dois = keep(merging.doi_aliases(records))
        citations = [merging.rename_ids(table, CITATIONS.columns, dois) for table in citations]
    if found.exports is not None:
        matches = keep(matching.match_references(records))
        tally.facts.update(matching.count_matches(records, matches))
        citations.append(matches.select("citing", "cited"))
        if settings.keep_unmatched:
            citations.append(keep(matching.unmatched_references(records, matches).select("citing", "cited")))
        else:
            unmatched = matching.unmatched_references(records, matches)
    if found.snapshot:
        links = snapshot.citations(found.snapshot, settings.keep_unmatched, keep, tally)
        citations.append(links if merges is None else merging.rename_ids(links, CITATIONS.columns, merges))
    citations = citations or [unmatched.select("citing", "cited").limit(0)]
    if found.tables[CITATIONS] or found.tables[ARTICLES]:
        repeats = checks.check_tables(union(citations), records, tally)
        if repeats and merges is None:
            tally.dropped[_MERGED] += repeats
            merges = keep(merging.repeated_ids(records.dropna(subset="article_id")))
            records = merging.under_work_ids(records, merges)
    records = records.dropna(subset="article_id")
    if found.tables[AUTHORSHIPS]:
        ends = F.explode(F.array("citing", "cited")).alias("article_id")
        articles = records if found.tables[ARTICLES] else union(citations).select(ends)
        tally.dropped.update(checks.check_bylines(_table_bylines(found, merges), articles))
    facts: dict[str, int | float] = {name: count for name, count in sorted(tally.facts.items()) if count}
    if total := tally.facts["references"]:
        matched = tally.facts["matched_references"]
        facts |= {"matched_references": matched, "match_rate": matched / total}
        if not settings.keep_unmatched:
            tally.dropped["references that match no record"] += total - matched
    return Corpus(
        citations=union(citations).where(checks.is_usable()).select("citing", "cited"),
        unmatched=unmatched,
        records=merging.one_row_each(records, merges, ["year", "type", "language", "subjects"]),
        describe=partial(_describe, found, merges, keep),
        find=partial(_find, records, merges),
        merged=merged,
        has_citations_table=bool(found.tables[CITATIONS]),
        dropped=dict(sorted((+tally.dropped).items())),
        facts=facts,
        notes=sorted(tally.notes + tally.without_references),
    )


def _require_citations(found: Dispatched) -> None:
    if found.tables[CITATIONS]:
        return
    if lacking := sorted(found.tally.without_references):
        more = f" {len(lacking) - 1} more file(s) lack their references too." if len(lacking) > 1 else ""
        raise CommfindError(lacking[0] + more)
    if found.exports is None and not found.snapshot:
        raise CommfindError(
            " ".join(
                [
                    "The input holds no citations. Give Web of Science, Scopus, OpenAlex, iCite or OpenCitations "
                    "exports, or a table with the columns citing and cited.",
                    *sorted(found.tally.notes)[:5],
                ]
            )
        )


def _all_records(spark: SparkSession, found: Dispatched, from_snapshot: DataFrame | None) -> DataFrame:
    tables = map(cleaning.records_of_table, found.tables[ARTICLES])
    others = [frame for frame in (found.exports, from_snapshot) if frame is not None]
    return cleaning.typed_articles(union([_nothing(spark, _NO_RECORDS), *tables, *others]))


def _nothing(spark: SparkSession, columns: str) -> DataFrame:
    """A frame without rows, which the optimiser removes and which starts no Python worker."""
    return spark.range(0).select(F.from_json(F.lit("{}"), columns).alias("row")).select("row.*").limit(0)


def _find(records: DataFrame, merges: DataFrame | None, names: DataFrame) -> DataFrame:
    with_doi = records.join(names.selectExpr("article_id AS doi"), on="doi", how="left_semi")
    for aliases in (merges, merging.doi_aliases(with_doi)):
        names = names if aliases is None else merging.rename_ids(names, ["article_id"], aliases)
    return names.distinct()


def _describe(
    found: Dispatched, merges: DataFrame | None, keep: Keep, ids: DataFrame
) -> tuple[DataFrame, DataFrame | None]:
    ids = ids.select("article_id")
    from_snapshot = None
    if found.snapshot:
        yielding = [] if merges is None else [merges.select("article_id")]
        from_snapshot = snapshot.described(found.snapshot, union([ids, *yielding]), keep)
    records = _all_records(ids.sparkSession, found, from_snapshot)
    records = records if merges is None else merging.under_work_ids(records, merges)
    # No broadcast is forced: it would pass through the driver, whose memory must not grow with the graph.
    records = records.join(ids, on="article_id", how="left_semi")
    bylines = []
    if found.tables[AUTHORSHIPS]:
        bylines.append(_table_bylines(found, merges).join(ids, on="article_id", how="left_semi"))
    if found.tally.tables["bylines"] or found.snapshot:
        lists = merging.one_row_each(records, merges, ["bylines"])
        if bylines:
            lists = lists.join(bylines[0], on="article_id", how="left_anti")
        bylines.append(cleaning.typed_bylines(cleaning.bylines_of_records(lists)))
    articles = merging.one_row_each(records, merges, [field.name for field in ARTICLE_FIELDS])
    return articles, cleaning.worth_keeping(union(bylines)) if bylines else None


def _table_bylines(found: Dispatched, merges: DataFrame | None) -> DataFrame:
    bylines = cleaning.typed_bylines(cleaning.bylines_of_table(union(found.tables[AUTHORSHIPS])))
    return bylines if merges is None else merging.rename_ids(bylines, ["article_id"], merges)
