"""The OpenAlex snapshot, read by Spark's own readers: once for the links, and again for the graph's text alone."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from posixpath import dirname

import pyarrow as pa
from pyspark.sql import Column, DataFrame, SparkSession, Window
from pyspark.sql import functions as F

from commfind.files import File, spark_pattern
from commfind.ingest.formats import openalex
from commfind.ingest.linking import identifiers
from commfind.ingest.parsed import PARSED_DDL, record_batches
from commfind.ingest.queries import Keep, union
from commfind.ingest.records import Tally
from commfind.schema.record import ARTICLE_FIELDS

_LINK_FIELDS = {
    "id": "string",
    "doi": "string",
    "updated_date": "string",
    "publication_year": "string",
    "type": "string",
    "language": "string",
    "is_xpac": "boolean",
    "primary_topic": "struct<subfield: struct<id: string>>",
    "referenced_works": "array<string>",
}
_OTHER_ENTITY = re.compile(
    r"/(authors|awards|concepts|continents|countries|domains|fields|funders|institutions|keywords|languages|licenses"
    r"|publishers|sdgs|sources|subfields|topics|[a-z]+[-_]types|merged_ids/[^/]+)/(updated_date=[^/]+/)?[^/]+$"
)


@dataclass(frozen=True)
class Snapshot:
    json_lines: Sequence[File]
    parquet: Sequence[DataFrame]
    works: DataFrame
    """The newest row of each work, without its text. `left_out` gives the reason where a work does not count."""


def is_part(file: File) -> bool:
    return bool(re.search(r"/updated_date=[^/]+/part_[^/]+$", file.path))


def other_entities(files: Sequence[File]) -> set[File]:
    """The files of a snapshot that describe no works: those of a known other entity, or of any beside `works`."""
    folders = {file.path.rsplit("/", 2)[0] for file in files if is_part(file)}
    beside = tuple(
        f"{folder}/" for folder in folders if not folder.endswith("/works") and f"{dirname(folder)}/works" in folders
    )
    return {file for file in files if _OTHER_ENTITY.search(file.path) or file.path.startswith(beside)}


def is_manifest(file: File) -> bool:
    return file.name in ("manifest", "manifest.json")


def is_deleted_list(file: File) -> bool:
    return file.name.startswith("deleted_ids.")


def has_works(frame: DataFrame) -> bool:
    return {"id", "referenced_works"} <= set(frame.columns)


def read_snapshot(
    spark: SparkSession, json_lines: Sequence[File], parquet: Sequence[DataFrame], deleted: Sequence[File], keep: Keep
) -> Snapshot:
    schema = ", ".join(f"{name} {datatype}" for name, datatype in {**_LINK_FIELDS, "damaged": "string"}.items())
    reader = spark.read.schema(schema).options(columnNameOfCorruptRecord="damaged", recursiveFileLookup=True)
    parts = [*([reader.json(_patterns(json_lines))] if json_lines else []), *parquet]
    rows = union(_links(part) for part in parts)
    of_work = Window.partitionBy("article_id")
    newest_first = of_work.orderBy(F.desc("updated"), F.desc("file"), F.xxhash64(*rows.columns))
    ranked = rows.withColumn("rank", F.row_number().over(newest_first))
    gone = F.col("article_id") == identifiers.DELETED_WORK
    if deleted:
        ids = spark.read.text(_patterns(deleted)).select(F.regexp_extract("value", r"W\d+", 0).alias("article_id"))
        ranked = ranked.join(ids.distinct().withColumn("deleted", F.lit(True)), on="article_id", how="left")
        gone |= F.col("deleted")
    left_out = (
        F.when(F.col("rank") > 1, "older rows of a work in the snapshot")
        .when(gone, "works that OpenAlex deleted")
        .when(F.col("is_xpac"), "works outside OpenAlex's default corpus (is_xpac)")
    )
    works = ranked.withColumn("left_out", left_out).drop("is_xpac", "deleted", "updated")
    return Snapshot(json_lines, parquet, keep(works))


def records(snapshot: Snapshot) -> DataFrame:
    counted = snapshot.works.where("left_out is null").drop("left_out", "rank", "cites", "file")
    return counted.withColumn("database", F.lit("openalex"))


def citations(snapshot: Snapshot, keep_unmatched: bool, keep: Keep, tally: Tally) -> DataFrame:
    """The references that name a work of the snapshot; with `keep_unmatched`, also those that name an unknown one."""
    for reason, count in snapshot.works.dropna(subset="left_out").groupBy("left_out").count().collect():
        tally.dropped[reason] += count
    known = snapshot.works.where("rank = 1").selectExpr("article_id as cited", "left_out is null as counts")
    citing = snapshot.works.where("left_out is null and cites != ''")
    listed = citing.select(F.col("article_id").alias("citing"), F.explode(F.split("cites", " ")).alias("cited"))
    references = keep(listed.where(F.col("cited") != identifiers.DELETED_WORK).join(known, on="cited", how="left"))
    total, matched = references.agg(F.count("*"), F.count_if("counts")).collect()[0]
    tally.facts.update(references=total, matched_references=matched, matched_by_id=matched)
    return references.where(F.coalesce("counts", F.lit(keep_unmatched))).select("citing", "cited")


def described(snapshot: Snapshot, ids: DataFrame, keep: Keep) -> DataFrame:
    """Whole records for these ids, as rows of `PARSED`. The JSON of other works is never parsed."""
    counted = snapshot.works.where("left_out is null").join(ids, on="article_id", how="left_semi")
    # This passes through the driver to spare all the snapshot's text a shuffle, so it is one number for each article.
    wanted = F.broadcast(counted.select(F.xxhash64("article_id", "file").alias("place")))

    def chosen(part: DataFrame, article_id: Column) -> DataFrame:
        return part.withColumn("place", F.xxhash64(article_id, _file())).join(wanted, on="place", how="left_semi")

    documents = [
        chosen(part, _bare(F.col("id"))).select(
            F.to_json(F.struct(*(name for name in part.columns if name in openalex.FIELDS))).alias("value")
        )
        for part in snapshot.parquet
    ]
    if snapshot.json_lines:
        lines = ids.sparkSession.read.text(_patterns(snapshot.json_lines), recursiveFileLookup=True)
        # Of all the ids in a line, only the work's own starts with W under the key "id".
        own_id = F.regexp_extract("value", r'"id"\s*:\s*"(?:[^"]*/)?(W\d+)"', 1)
        documents.append(chosen(lines, own_id).select("value"))
    parsed = union(documents).mapInArrow(_parse, PARSED_DDL)
    newest_first = Window.partitionBy("article_id").orderBy(F.desc("version"), "title", "abstract", "year", "bylines")
    newest = parsed.withColumn("rank", F.row_number().over(newest_first)).where("rank = 1")
    return keep(newest.select("article_id", *(field.name for field in ARTICLE_FIELDS), "bylines"))


def _links(part: DataFrame) -> DataFrame:
    def field(name: str) -> Column:
        return F.col(name) if name in part.columns else F.lit(None).cast(_LINK_FIELDS.get(name, "string"))

    article_id = _bare(F.col("id"))
    sound = field("damaged").isNull() & article_id.startswith("W")
    failure = F.raise_error(F.concat(F.lit("DAMAGED_FILE "), _file(), F.lit(" ")))
    folder_date = F.regexp_extract(_file(), "updated_date(?:=|%3D)([^/]+)", 1)
    return part.select(
        F.when(sound, article_id).otherwise(failure).alias("article_id"),
        _file().alias("file"),
        F.coalesce(field("updated_date").cast("string"), folder_date).alias("updated"),
        F.lower(F.regexp_replace(field("doi"), identifiers.DECORATION, "")).alias("doi"),
        field("publication_year").cast("string").alias("year"),
        field("type").alias("type"),
        field("language").alias("language"),
        field("is_xpac").alias("is_xpac"),
        F.array_compact(F.array(_bare(field("primary_topic")["subfield"]["id"].cast("string")))).alias("subjects"),
        F.replace(F.array_join("referenced_works", " "), F.lit("https://openalex.org/"), F.lit("")).alias("cites"),
    )


def _parse(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
    tally = Tally()
    for batch in batches:
        works = ({**json.loads(line.as_py()), "referenced_works": None} for line in batch["value"])
        yield from record_batches((openalex.as_record(work, tally) for work in works), "", tally)


def _patterns(files: Sequence[File]) -> list[str]:
    return [spark_pattern(file.path) for file in files]


def _file() -> Column:
    return F.col("_metadata.file_path")


def _bare(url: Column) -> Column:
    return F.substring_index(url, "/", -1)
