"""Tables that add to a graph once it is built: its authorships, and a clustering of the user's own.

`merged` has each `record_id` that yields to another `article_id`. These tables may use either.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from commfind.errors import CommfindError
from commfind.files import File
from commfind.ingest import cleaning
from commfind.ingest.checks import Survey, check_bylines
from commfind.ingest.choosing import settle_columns
from commfind.ingest.columns import AUTHORSHIPS, CLUSTERING, Kind
from commfind.ingest.dispatch import Dispatched, Input, dispatch
from commfind.ingest.linking.merging import rename_ids
from commfind.ingest.queries import Keep, union
from commfind.settings.inputs import InputSettings


@dataclass(frozen=True)
class Authorships:
    bylines: DataFrame
    dropped: dict[str, int]
    """The number of rows that were dropped, by reason."""
    readings: list[dict[str, Any]]
    notes: list[str]


def read_authorships(
    spark: SparkSession,
    source: Input,
    settings: InputSettings,
    keep: Keep,
    article_ids: DataFrame,
    merged: DataFrame | None = None,
) -> Authorships:
    """The bylines that an authorships table has for these articles."""
    found = _dispatch_table(spark, source, AUTHORSHIPS, settings, keep)
    known = article_ids if merged is None else article_ids.union(merged.select("record_id"))
    settle_columns(found.plain, [known])
    table = _under_work_ids(union(found.frames(AUTHORSHIPS)), merged)
    bylines = cleaning.typed_bylines(cleaning.bylines_of_table(table))
    survey = checked_bylines(bylines, article_ids, found)
    if survey.joined_rows < found.readings_of(AUTHORSHIPS)[-1].sought:
        bylines = bylines.join(article_ids, on="article_id", how="left_semi")
    if any(found.tally.dropped.values()):
        bylines = cleaning.worth_keeping(bylines)
    return Authorships(bylines, dict(+found.tally.dropped), found.stored_readings(), sorted(found.tally.notes))


def checked_bylines(bylines: DataFrame, articles: DataFrame, found: Dispatched) -> Survey:
    """Check the bylines of the authorships tables in `found`, and add what was counted to it."""
    survey, dropped = check_bylines(bylines, articles)
    found.tally.dropped.update(dropped)
    reading = found.readings_of(AUTHORSHIPS)[-1]
    reading.sought, reading.matched = survey.rows + survey.flags["nameless"], survey.joined_rows
    return survey


def read_clustering(
    spark: SparkSession, files: Sequence[File], settings: InputSettings, keep: Keep, merged: DataFrame | None = None
) -> DataFrame:
    """`article_id` and `label`, once each, from a table of id and cluster or from the output of `mcl`."""
    found = _dispatch_table(spark, files, CLUSTERING, settings, keep)
    rows = _under_work_ids(union(found.frames(CLUSTERING)), merged).dropna()
    labels = keep(rows.groupBy("article_id").agg(F.min("cluster").alias("label"), F.max("cluster").alias("other")))
    if torn := labels.where("label != other").orderBy("article_id").take(1):
        raise CommfindError(
            f"{files[0].path} puts {torn[0].article_id} in two clusters, {torn[0].label} and {torn[0].other}. "
            "Give each article one cluster, with the id in the first column."
            + (" Several records of one work are one article." if merged is not None else "")
        )
    return labels.select("article_id", "label")


def _dispatch_table(spark: SparkSession, source: Input, kind: Kind, settings: InputSettings, keep: Keep) -> Dispatched:
    found = dispatch(spark, {kind: source}, settings, keep)
    if found.exports is not None or not found.frames(kind):
        raise CommfindError(f"The {kind.name} input is a database export, not a plain table. Give it as an export.")
    return found


def _under_work_ids(table: DataFrame, merged: DataFrame | None) -> DataFrame:
    if merged is None:
        return table
    return rename_ids(table, ["article_id"], merged.selectExpr("record_id AS article_id", "article_id AS work"))
