"""One article for each work, however many records it has. Only ids and short keys are shuffled to find them."""

from collections.abc import Sequence

from pyspark.sql import Column, DataFrame, Window, WindowSpec
from pyspark.sql import functions as F

from commfind.schema.record import RECORD_FIELDS


def repeated_ids(records: DataFrame) -> DataFrame:
    """The merges of plain tables, where only a repeated id makes two rows one work. Columns as in `same_works`."""
    counted = records.groupBy("article_id").agg(F.count("*").alias("copies")).where("copies > 1")
    return counted.withColumns({"work": F.col("article_id"), "newest": F.lit(None).cast("string")})


def same_works(records: DataFrame) -> DataFrame:
    """Each `article_id` that is repeated or yields to another: its `copies`, `newest` version, and `work`.

    Records are one work if they share DOI and title. Records of different databases are also one if they share the
    DOI, or title, year and first author without having two DOIs, provided that no database has two such works.
    A side collection of Web of Science, such as `wos:BCI`, counts as a database of its own. Its ids give way to others,
    as do those of reference managers and Crossref. Otherwise the id that stands is the user's own, else that of a
    record with a DOI, else that of the final version.
    """
    ids = records.groupBy("article_id").agg(
        F.count("*").alias("copies"),
        F.max("version").alias("newest"),
        F.min(F.coalesce("early", F.lit(False))).alias("early"),
        *(F.max(name).alias(name) for name in ("database", "doi", "title_key", "work_key")),
    )
    gives_way = F.col("database").contains(":") | F.col("database").isin("library", "crossref")
    rank = F.struct(F.col("database") != "table", gives_way, F.col("doi").isNull(), "early", "article_id")
    works = ids.withColumn("work", rank)
    works = works.withColumn("work", F.min("work").over(_sharing(F.col("doi"), F.coalesce("title_key", "article_id"))))
    for key in ("doi", "work_key"):
        group = _sharing(F.col(key))
        one_each = _distinct(F.struct("database", "work"), group) == _distinct(F.col("database"), group)
        agreed = one_each & (_distinct(F.col("doi"), group) <= 1)
        works = works.withColumn("work", F.when(agreed, F.min("work").over(group)).otherwise(F.col("work")))
    merges = works.select("article_id", "copies", "newest", F.col("work.article_id").alias("work"))
    return merges.where("copies > 1 or work != article_id")


def under_work_ids(records: DataFrame, merges: DataFrame) -> DataFrame:
    """The records without outdated versions, and with their work's id. Their own is kept as `record_id`."""
    joined = records.join(F.broadcast(merges), on="article_id", how="left")
    current = joined.where(F.coalesce(F.col("version") >= F.col("newest"), F.lit(True)))
    renamed = current.withColumns({"record_id": F.col("article_id"), "article_id": F.coalesce("work", "article_id")})
    return renamed.drop("work", "copies", "newest")


def rename_ids(frame: DataFrame, columns: Sequence[str], aliases: DataFrame) -> DataFrame:
    """Put the `work` for each `article_id` of `aliases` in these columns."""
    for column in columns:
        lookup = aliases.select(F.col("article_id").alias(column), "work")
        frame = frame.join(lookup, on=column, how="left").withColumn(column, F.coalesce("work", column)).drop("work")
    return frame


def doi_aliases(records: DataFrame) -> DataFrame:
    """Each DOI that belongs to one work, as an `article_id` of that `work`."""
    works = records.where("doi is not null").groupBy("doi").agg(F.collect_set("article_id").alias("works"))
    return works.where("size(works) = 1").selectExpr("doi as article_id", "works[0] as work")


def one_row_each(records: DataFrame, merges: DataFrame | None, columns: Sequence[str]) -> DataFrame:
    """One row for each `article_id`, with these columns.

    A merged work takes each value from the best record that has one, final versions first; a pooled list from all; and
    the one list of authors that has most ids, then most names, then most affiliations.
    """
    if merges is None:
        return records.select("article_id", *columns)
    merged = F.broadcast(merges.select(F.col("work").alias("article_id")))
    single = records.join(merged, on="article_id", how="left_anti").select("article_id", *columns)
    several = records.join(merged, on="article_id", how="left_semi").groupBy("article_id")
    return single.unionByName(several.agg(*(_best(column).alias(column) for column in columns)))


def _best(column: str) -> Column:
    value = F.col(column)
    if any(field.about.pooled for field in RECORD_FIELDS if field.name == column):
        return F.array_sort(F.array_distinct(F.flatten(F.collect_list(value))))
    rank = [F.coalesce("early", F.lit(False)), F.col("record_id") != F.col("article_id"), F.col("record_id")]
    if column == "bylines":
        ids, names = (-F.size(F.array_compact(value[part])) for part in ("author_id", "author_name"))
        rank = [ids, names, -F.size(F.flatten(F.array_compact(value["affiliations"]))), *rank]
    is_list = any(field.type.startswith("array") for field in RECORD_FIELDS if field.name == column)
    return F.min(F.when(F.size(value) > 0 if is_list else value.isNotNull(), F.struct(*rank, value)))[column]


def _sharing(key: Column, *more: Column) -> WindowSpec:
    """Records with this key. One that lacks it stands alone."""
    return Window.partitionBy(F.coalesce(key, F.concat(F.lit(" "), "article_id")), *more)


def _distinct(value: Column, group: WindowSpec) -> Column:
    return F.size(F.collect_set(value).over(group))
