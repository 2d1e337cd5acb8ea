"""Author identity: from bylines as the sources write them to one id and one name for each person."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

import pyarrow as pa
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from commfind.sources.identity_aliases import apply_aliases
from commfind.sources.identity_names import parse_name
from commfind.sources.identity_people import SCHEME_PATTERN, Spelling, find_people
from commfind.tables import AUTHORSHIPS

_BATCH_ROWS = 10_000


def identify_authors(bylines: DataFrame, aliases: Sequence[tuple[str, str]]) -> DataFrame:
    """One row per article and author, from bylines with an id, a name or both.

    An id seen with a name carries over to that name's other bylines unless two ids of one scheme claim it.
    Compatible spellings merge where that is unambiguous. The (alias, author) pairs have the last word.
    """
    written = bylines.select(
        "article_id",
        F.nullif("author_id", F.lit("")).alias("source_id"),
        F.nullif(F.trim("author_name"), F.lit("")).alias("written"),
    ).where(F.col("source_id").isNotNull() | F.col("written").isNotNull())

    # Names have nothing to decide where every byline has an id, and all ids are of one scheme.
    schemes = written.select(F.regexp_extract("source_id", SCHEME_PATTERN, 1).alias("scheme")).distinct().collect()
    ids_suffice = len(schemes) <= 1 and all(row.scheme is not None for row in schemes)
    identified = written.withColumn("author_id", F.col("source_id")) if ids_suffice else _by_name(written, len(schemes))

    named = _with_usual_names(identified)
    if aliases:
        named = apply_aliases(named, aliases)
    return AUTHORSHIPS.conform(named).distinct()


def _by_name(written: DataFrame, schemes: int) -> DataFrame:
    """Add author_id, and drop the bylines that name nobody. Python sees each distinct spelling once."""
    people = (
        written.select("source_id", "written")
        .distinct()
        .mapInArrow(_parse, "block string, given string, source_id string, written string")
        .repartition("block")
        .sortWithinPartitions("block")
        .mapInArrow(_resolve, "known_id string, known_as string, author_id string")
    )
    if schemes > 1:
        # An id that gave way to another scheme's under one surname does so under all its surnames.
        other_id = F.min(F.nullif("author_id", "known_id")).over(
            Window.partitionBy(F.coalesce("known_id", "author_id"))
        )
        gave_way = F.when(F.col("known_id").isNotNull(), other_id)
        people = people.withColumn("author_id", F.coalesce(gave_way, "author_id"))
    same = F.col("source_id").eqNullSafe(F.col("known_id")) & F.col("written").eqNullSafe(F.col("known_as"))
    return written.join(people, on=same, how="inner").select("article_id", "source_id", "written", "author_id")


def _parse(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        blocks, givens = [], []
        for source_id, written in zip(*batch.to_pydict().values(), strict=True):
            name = parse_name(written) if written else None
            # Without a usable name, an id is a block of its own, and a byline without an id is in none.
            blocks.append(f"{name.surname} {''.join(name.given)[:1]}" if name else source_id and f" {source_id}")
            givens.append(" ".join(name.given) if name else "")
        columns = [pa.array(blocks, pa.string()), pa.array(givens, pa.string()), *batch.columns]
        yield pa.record_batch(columns, names=["block", "given", *batch.schema.names]).filter(columns[0].is_valid())


def _resolve(batches: Iterator[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    def resolved() -> Iterator[tuple[str | None, str, str]]:
        rows = (row for batch in batches for row in zip(*batch.to_pydict().values(), strict=True))
        for block, members in groupby(rows, key=lambda row: row[0]):
            spellings = [Spelling(id_, written, tuple(given.split())) for _, given, id_, written in members]
            for spelling, author_id in zip(spellings, find_people(block.split(" ")[0], spellings), strict=True):
                yield spelling.source_id, spelling.written, author_id

    rows = resolved()
    while chunk := list(islice(rows, _BATCH_ROWS)):
        columns = [pa.array(column, pa.string()) for column in zip(*chunk, strict=True)]
        yield pa.record_batch(columns, names=["known_id", "known_as", "author_id"])


def _with_usual_names(identified: DataFrame) -> DataFrame:
    """Add author_name: the commonest spelling that writes out a given name, or else the commonest of all."""
    author = Window.partitionBy("author_id")
    written_out = F.col("written").rlike(r"\p{Ll}{2}.*[\s,].*\p{Ll}{2}|\p{Ll}.*,.*\p{Ll}{2}")
    usual = F.coalesce(
        F.mode(F.when(written_out, F.col("written")), deterministic=True).over(author),
        F.mode("written", deterministic=True).over(author),
        "author_id",
    )
    return identified.withColumn("author_name", usual)
