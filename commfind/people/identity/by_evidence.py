"""Who is who by the evidence of co-authors, affiliations, references, words and years: the steps in Spark.

Bylines meet twice. First by article, where each is given its clues, and then by name block, where they are compared.
"""

from collections.abc import Callable

import numpy as np
import pyarrow as pa
from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from commfind.people.identity import blocks, linking
from commfind.people.identity.clues import CLUE_ROWS, SLOTS, Articles, Rarity
from commfind.people.identity.schemes import NO_ID, schemes_of
from commfind.people.name_fit import readings
from commfind.spark.partitions import map_groups, map_whole

_COUNTED_ARTICLES = 50_000
"""How common each clue is, is counted on a sample of at most about this many articles."""


def identify_by_evidence(
    written: DataFrame, articles: DataFrame, references: DataFrame, keep: Callable[[DataFrame], DataFrame]
) -> DataFrame:
    """The bylines with their `author_id`, and with the columns of `linking.IDENTIFIED` that record doubts.

    `references` has every `citing` article and `cited` work. `keep` stores a frame that is used several times.
    """
    written = written.withColumn("byline", F.xxhash64("article_id", "position", "source_id", "written"))
    schemes = schemes_of(written)
    # Ids of one scheme never merge, so the evidence then decides only for the bylines without an id.
    ids_stand = len(schemes - {NO_ID}) <= 1
    settled = written.where(F.col("source_id").isNotNull() & F.lit(ids_stand)).select(
        "byline", "article_id", "position", "source_id", "written", F.col("source_id").alias("author_id")
    )
    if ids_stand and NO_ID not in schemes:
        return settled

    by_article = _by_article(written, articles, references)
    rarity = written.sparkSession.sparkContext.broadcast(_rarity(by_article, articles.count()))
    rows = map_groups(by_article, "article", lambda rows: Articles(rows).clue_rows(rarity.value), CLUE_ROWS)
    if ids_stand and len(schemes) > 1:
        rows = rows.join(_blocks_of(written.where(F.col("source_id").isNull())), on="block", how="semi")
    decisions = keep(map_groups(rows, "block", lambda rows: blocks.decide(rows, rarity.value), blocks.DECISIONS))
    decided = _people(decisions).where(F.col("source_id").isNull() | F.lit(not ids_stand))
    return keep(decided).unionByName(settled, allowMissingColumns=True)


def _by_article(written: DataFrame, articles: DataFrame, references: DataFrame) -> DataFrame:
    """The rows that `Articles` takes."""
    article = F.xxhash64("article_id").alias("article")
    places = F.transform("affiliations", lambda place: F.concat_ws(" ", place["text"], place["institution"]))
    bylines = written.select(
        article,
        *("byline", "article_id", "position", "source_id", "written", "email_key"),
        F.concat_ws(" ", places).alias("affiliation"),
    )
    records = articles.select(article, "year", F.concat_ws(" ", "title", "keywords", "abstract").alias("text"))
    cited = references.groupBy(F.xxhash64("citing").alias("article")).agg(
        F.collect_list(F.xxhash64("cited")).alias("cited")
    )
    return bylines.unionByName(records, allowMissingColumns=True).unionByName(cited, allowMissingColumns=True)


def _rarity(by_article: DataFrame, articles: int) -> Rarity:
    every = 1 + articles // _COUNTED_ARTICLES
    sample = by_article.where(F.col("article") % every == 0)
    counted = map_groups(sample, "article", lambda rows: Articles(rows).clue_counts(), "slot int, articles bigint")
    found = counted.groupBy("slot").agg(F.sum("articles").alias("articles")).toArrow()
    counts = np.zeros(SLOTS, np.uint16)
    counts[found["slot"].to_numpy()] = np.minimum(found["articles"].to_numpy(), 2**16 - 1)
    return Rarity(counts, articles // every)


def _blocks_of(written: DataFrame) -> DataFrame:
    def found(names: pa.Table) -> pa.Table:
        distinct = {name.block for spelling in names["written"].unique().to_pylist() for name in readings(spelling)}
        return pa.table({"block": pa.array(list(distinct), pa.string())})

    return map_whole(written.select("written"), found, "block string")


def _people(decisions: DataFrame) -> DataFrame:
    """Join what the blocks decided into people, and give each an id."""
    # Few bylines are links, and each is two numbers here, so one task can follow all their chains.
    links = decisions.where("is_link").select("anchor", "person").repartition(1)
    families = map_whole(links, linking.families, "person bigint, family bigint")
    rows = decisions.join(families, on="person", how="left").repartition(F.coalesce("family", "person"))
    people = map_whole(rows, linking.identified, linking.IDENTIFIED)
    return people.withColumn("author_id", _apart_from_namesakes()).drop("mark")


def _apart_from_namesakes() -> Column:
    """People whose ids are made from one name each get their mark added, as in `name:li.y~3kq0z81f`."""
    namesakes = Window.partitionBy("author_id")
    has_namesake = F.min("mark").over(namesakes) != F.max("mark").over(namesakes)
    marked = F.concat_ws("~", "author_id", F.lower(F.conv(F.col("mark").cast("string"), 10, 36)))
    return F.when(has_namesake, marked).otherwise(F.col("author_id"))
