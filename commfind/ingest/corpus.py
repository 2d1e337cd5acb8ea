"""All inputs as one corpus: citations, a record for each article, and on demand its text and authors."""

from dataclasses import dataclass
from typing import Any

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from commfind.errors import CommfindError
from commfind.ingest import checks, cleaning, snapshot
from commfind.ingest.choosing import settle_columns
from commfind.ingest.columns import ARTICLES, AUTHORSHIPS, CITATIONS
from commfind.ingest.counting import count_references
from commfind.ingest.dispatch import Dispatched, Input, dispatch
from commfind.ingest.linking import keys, matching, merging
from commfind.ingest.parsed import EXPORT_COLUMNS
from commfind.ingest.queries import Keep, keep_and_measure, nothing, union
from commfind.ingest.readings import Reading
from commfind.ingest.side_tables import checked_bylines
from commfind.schema.record import ARTICLE_FIELDS
from commfind.settings.inputs import InputSettings

_RECORD_COLUMNS = EXPORT_COLUMNS | {"reading": "bigint"}
_LIST_COLUMNS = ("reading", "number", "article_id", "record_id", "references", "reference_count")
_MERGED = "records merged with another of the same work"


@dataclass(frozen=True)
class Inputs:
    exports: Input = ()
    """Files to recognise by content: exports, plain tables of any kind, and strays."""
    citations: Input = ()
    articles: Input = ()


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
    if needs_citations or not (found.exports is not None or found.snapshot or found.frames(ARTICLES)):
        _require_citations(found)
    settle_columns(found.plain, [] if found.exports is None else [found.exports])
    corpus = Corpus(spark, found, keep)
    corpus.link(settings.keep_unmatched)
    return corpus


class Corpus:
    """The inputs as `read_corpus` has linked them."""

    def __init__(self, spark: SparkSession, found: Dispatched, keep: Keep) -> None:
        self._spark, self._found, self._keep, self._tally = spark, found, keep, found.tally
        self._rows = self._all_records(snapshot.records(found.snapshot) if found.snapshot else None)
        """Every record, before those of one work become one row."""
        self._has_merged_works = False
        self._merges: DataFrame | None = None
        """The ids that are repeated or yield to another, if there are any."""
        self._aliases: list[DataFrame] = []
        """Each `article_id` that yields to another, with that one as `work`."""
        self._tables = [frame.select(*CITATIONS.columns) for frame in found.frames(CITATIONS)]
        self._references: list[DataFrame] = []

        self.unmatched: DataFrame | None = None
        """Any references inside records that match no record and are not among the `citations`."""
        self.has_records = found.exports is not None or found.snapshot is not None
        self.unrecorded = 0
        """How many works a citations table names that have no record."""

    @property
    def citations(self) -> DataFrame:
        """`citing` and `cited`, never null. Self-citations and repeats are left in."""
        return self._union([*self._tables, *self._references]).where(checks.is_usable()).select("citing", "cited")

    @property
    def records(self) -> DataFrame:
        """One row for each id with a record: `article_id`, `year`, `type`, `language`, `subjects`."""
        rows = self._rows.dropna(subset="article_id")
        return merging.one_row_each(rows, self._merges, ["year", "type", "language", "subjects"])

    @property
    def merged(self) -> DataFrame | None:
        """Each `record_id` that yields to another `article_id`, or None if none does."""
        if not self._aliases:
            return None
        return union(self._aliases).selectExpr("article_id AS record_id", "work AS article_id")

    @property
    def dropped(self) -> dict[str, int]:
        return dict(sorted((+self._tally.dropped).items()))

    @property
    def facts(self) -> dict[str, int | float]:
        facts: dict[str, int | float] = dict(sorted((+self._tally.facts).items()))
        if total := self._tally.facts["references"]:
            matched = self._tally.facts["matched_references"]
            facts |= {"matched_references": matched, "match_rate": matched / total}
        return facts

    @property
    def notes(self) -> list[str]:
        return sorted(self._tally.notes + self._tally.without_references)

    @property
    def readings(self) -> list[dict[str, Any]]:
        return self._found.stored_readings()

    def find(self, names: DataFrame) -> DataFrame:
        """For a frame of `article_id` that may hold DOIs and the ids of merged records: the ids that stand for them."""
        with_doi = self._rows.join(names.selectExpr("article_id AS doi"), on="doi", how="left_semi")
        for aliases in (*self._aliases, merging.doi_aliases(with_doi.dropna(subset="article_id"))):
            names = merging.rename_ids(names, ["article_id"], aliases)
        return names.distinct()

    def describe(self, ids: DataFrame | None) -> tuple[DataFrame, DataFrame | None]:
        """The fields of the records, and their bylines, or None if no input has any.

        Given a frame of `article_id`, the bylines are only theirs, and the records are at least theirs.
        """
        found, merges, records = self._found, self._merges, self._rows

        def wanted(rows: DataFrame) -> DataFrame:
            # No broadcast is forced: it would pass through the driver, whose memory must not grow with the graph.
            return rows if ids is None else rows.join(ids.select("article_id"), on="article_id", how="left_semi")

        if found.snapshot:
            needed = [records if ids is None else ids, *([] if merges is None else [merges])]
            needed_ids = union(frame.select("article_id") for frame in needed)
            records = self._all_records(snapshot.described(found.snapshot, needed_ids, self._keep))
            records = records if merges is None else merging.under_work_ids(records, merges)
        records = records.dropna(subset="article_id")
        bylines = []
        if found.frames(AUTHORSHIPS):
            bylines.append(wanted(self._table_bylines()))
        if self._tally.tables["bylines"] or found.snapshot:
            lists = merging.one_row_each(wanted(records), merges, ["bylines"])
            if bylines:
                lists = lists.join(bylines[0], on="article_id", how="left_anti")
                bylines[0] = cleaning.with_orcid_scheme(bylines[0])
            bylines.append(cleaning.typed_bylines(cleaning.bylines_of_records(lists)))
        articles = merging.one_row_each(records, merges, [field.name for field in ARTICLE_FIELDS])
        return articles, cleaning.worth_keeping(union(bylines)) if bylines else None

    def link(self, keep_unmatched: bool) -> None:
        """Merge the records of each work, resolve references, and check that the tables fit together."""
        found = self._found
        if found.has_references or (found.snapshot and found.frames(ARTICLES)):
            self._merge_works()
        if self._tables and (self._has_merged_works or found.snapshot):
            self._cite_by_doi()
        if found.has_references:
            self._match_references(keep_unmatched)
        if found.snapshot:
            self._link_snapshot(found.snapshot, keep_unmatched)
        if self._tables or found.frames(ARTICLES):
            self._check_tables()
        if found.frames(AUTHORSHIPS):
            ends = self.citations.select(F.explode(F.array("citing", "cited")).alias("article_id"))
            articles = self._rows if found.frames(ARTICLES) else ends
            checked_bylines(self._table_bylines(), articles, found)

    def _merge_works(self) -> None:
        merges, counts = keep_and_measure(
            self._keep,
            merging.same_works(self._rows.dropna(subset="article_id")),
            F.expr("sum(copies - int(work = article_id)) AS copies"),
            F.expr("count_if(work != article_id) AS renamed"),
        )
        self._has_merged_works = True
        if not counts["copies"]:
            self._rows = self._rows.withColumn("record_id", F.col("article_id"))
            return
        self._tally.dropped[_MERGED] += counts["copies"]
        self._merges, self._rows = merges, merging.under_work_ids(self._rows, merges)
        if counts["renamed"]:
            self._aliases.append(merges.where("work != article_id").select("article_id", "work"))
            self._rename_in_tables(self._aliases[-1])

    def _cite_by_doi(self) -> None:
        self._rename_in_tables(self._keep(merging.doi_aliases(self._rows.dropna(subset="article_id"))))

    def _rename_in_tables(self, aliases: DataFrame) -> None:
        self._tables = [merging.rename_ids(table, CITATIONS.columns, aliases) for table in self._tables]

    def _match_references(self, keep_unmatched: bool) -> None:
        records = self._rows.dropna(subset="article_id")
        lists = records.where("number IS NOT NULL").select(*_LIST_COLUMNS)
        if self._found.has_table_of_references:
            # Its lists are split when they are read, and several queries read them.
            counted = F.greatest(F.size("references"), F.lit(0))
            lists = self._keep(lists.withColumn("reference_count", counted))
        are_few = not self._found.snapshot and self._found.record_count <= matching.FEW_RECORDS
        matches = self._keep(matching.match_references(lists, records, are_few))
        for number, counts in count_references(lists, matches).items():
            by_rule = {f"matched_by_{rule}": counts[rule] for rule in keys.RULES.values()}
            references, matched = counts["references"], sum(by_rule.values())
            if number is None:
                self._tally.facts.update(by_rule, references=references, matched_references=matched)
            else:
                reading = self._found.readings[number]
                reading.rows, reading.sought, reading.matched = counts["records"], references, matched
        self._references.append(matches.select("citing", "cited"))
        unmatched = matching.unmatched_references(lists, matches, are_few)
        if keep_unmatched:
            self._references.append(self._keep(unmatched.select("citing", "cited")))
        else:
            self.unmatched = unmatched

    def _link_snapshot(self, works: snapshot.Snapshot, keep_unmatched: bool) -> None:
        before = self._tally.facts.copy()
        links = snapshot.citations(works, keep_unmatched, self._keep, self._tally)
        for aliases in self._aliases:
            links = merging.rename_ids(links, CITATIONS.columns, aliases)
        self._references.append(links)
        added, count = self._tally.facts - before, snapshot.records(works).count()
        self._found.add_reading(
            Reading(
                kind="exports",
                format="OpenAlex snapshot",
                rows=count,
                sought=added["references"],
                matched=added["matched_references"],
            )
        )

    def _check_tables(self) -> None:
        survey = checks.survey_citations(self._union(self._tables), self._rows)
        if survey.joined_by_doi and not (self._has_merged_works or self._found.snapshot):
            if survey.joined_by_doi > survey.joined * 10:
                self._key_by_doi()
            else:
                self._cite_by_doi()
            survey = checks.survey_citations(self._union(self._tables), self._rows)
        self._tally.dropped.update(checks.check_citations(survey, self._rows, must_join=not self._references))
        self.has_records |= survey.article_ids > 0
        self.unrecorded = survey.used - survey.joined
        if self.has_records and (citations := self._found.readings_of(CITATIONS)):
            citations[-1].sought, citations[-1].matched = survey.used, survey.joined
        if not self._has_merged_works and (repeats := survey.article_rows - survey.article_ids):
            self._tally.dropped[_MERGED] += repeats
            self._merges = self._keep(merging.repeated_ids(self._rows.dropna(subset="article_id")))
            self._rows = merging.under_work_ids(self._rows, self._merges)
            if len(articles := self._found.readings_of(ARTICLES)) == 1:
                articles[0].rows = survey.article_ids

    def _key_by_doi(self) -> None:
        """The citations know the articles by DOI, so that becomes their id. Other tables may still use the old one."""
        aliases = self._keep(
            self._rows.where("doi != article_id").groupBy("article_id").agg(F.min("doi").alias("work"))
        )
        self._aliases.append(aliases)
        self._rename_in_tables(aliases)
        self._rows = self._rows.withColumn("article_id", F.coalesce("doi", "article_id"))
        for reading in self._found.readings_of(ARTICLES):
            reading.remarks.append("The citations name these articles by DOI, so the results do too.")

    def _all_records(self, from_snapshot: DataFrame | None) -> DataFrame:
        tables = (
            cleaning.records_of_table(table.frame, table.number, "references" in table.reading.columns)
            for table in self._found.plain
            if table.kind == ARTICLES
        )
        others = [frame for frame in (self._found.exports, from_snapshot) if frame is not None]
        columns = ", ".join(f"`{name}` {kind}" for name, kind in _RECORD_COLUMNS.items())
        return cleaning.typed_articles(union([nothing(self._spark, columns), *tables, *others]))

    def _table_bylines(self) -> DataFrame:
        bylines = cleaning.typed_bylines(cleaning.bylines_of_table(union(self._found.frames(AUTHORSHIPS))))
        for aliases in self._aliases:
            bylines = merging.rename_ids(bylines, ["article_id"], aliases)
        return bylines

    def _union(self, citations: list[DataFrame]) -> DataFrame:
        return union(citations) if citations else nothing(self._spark, "citing string, cited string")


def _require_citations(found: Dispatched) -> None:
    if found.frames(CITATIONS):
        return
    if lacking := sorted(found.tally.without_references):
        more = f" {len(lacking) - 1} more file(s) lack their references too." if len(lacking) > 1 else ""
        raise CommfindError(lacking[0] + more)
    if not (found.has_references or found.snapshot):
        advice = (
            "The input holds no citations. Give a database's export with its references, a table with the columns "
            "citing and cited, or a table of articles with a column of references."
        )
        raise CommfindError(" ".join([advice, *sorted(found.tally.notes)[:5]]))
