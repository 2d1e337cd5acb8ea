"""Who is who by ids and spellings alone, which is what `authors.identity = "names"` asks for."""

from collections.abc import Iterable, Iterator
from itertools import batched, groupby

import pyarrow as pa
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from commfind.people.identity.schemes import NO_ID, schemes_of
from commfind.people.identity.spellings import Spelling, find_people_around_graph
from commfind.people.names import parse_name

_BATCH_ROWS = 10_000


def identify_by_names(written: DataFrame, nodes: DataFrame) -> DataFrame:
    """Add `author_id` to the bylines, and `in_graph` for those whose article is among the `nodes`.

    An id seen with a name carries over to that name's other bylines, unless two ids of one scheme claim it.
    Compatible spellings merge where that is unambiguous.
    """
    schemes = schemes_of(written)
    written = (
        written.select("article_id", "position", "source_id", "written")
        .join(nodes.select("article_id", F.lit(True).alias("in_graph")), on="article_id", how="left")
        .fillna({"in_graph": False})
    )
    if len(schemes.keys() - {NO_ID}) > 1:
        return _attach(written, _across_schemes(_people(written, every_spelling=True)))
    # Ids of one scheme never merge, so names decide only for the bylines without an id.
    identified = written.where(F.col("source_id").isNotNull()).withColumn("author_id", F.col("source_id"))
    if NO_ID not in schemes:
        return identified
    without_id = written.where(F.col("source_id").isNull())
    return identified.unionByName(_attach(without_id, _people(written, every_spelling=False)))


def _people(written: DataFrame, every_spelling: bool) -> DataFrame:
    """The author_id of each distinct spelling, or of those without an id. Names that stand for nobody are left out."""
    return (
        written.groupBy("source_id", "written")
        .agg(F.bool_or("in_graph").alias("in_graph"))
        .mapInArrow(_parse, "block string, given string, source_id string, written string, in_graph boolean")
        .repartition("block")
        .sortWithinPartitions("block")
        .mapInArrow(
            lambda batches: _resolve(batches, every_spelling), "known_id string, known_as string, author_id string"
        )
    )


def _across_schemes(people: DataFrame) -> DataFrame:
    """Where an id gave way to another scheme's id under one surname, it does so under all its surnames."""
    other_id = F.min(F.nullif("author_id", "known_id")).over(Window.partitionBy(F.coalesce("known_id", "author_id")))
    return people.withColumn("author_id", F.coalesce(F.when(F.col("known_id").isNotNull(), other_id), "author_id"))


def _attach(written: DataFrame, people: DataFrame) -> DataFrame:
    same = F.col("source_id").eqNullSafe(F.col("known_id")) & F.col("written").eqNullSafe(F.col("known_as"))
    return written.join(people, on=same, how="inner").select(*written.columns, "author_id")


def _parse(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        blocks, givens = [], []
        for source_id, written in zip(batch["source_id"].to_pylist(), batch["written"].to_pylist(), strict=True):
            name = parse_name(written) if written else None
            # Without a usable name, an id is a block of its own, and a byline without an id is in none.
            blocks.append(f"{name.surname} {''.join(name.given)[:1]}" if name else source_id and f" {source_id}")
            givens.append(" ".join(name.given) if name else "")
        columns = [pa.array(blocks, pa.string()), pa.array(givens, pa.string()), *batch.columns]
        yield pa.record_batch(columns, names=["block", "given", *batch.schema.names]).filter(columns[0].is_valid())


def _resolve(batches: Iterable[pa.RecordBatch], every_spelling: bool) -> Iterator[pa.RecordBatch]:
    def resolved() -> Iterator[tuple[str | None, str, str]]:
        rows = (row for batch in batches for row in zip(*batch.to_pydict().values(), strict=True))
        for block, members in groupby(rows, key=lambda row: row[0]):
            in_graph = {Spelling(id_, name, tuple(given.split())): is_in for _, given, id_, name, is_in in members}
            if every_spelling or any(spelling.source_id is None for spelling in in_graph):
                found = find_people_around_graph(block.split(" ")[0], in_graph).items()
                yield from ((id_, written, who) for (id_, written, _), who in found if every_spelling or id_ is None)

    for chunk in batched(resolved(), _BATCH_ROWS, strict=False):
        columns = [pa.array(column, pa.string()) for column in zip(*chunk, strict=True)]
        yield pa.record_batch(columns, names=["known_id", "known_as", "author_id"])
