"""Resolve the references inside records, by joining their keys with the records' keys.

The `lists` below have a row for each record that may have references: its `number`, `article_id` and `references`.
Each query reads only the parts of the references that it needs, since they are most of an export.
"""

import numpy as np
import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.ingest.linking import keys
from commfind.spark.partitions import map_groups

FEW_RECORDS = 100_000
"""The keys of up to this many records are sent to every task, which spares all the references a shuffle."""

_REFERENCE = ("number", "position", "citing")


def match_references(lists: DataFrame, records: DataFrame, are_few: bool) -> DataFrame:
    """For each reference that finds a record: `number` and `position` of the reference, `citing`, `cited`, `rule`.

    A key that two works share finds neither. Of several works found, the surest rule decides, then the most keys.
    Only an id or a DOI can make an article cite itself: a weaker key more likely means a sister article.
    """
    own = f"array('{keys.BY_ID}' || record_id, '{keys.BY_DOI}' || doi)"
    offered = records.selectExpr("article_id", f"explode(concat({own}, coalesce(keys, array()))) AS key")
    targets = (
        offered.where("key IS NOT NULL")
        .selectExpr("xxhash64(key) AS hash", "article_id")
        .repartition("hash")
        .groupBy("hash")
        .agg(F.min("article_id").alias("cited"), F.max("article_id").alias("rival"))
        .where("cited = rival")
    )
    hits = (
        lists.selectExpr("number", "article_id AS citing", "posexplode(references.keys) AS (position, keys)")
        .selectExpr(*_REFERENCE, "explode(keys) AS key")
        .selectExpr(*_REFERENCE, "xxhash64(key) AS hash", "left(key, 1) AS rule")
        .join(targets.hint("broadcast" if are_few else "shuffle_hash"), on="hash", how="inner")
        .where(f"citing != cited OR rule <= '{keys.BY_DOI}'")
    )
    candidates = hits.repartition("number").groupBy(*_REFERENCE, "cited")
    scored = candidates.agg(F.expr("min(int(rule)) AS rule"), F.expr("-count(*) AS support"))
    best = scored.groupBy(*_REFERENCE).agg(F.expr("min(struct(rule, support, cited)) AS best"))
    return best.selectExpr(*_REFERENCE, "best.cited", "string(best.rule) AS rule")


def unmatched_references(lists: DataFrame, matches: DataFrame, are_few: bool) -> DataFrame:
    """The other references as `citing`, `cited` and `cited_as`. They are named by id, DOI or text, and placeholders go.

    The spellings of one work get one name. Those that share first author, year, volume and page take the commonest DOI
    among them. Those that share an id, or have no page and are alike otherwise, take a DOI only if there is just one.
    """

    def others(*parts: str) -> DataFrame:
        zipped = f"arrays_zip({', '.join(f'references.{part}' for part in parts)})"
        listed = lists.selectExpr("number", "article_id AS citing", f"posexplode({zipped}) AS (position, one)")
        named = listed.selectExpr(*_REFERENCE, "one.*").where("name IS NOT NULL")
        return named.join(matches, on=["number", "position"], how="left_anti")

    alike = others("name", "likeness").where("likeness IS NOT NULL")
    is_page = f"startswith(likeness, '{keys.BY_PAGE}') AS is_page"
    uses = alike.selectExpr("xxhash64(likeness) AS work", "xxhash64(name) AS spelling", is_page, "name")
    renamed = map_groups(uses, "work", _usual_names, "work bigint, usual string")
    return (
        others("name", "likeness", "text")
        .selectExpr("*", "xxhash64(coalesce(likeness, name)) AS work")
        .join(renamed.hint("broadcast" if are_few else "shuffle_hash"), on="work", how="left")
        .selectExpr("citing", "IF(contains(name, '/'), name, coalesce(usual, name)) AS cited", "text AS cited_as")
    )


def _usual_names(uses: pa.Table) -> pa.Table:
    """The `usual` name of each `work` that has another one to replace."""
    hashes = uses.select(["work", "spelling"]).to_pandas().drop_duplicates()
    has_several = np.isin(uses["work"].to_numpy(), hashes["work"][hashes["work"].duplicated()])
    names = uses.filter(has_several).group_by(["work", "is_page", "name"]).aggregate([([], "count_all")]).to_pandas()
    names["is_doi"] = names["name"].str.contains("/", regex=False)
    dois = names.groupby("work")["is_doi"].transform("sum")
    names = names[(names.groupby("work")["name"].transform("size") > dois) & (names["is_page"] | (dois <= 1))]
    best = names.sort_values(["is_doi", "count_all", "name"], ascending=[False, False, True]).drop_duplicates("work")
    return pa.table({"work": pa.array(best["work"], pa.int64()), "usual": pa.array(best["name"].tolist(), pa.string())})
