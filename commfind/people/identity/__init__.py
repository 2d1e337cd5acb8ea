"""Author identity: from bylines as the sources write them to one id and one name for each person."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, islice

import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from commfind.people.identity.aliases import apply_aliases
from commfind.people.identity.names import parse_name
from commfind.people.identity.people import SCHEMES, Spelling, find_people
from commfind.schema.tables import AUTHORSHIPS
from commfind.spark.partitions import map_groups

_BATCH_ROWS = 10_000
_WRITTEN_OUT = r",.*\p{Ll}{2}|^[^\s,]*\p{Ll}{2}\s[^,]*\p{Ll}[^,]*$"
"""`Doe, John` or `John Doe`."""


def identify_authors(bylines: DataFrame, aliases: Sequence[tuple[str, str]], note: Callable[[str], None]) -> DataFrame:
    """One row per article and author, from bylines with an id, a name or both.

    An id seen with a name carries over to that name's other bylines unless two ids of one scheme claim it.
    Compatible spellings merge where that is unambiguous. The (alias, author) pairs have the last word, and
    `note` is told of those that match nobody.
    """
    written = bylines.select(
        "article_id",
        F.nullif("author_id", F.lit("")).alias("source_id"),
        F.nullif(F.trim("author_name"), F.lit("")).alias("written"),
        "position",
    ).where(F.col("source_id").isNotNull() | F.col("written").isNotNull())

    starts = (F.when(F.col("source_id").startswith(f"{scheme}:"), scheme) for scheme in SCHEMES)
    kind = F.coalesce(*starts, F.when(F.col("source_id").isNull(), "no id").otherwise("other"))
    kinds = {row[0] for row in written.select(kind).distinct().collect()}
    if len(kinds - {"no id"}) > 1:
        identified = _attach(written, _across_schemes(_people(written, every_spelling=True)))
    else:
        # Ids of one scheme never merge, so names decide only for the bylines without an id.
        identified = written.where(F.col("source_id").isNotNull()).withColumn("author_id", F.col("source_id"))
        if "no id" in kinds:
            without_id = written.where(F.col("source_id").isNull())
            identified = identified.unionByName(_attach(without_id, _people(written, every_spelling=False)))

    if not aliases:
        return AUTHORSHIPS.conform(_with_usual_names(identified, ["article_id", "author_id"]))
    named = _with_usual_names(identified, ["article_id", "author_id", "source_id", "written"])
    return AUTHORSHIPS.conform(apply_aliases(named, aliases, note))


def _people(written: DataFrame, every_spelling: bool) -> DataFrame:
    """The author_id of each distinct spelling, or of those without an id. Names that stand for nobody are left out."""
    return (
        written.select("source_id", "written")
        .distinct()
        .mapInArrow(_parse, "block string, given string, source_id string, written string")
        .repartition("block")
        .sortWithinPartitions("block")
        .mapInArrow(
            lambda batches: _resolve(batches, every_spelling), "known_id string, known_as string, author_id string"
        )
    )


def _across_schemes(people: DataFrame) -> DataFrame:
    """An id that gave way to another scheme's under one surname does so under all its surnames."""
    other_id = F.min(F.nullif("author_id", "known_id")).over(Window.partitionBy(F.coalesce("known_id", "author_id")))
    return people.withColumn("author_id", F.coalesce(F.when(F.col("known_id").isNotNull(), other_id), "author_id"))


def _attach(written: DataFrame, people: DataFrame) -> DataFrame:
    same = F.col("source_id").eqNullSafe(F.col("known_id")) & F.col("written").eqNullSafe(F.col("known_as"))
    return written.join(people, on=same, how="inner").select(*written.columns, "author_id")


def _parse(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        blocks, givens = [], []
        for source_id, written in zip(*batch.to_pydict().values(), strict=True):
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
            spellings = [Spelling(id_, written, tuple(given.split())) for _, given, id_, written in members]
            if every_spelling or any(spelling.source_id is None for spelling in spellings):
                found = zip(spellings, find_people(block.split(" ")[0], spellings), strict=True)
                yield from ((id_, written, who) for (id_, written, _), who in found if every_spelling or id_ is None)

    rows = resolved()
    while chunk := list(islice(rows, _BATCH_ROWS)):
        columns = [pa.array(column, pa.string()) for column in zip(*chunk, strict=True)]
        yield pa.record_batch(columns, names=["known_id", "known_as", "author_id"])


def _with_usual_names(identified: DataFrame, columns: list[str]) -> DataFrame:
    """The distinct rows of these columns, with their first position and author_name. Arrow beats a window at this."""

    def name(bylines: pa.Table) -> pa.Table:
        usual = _usual_names(bylines)
        rows = bylines.group_by(columns, use_threads=False).aggregate([("position", "min")])
        names = usual["written_first"].take(pc.index_in(rows["author_id"], usual["author_id"]))
        rows = rows.rename_columns({"position_min": "position"})
        return rows.append_column("author_name", pc.coalesce(names, rows["author_id"]))

    schema = ", ".join([*(f"{column} string" for column in columns), "position int", "author_name string"])
    return map_groups(identified.select(*sorted({*columns, "written", "position"})), "author_id", name, schema)


def _usual_names(bylines: pa.Table) -> pa.Table:
    """Each author's commonest spelling that writes out a given name, or else the commonest of all."""
    spellings = bylines.group_by(["author_id", "written"], use_threads=False).aggregate([([], "count_all")]).drop_null()
    spellings = spellings.append_column("written_out", pc.match_substring_regex(spellings["written"], _WRITTEN_OUT))
    best_first = spellings.sort_by(
        [("written_out", "descending"), ("count_all", "descending"), ("written", "ascending")]
    )
    return best_first.group_by("author_id", use_threads=False).aggregate([("written", "first")])
