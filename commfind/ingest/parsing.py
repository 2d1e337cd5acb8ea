"""Spread files over the executors, and parse each of them once."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from commfind.errors import CommfindError
from commfind.files import File, is_remote, spark_pattern
from commfind.ingest.columns import Kind
from commfind.ingest.decoding.streams import Source
from commfind.ingest.parsed import PARSED_DDL
from commfind.ingest.queries import Keep, keep_and_measure, union
from commfind.ingest.readings import Reading
from commfind.ingest.recognition import parse_file
from commfind.ingest.records import Tally
from commfind.ingest.remembering import while_reading
from commfind.ingest.unpacking import copy_note
from commfind.settings.inputs import InputSettings

MAX_REMOTE_FILE = 2_000_000_000
"""Bytes in a remote file other than Parquet or a snapshot, since Spark hands it over as one value."""

_TASK_BYTES = 1 << 26


@dataclass(frozen=True)
class Parsed:
    rows: DataFrame
    """The kept table of `PARSED` rows, without those of any file that is a copy of another."""
    tally: Tally
    readings: list[Reading]
    """One for each export or table in each file."""


def parse_files(
    spark: SparkSession, files: Sequence[tuple[File, Kind | None]], settings: InputSettings, keep: Keep
) -> Parsed:
    local = [(file, kind) for file, kind in files if not is_remote(file.path)]
    frames = [_parse_local(spark, local, settings)] if local else []
    for kind in dict.fromkeys(kind for _, kind in files):
        if remote := [file for file, its_kind in files if its_kind == kind and is_remote(file.path)]:
            frames.append(_parse_remote(spark, remote, kind, settings))
    entries = F.expr("collect_list(IF(tally_entry IS NULL, NULL, struct(file, kind, tally_entry, tally_count)))")
    rows, said = keep_and_measure(keep, union(frames), entries.alias("entries"))
    tally, entries_of_files = Tally(), said["entries"]
    described = {file: json.loads(text) for file, part, text, _ in entries_of_files if part == "files"}
    readings, copies = _without_copies(described, tally)
    for file, part, text, count in entries_of_files:
        if file not in copies:
            getattr(tally, part)[text] += count
    return Parsed(rows.where(~F.col("file").isin(*copies)) if copies else rows, tally, readings)


def _without_copies(described: dict[int, Any], tally: Tally) -> tuple[list[Reading], set[int]]:
    """The readings of the files that are not copies of another, and the numbers of the files that are."""
    readings, copies, originals = list[Reading](), set[int](), dict[object, int]()
    for file, about in sorted(described.items(), key=lambda entry: (len(entry[1]["path"]), entry[1]["path"], entry[0])):
        # One file may serve both as the articles and as the authorships.
        content = about["digest"], *(reading["kind"] for reading in about["readings"])
        if (original := originals.setdefault(content, file)) == file:
            readings += [Reading(**reading) for reading in about["readings"]]
        else:
            copies.add(file)
            tally.notes[copy_note(about["path"], described[original]["path"])] = 1
    return readings, copies


def _parse_local(spark: SparkSession, files: Sequence[tuple[File, Kind | None]], settings: InputSettings) -> DataFrame:
    wanted = max(spark.sparkContext.defaultParallelism, sum(file.size for file, _ in files) // _TASK_BYTES)
    count = min(wanted, len(files))
    largest_first = sorted(files, key=lambda entry: -entry[0].size)

    def parse(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        with while_reading():
            for task in (task for batch in batches for task in batch["id"].to_pylist()):
                for file, kind in largest_first[task::count]:
                    yield from parse_file(Source(file.path, settings.encoding), kind, settings)

    return spark.range(0, count, 1, count).mapInArrow(parse, PARSED_DDL)


def _parse_remote(spark: SparkSession, files: Sequence[File], kind: Kind | None, settings: InputSettings) -> DataFrame:
    if (largest := max(files, key=lambda file: file.size)).size > MAX_REMOTE_FILE:
        raise CommfindError(
            f"{largest.path} has {largest.size:,} bytes, and the limit for a remote text file is "
            f"{MAX_REMOTE_FILE:,}. Split it, compress it, or store it as Parquet."
        )

    def parse(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        with while_reading():
            for file in (file for batch in batches for file in batch.to_pylist()):
                yield from parse_file(Source(file["path"], settings.encoding, file["content"]), kind, settings)

    fetched = spark.read.format("binaryFile").load([spark_pattern(file.path) for file in files])
    return fetched.select("path", "content").mapInArrow(parse, PARSED_DDL)
