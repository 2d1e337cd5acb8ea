"""Whether plain tables fit together. If their ids did not, a run would quietly lack its text or its authors."""

from dataclasses import dataclass

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from commfind.errors import CommfindError
from commfind.ingest.columns import ARTICLES, AUTHORSHIPS, CITATIONS
from commfind.ingest.linking import identifiers


@dataclass(frozen=True)
class Survey:
    """How the ids that a table uses compare with those of the articles."""

    name: str
    uses: DataFrame
    articles: DataFrame
    used: int
    """The number of different ids that the table uses."""
    joined: int
    """How many of those are the id of an article."""
    joined_by_doi: int
    """How many of the others are the DOI of an article."""
    rows: int
    joined_rows: int
    article_ids: int
    article_rows: int
    near_misses: int
    rounded: int
    flags: dict[str, int]
    """How many rows have each flag that either frame has as a further column."""


def is_usable() -> Column:
    """Whether a citation has both its ids, and neither stands for a deleted work."""
    return (
        ~_lacks_an_id() & (F.col("citing") != identifiers.DELETED_WORK) & (F.col("cited") != identifiers.DELETED_WORK)
    )


def survey_citations(citations: DataFrame, records: DataFrame) -> Survey:
    ends = citations.select(
        F.explode_outer(F.when(is_usable(), F.array("citing", "cited"))).alias("article_id"),
        _lacks_an_id().alias("incomplete"),
        (~_lacks_an_id() & ~is_usable()).alias("deleted"),
    )
    rows = records.select(
        "article_id",
        "doi",
        F.col("article_id").isNull().alias("nameless"),
        _has_bad_year().alias("bad_years"),
        F.col("year").isNotNull().alias("years"),
    )
    return _survey(CITATIONS.name, ends, rows)


def check_citations(survey: Survey, records: DataFrame, must_join: bool) -> dict[str, int]:
    """Refuse ids that do not agree and years that cannot be read, and count what is dropped, by reason."""
    _check_ids(survey, must_join)
    if survey.flags["bad_years"] > survey.flags["years"]:
        example = _example(records.where(_has_bad_year()), "year_text")
        raise CommfindError(
            f"The articles have years such as {example!r}, which name no year for certain. Write them with four "
            "digits, as in 1995 or 1995-03-01."
        )
    return {
        "citation rows that lack an id": survey.flags["incomplete"],
        "references to works that OpenAlex deleted": survey.flags["deleted"],
        "article rows that lack an id": survey.flags["nameless"],
        "years that could not be read": survey.flags["bad_years"],
    }


def check_bylines(bylines: DataFrame, articles: DataFrame) -> tuple[Survey, dict[str, int]]:
    """Refuse ids that do not agree, and count the rows that are dropped, by reason."""
    nameless, rounded = F.col("article_id").isNull(), _is_rounded("author_id")
    nobody = ~nameless & F.coalesce("author_id", "author_name").isNull()
    rows = bylines.select("article_id", nameless.alias("nameless"), nobody.alias("nobody"), rounded.alias("by_rounded"))
    survey = _survey(AUTHORSHIPS.name, rows, articles.select("article_id", F.lit(None).cast("string").alias("doi")))
    _check_ids(survey, must_join=True)
    if survey.flags["by_rounded"]:
        raise identifiers.rounded_id_error("The authorships table", _example(bylines.where(rounded), "author_id"))
    return survey, {
        "authorship rows that lack an article id": survey.flags["nameless"],
        "authorship rows that name no author": survey.flags["nobody"],
    }


def _survey(name: str, uses: DataFrame, articles: DataFrame) -> Survey:
    """One query over both frames. `uses` has a row for each use of an `article_id`."""
    flags = [column for column in (*uses.columns, *articles.columns) if column not in ("article_id", "doi")]
    measures = {
        "used": "int(uses > 0)",
        "joined": "int(uses > 0 AND records > 0)",
        "joined_by_doi": "int(uses > 0 AND records = 0 AND dois > 0)",
        "rows": "uses",
        "joined_rows": "IF(records > 0, uses, 0)",
        "article_ids": "int(records > 0)",
        "article_rows": "records",
    }
    sums = (
        _by_id(uses, articles, flags)
        # An id that joins is no near miss, so all of those can be one group.
        .groupBy(F.when(F.expr("uses = 0 OR records = 0"), _loose_id()))
        .agg(
            *(F.expr(f"sum(IF(article_id IS NULL, 0, {value})) AS `{key}`") for key, value in measures.items()),
            *(F.expr(f"sum({flag}) AS {flag}") for flag in flags),
            F.count_if(_is_rounded("article_id") & F.expr("uses + records > 0")).alias("rounded"),
        )
        .withColumn("near_misses", F.expr("int(used > joined AND article_ids > joined)"))
    )
    names = [*measures, "rounded", "near_misses", *flags]
    totals = dict(zip(names, sums.selectExpr(*(f"ifnull(sum(`{key}`), 0)" for key in names)).collect()[0], strict=True))
    counted = {flag: totals.pop(flag) for flag in flags}
    return Survey(name=name, uses=uses, articles=articles, flags=counted, **totals)


def _by_id(uses: DataFrame, articles: DataFrame, flags: list[str]) -> DataFrame:
    """For each `article_id`: how many `uses`, `records` and `dois` have it, and how many of those have each flag."""
    sides = {
        "uses": uses,
        "records": articles.drop("doi"),
        "dois": articles.where("doi != article_id").selectExpr("doi AS article_id"),
    }
    rows = uses.limit(0)
    for side, frame in sides.items():
        rows = rows.unionByName(frame.withColumn(side, F.lit(True)), allowMissingColumns=True)
    return rows.groupBy("article_id").agg(*(F.expr(f"count_if({flag}) AS {flag}") for flag in (*sides, *flags)))


def _check_ids(survey: Survey, must_join: bool) -> None:
    """Refuse ids that a spreadsheet rounded, that differ only in leading zeros or case, or that never agree."""
    if survey.rounded:
        for name, frame in ((survey.name, survey.uses), (ARTICLES.name, survey.articles)):
            if example := _example(frame.where(_is_rounded("article_id"))):
                raise identifiers.rounded_id_error(f"The {name} table", example)
    if survey.near_misses:
        ids = _by_id(survey.uses, survey.articles, []).where("(uses > 0) != (records > 0)")
        sides = (F.expr(f"min(IF({side} > 0, article_id, NULL)) AS {side}") for side in ("uses", "records"))
        pair = ids.groupBy(_loose_id()).agg(*sides).dropna().orderBy("uses").take(1)[0]
        raise CommfindError(
            f"The {survey.name} name {pair.uses!r} where the articles name {pair.records!r}, and in all "
            f"{survey.near_misses:,} id(s) differ only in leading zeros or letter case. Export both tables with "
            "the ids as text, since a spreadsheet or a numeric column drops leading zeros."
        )
    if must_join and survey.used and survey.article_ids and not survey.joined:
        raise CommfindError(
            f"The {survey.name} and the articles share no id: the first have ids such as {_example(survey.uses)!r}, "
            f"the second such as {_example(survey.articles)!r}. Use the same ids in both, or choose another column "
            "under input.columns."
        )


def _loose_id() -> Column:
    return F.ltrim(F.lower("article_id"), F.lit("0"))


def _example(rows: DataFrame, column: str = "article_id") -> str:
    return str(rows.agg(F.min(column)).collect()[0][0] or "")


def _has_bad_year() -> Column:
    return F.col("year_text").isNotNull() & F.col("year").isNull()


def _is_rounded(column: str) -> Column:
    return F.col(column).contains("+") & F.col(column).rlike(identifiers.ROUNDED)


def _lacks_an_id() -> Column:
    return F.col("citing").isNull() | F.col("cited").isNull()
