"""Tables that add to a graph once it is built: its authorships, and a clustering of the user's own.

`merged` has each `record_id` that yields to another `article_id`. These tables may use either.
"""

from collections.abc import Sequence

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from commfind.errors import CommfindError
from commfind.files import File
from commfind.ingest import cleaning
from commfind.ingest.checks import check_bylines
from commfind.ingest.columns import AUTHORSHIPS, CLUSTERING, Kind
from commfind.ingest.dispatch import Input, dispatch
from commfind.ingest.linking.merging import rename_ids
from commfind.ingest.parsing import Keep, union
from commfind.settings.inputs import InputSettings


def read_authorships(
    spark: SparkSession,
    source: Input,
    settings: InputSettings,
    keep: Keep,
    article_ids: DataFrame,
    merged: DataFrame | None = None,
) -> tuple[DataFrame, dict[str, int]]:
    """The bylines that an authorships table has for these articles, and the count of rows dropped, by reason."""
    bylines = cleaning.typed_bylines(
        cleaning.bylines_of_table(_only_table(spark, source, AUTHORSHIPS, settings, keep, merged))
    )
    dropped = check_bylines(bylines, article_ids)
    # Filtering the kept rows, and not their source, cleans each of them only once.
    kept = cleaning.worth_keeping(keep(bylines.join(article_ids, on="article_id", how="left_semi")))
    return kept, {reason: count for reason, count in dropped.items() if count}


def read_clustering(
    spark: SparkSession, files: Sequence[File], settings: InputSettings, keep: Keep, merged: DataFrame | None = None
) -> DataFrame:
    """`article_id` and `label`, once each, from a table of id and cluster or from the output of `mcl`."""
    rows = _only_table(spark, files, CLUSTERING, settings, keep, merged).dropna()
    labels = keep(rows.groupBy("article_id").agg(F.min("cluster").alias("label"), F.max("cluster").alias("other")))
    if torn := labels.where("label != other").orderBy("article_id").take(1):
        raise CommfindError(
            f"{files[0].path} puts {torn[0].article_id} in two clusters, {torn[0].label} and {torn[0].other}. "
            "Give each article one cluster, with the id in the first column."
            + (" Several records of one work are one article." if merged is not None else "")
        )
    return labels.select("article_id", "label")


def _only_table(
    spark: SparkSession, source: Input, kind: Kind, settings: InputSettings, keep: Keep, merged: DataFrame | None
) -> DataFrame:
    if not (tables := dispatch(spark, {kind: source}, settings, keep).tables[kind]):
        raise CommfindError(f"The {kind.name} input is a database export, not a plain table. Give it as an export.")
    if merged is None:
        return union(tables)
    return rename_ids(union(tables), ["article_id"], merged.selectExpr("record_id AS article_id", "article_id AS work"))
