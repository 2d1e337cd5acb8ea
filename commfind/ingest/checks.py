"""Whether plain tables fit together. If their ids did not, a run would quietly lack its text or its authors."""

from pyspark.sql import Column, DataFrame, Row
from pyspark.sql import functions as F

from commfind.errors import CommfindError
from commfind.ingest.columns import ARTICLES, AUTHORSHIPS, CITATIONS
from commfind.ingest.linking import identifiers
from commfind.ingest.parsing import union
from commfind.ingest.records import Tally


def is_usable() -> Column:
    """Whether a citation has both its ids, and neither stands for a deleted work."""
    return (
        ~_lacks_an_id() & (F.col("citing") != identifiers.DELETED_WORK) & (F.col("cited") != identifiers.DELETED_WORK)
    )


def check_tables(citations: DataFrame, records: DataFrame, tally: Tally) -> int:
    """Refuse ids that do not agree and years that cannot be read, count what is dropped, and count repeated ids."""
    ends = citations.select(
        F.explode_outer(F.when(is_usable(), F.array("citing", "cited"))).alias("article_id"),
        _lacks_an_id().alias("incomplete"),
        (~_lacks_an_id() & ~is_usable()).alias("deleted"),
    )
    bad_year = F.col("year_text").isNotNull() & F.col("year").isNull()
    rows = records.select(
        "article_id",
        F.col("article_id").isNull().alias("nameless"),
        bad_year.alias("bad_years"),
        F.col("year").isNotNull().alias("years"),
    )
    distinct = F.count_distinct("article_id").alias("distinct")
    left, right = _compare_ids(ends, rows, (CITATIONS.name, ARTICLES.name), distinct)
    if right.bad_years > right.years:
        example = _example(records.where(bad_year), "year_text")
        raise CommfindError(
            f"The articles have years such as {example!r}, which name no year for certain. Write them with four "
            "digits, as in 1995 or 1995-03-01."
        )
    tally.dropped["citation rows that lack an id"] += left.incomplete
    tally.dropped["references to works that OpenAlex deleted"] += left.deleted
    tally.dropped["article rows that lack an id"] += right.nameless
    tally.dropped["years that could not be read"] += right.bad_years
    return int(right.ids - right.distinct)


def check_bylines(bylines: DataFrame, articles: DataFrame) -> dict[str, int]:
    """Refuse ids that do not agree, and count the rows to drop, by reason."""
    nameless, rounded = F.col("article_id").isNull(), _is_rounded("author_id")
    nobody = ~nameless & F.coalesce("author_id", "author_name").isNull()
    rows = bylines.select("article_id", nameless.alias("nameless"), nobody.alias("nobody"), rounded.alias("by_rounded"))
    _, counts = _compare_ids(articles.select("article_id"), rows, (ARTICLES.name, AUTHORSHIPS.name))
    if counts.by_rounded:
        raise identifiers.rounded_id_error("The authorships table", _example(bylines.where(rounded), "author_id"))
    return {
        "authorship rows that lack an article id": counts.nameless,
        "authorship rows that name no author": counts.nobody,
    }


def _compare_ids(left: DataFrame, right: DataFrame, names: tuple[str, str], *more: Column) -> list[Row]:
    """Refuse ids that a spreadsheet rounded, that differ only in leading zeros or case, or that never agree.

    Both frames have a row for each use of an `article_id`. Returns the survey of each, which mostly settles all this
    without a join. That of `right` has the aggregates `more` too.
    """
    surveyed = union([_survey(left, 0), _survey(right, 1, *more)])
    one, other = both = sorted(surveyed.collect(), key=lambda survey: survey.side)
    for name, uses, survey in zip(names, (left, right), both, strict=True):
        if survey.rounded:
            raise identifiers.rounded_id_error(f"The {name} table", _example(uses.where(_is_rounded("article_id"))))
    if not (one.ids and other.ids):
        return both
    lengths = {length for survey in both for length in (survey.shortest, survey.longest)}
    zeros_may_differ = (one.padded or other.padded) and len(lengths) > 1
    if zeros_may_differ or (one.upper and other.lower) or (one.lower and other.upper):
        _refuse_near_misses(left.select("article_id"), right.select("article_id"), names)
    share_an_id = one.least_hash == other.least_hash or one.greatest_hash == other.greatest_hash
    if not share_an_id and left.join(right, on="article_id", how="left_semi").isEmpty():
        raise CommfindError(
            f"The {names[0]} and the {names[1]} share no id: the first have ids such as {_example(left)!r}, the second "
            f"such as {_example(right)!r}. Use the same ids in both, or choose another column under input.columns."
        )
    return both


def _survey(uses: DataFrame, side: int, *more: Column) -> DataFrame:
    """One row on how the ids are spelled, with the count of each further column, which is a flag."""
    article = F.col("article_id")
    # One aggregate of text would make Spark interpret them all.
    hashed = F.when(article.isNotNull(), F.xxhash64(article))
    return uses.agg(
        F.lit(side).alias("side"),
        F.count(article).alias("ids"),
        F.min(hashed).alias("least_hash"),
        F.max(hashed).alias("greatest_hash"),
        F.min(F.octet_length(article)).alias("shortest"),
        F.max(F.octet_length(article)).alias("longest"),
        F.bool_or(article.startswith("0")).alias("padded"),
        F.bool_or(article != F.lower(article)).alias("upper"),
        F.bool_or(article != F.upper(article)).alias("lower"),
        F.bool_or(_is_rounded("article_id")).alias("rounded"),
        *(F.count_if(flag).alias(flag) for flag in uses.columns if flag != "article_id"),
        *more,
    )


def _refuse_near_misses(left: DataFrame, right: DataFrame, names: tuple[str, str]) -> None:
    """A near miss is an id of only one side that differs from one of only the other in leading zeros or case."""
    uses = left.withColumn("on_left", F.lit(True)).union(right.withColumn("on_left", F.lit(False)))
    by_id = uses.groupBy("article_id").agg(
        F.bool_or("on_left").alias("left"), F.bool_or(~F.col("on_left")).alias("right")
    )
    alike = by_id.where("left != right").groupBy(F.ltrim(F.lower("article_id"), F.lit("0")))
    pairs = alike.agg(*(F.min(F.when(F.col(side), F.col("article_id"))).alias(side) for side in ("left", "right")))
    count, pair = pairs.dropna().agg(F.count("*"), F.min(F.struct("left", "right"))).collect()[0]
    if count:
        raise CommfindError(
            f"The {names[0]} name {pair.left!r} where the {names[1]} name {pair.right!r}, and in all "
            f"{count:,} id(s) differ only in leading zeros or letter case. Export both tables with "
            "the ids as text, since a spreadsheet or a numeric column drops leading zeros."
        )


def _example(rows: DataFrame, column: str = "article_id") -> str:
    return str(rows.agg(F.min(column)).collect()[0][0])


def _is_rounded(column: str) -> Column:
    return F.col(column).contains("+") & F.col(column).rlike(identifiers.ROUNDED)


def _lacks_an_id() -> Column:
    return F.col("citing").isNull() | F.col("cited").isNull()
