"""Who is who by the evidence of co-authors, affiliations, references, words and years: the steps in Spark.

Bylines meet twice. First by article, where each is given its clues, and then by name block, where they are compared.
"""

from collections.abc import Callable

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.people.identity import blocks, linking
from commfind.people.identity.clues import CLUE_ROWS, Articles, Rarity, with_words
from commfind.people.identity.schemes import NO_ID, schemes_of
from commfind.people.name_columns import read_names
from commfind.spark.partitions import map_groups, map_whole

_COUNTED_ARTICLES = 50_000
"""How common each clue is, is counted on a sample of at most about this many articles."""
_FEW = 0.05
"""Below this share of bylines without an id, it pays to find their blocks first and to leave out all others."""


def identify_by_evidence(
    written: DataFrame, articles: DataFrame, references: DataFrame, keep: Callable[[DataFrame], DataFrame]
) -> DataFrame:
    """The bylines with their `author_id`, and with the columns of `linking.IDENTIFIED` that record doubts.

    `references` has every `citing` article and `cited` work. `keep` stores a frame that is used several times.
    """
    written = written.withColumn("byline", F.xxhash64("article_id", "position", "source_id", "written"))
    schemes = schemes_of(written)
    # Ids of one scheme never merge, so the evidence then decides only for the bylines without an id.
    ids_stand, lacks_id = len(schemes.keys() - {NO_ID}) <= 1, F.col("source_id").isNull()
    settled = written.where(~lacks_id).select(
        "byline", "article_id", "position", "source_id", "written", F.col("source_id").alias("author_id")
    )
    if ids_stand and NO_ID not in schemes:
        return settled

    signed, records, cited = _by_article(written, articles, references)
    rarity = written.sparkSession.sparkContext.broadcast(_rarity(signed, records, cited))
    # Texts shrink to a few numbers before they are shuffled.
    words = map_whole(records, lambda rows: with_words(rows, rarity.value), "article bigint, year int, words binary")
    rows = map_groups(
        _together(signed, words, cited), "article", lambda rows: Articles(rows).clue_rows(rarity.value), CLUE_ROWS
    )
    mostly_settled = ids_stand and schemes[NO_ID] < _FEW * sum(schemes.values())
    if mostly_settled:
        rows = rows.join(_blocks_of(written.where(lacks_id)), on="block", how="semi")
    decisions = keep(map_groups(rows, "block", lambda rows: blocks.decide(rows, rarity.value), blocks.DECISIONS))
    linked = keep(_linked(decisions))
    decided = decisions.join(linked, on="byline", how="anti").select(linking.IDENTIFIED_NAMES).unionByName(linked)
    return decided.where(lacks_id).unionByName(settled, allowMissingColumns=True) if mostly_settled else decided


def _by_article(
    written: DataFrame, articles: DataFrame, references: DataFrame
) -> tuple[DataFrame, DataFrame, DataFrame]:
    """The bylines, records and references, each with the hash of its `article`."""
    article = F.xxhash64("article_id").alias("article")
    signed = written.select(
        article,
        *("byline", "article_id", "position", "source_id", "written", "email_key"),
        F.concat_ws(" ", "affiliations.text", "affiliations.institution").alias("affiliation"),
    )
    records = articles.select(article, "year", F.concat_ws(" ", "title", "keywords", "abstract").alias("text"))
    return signed, records, references.select(F.xxhash64("citing").alias("article"), F.xxhash64("cited").alias("cited"))


def _together(signed: DataFrame, records: DataFrame, cited: DataFrame) -> DataFrame:
    lists = cited.groupBy("article").agg(F.collect_list("cited").alias("cited"))
    return signed.unionByName(records, allowMissingColumns=True).unionByName(lists, allowMissingColumns=True)


def _rarity(signed: DataFrame, records: DataFrame, cited: DataFrame) -> Rarity:
    articles = records.count()
    every = 1 + articles // _COUNTED_ARTICLES
    sample = _together(*(each.where(F.col("article") % every == 0) for each in (signed, records, cited)))
    counted = map_groups(
        sample, "article", lambda rows: Articles(with_words(rows)).clue_counts(), "slots binary, articles binary"
    )
    return Rarity.counted(counted.toArrow(), articles // every)


def _blocks_of(written: DataFrame) -> DataFrame:
    def found(names: pa.Table) -> pa.Table:
        return pa.table({"block": read_names(names["written"]).block.unique()})

    return map_whole(written.select("written"), found, "block string")


def _linked(decisions: DataFrame) -> DataFrame:
    """The bylines of the people who reach into several blocks, with their final ids."""
    # Few bylines are links, and each is two numbers here, so one task can follow all their chains.
    links = decisions.select("link", "person").dropna().coalesce(1)
    families = map_whole(links, linking.families, "person bigint, family bigint")
    return map_groups(decisions.join(families, on="person", how="inner"), "family", linking.linked, linking.IDENTIFIED)
