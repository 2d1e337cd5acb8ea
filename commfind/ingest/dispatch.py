"""Send each input to its reader, and sort what comes back by kind of table."""

import filecmp
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from pyspark.sql import DataFrame, SparkSession

from commfind.errors import CommfindError
from commfind.files import File, is_remote
from commfind.ingest import frames, snapshot
from commfind.ingest.columns import ARTICLES, CITATIONS, Kind, kind_of, rival_column, roles_of
from commfind.ingest.parsed import EXPORT_COLUMNS, PLAIN_KINDS, number_of, table_rows
from commfind.ingest.parsing import Parsed, parse_files
from commfind.ingest.queries import Keep
from commfind.ingest.readings import Reading
from commfind.ingest.records import Tally
from commfind.ingest.snapshot import Snapshot
from commfind.ingest.unpacking import copy_note, without_paperwork
from commfind.settings.inputs import InputSettings

Input = Sequence[File] | DataFrame


@dataclass
class PlainFrame:
    """The plain tables of one kind and one layout."""

    kind: Kind
    reading: Reading
    frame: DataFrame
    """All the columns of the kind as strings, and any rival columns."""
    chosen: dict[str, str] = field(default_factory=dict)
    """The column that won each role for which there were rivals."""

    @property
    def number(self) -> int:
        return number_of(self.reading.key)


@dataclass
class Dispatched:
    plain: list[PlainFrame] = field(default_factory=list)
    exports: DataFrame | None = None
    snapshot: Snapshot | None = None
    tally: Tally = field(default_factory=Tally)
    readings: dict[int, Reading] = field(default_factory=dict)
    """By the number that rows carry in their column `reading`."""

    @property
    def has_references(self) -> bool:
        """Whether there are records whose references have to be matched."""
        return self.exports is not None or self.has_table_of_references

    @property
    def has_table_of_references(self) -> bool:
        return any("references" in table.reading.columns for table in self.plain)

    @property
    def record_count(self) -> int:
        """The rows of exports and of articles tables, with any repeats."""
        return sum(reading.rows for reading in self.readings.values() if reading.kind in ("exports", ARTICLES.name))

    def frames(self, kind: Kind) -> list[DataFrame]:
        return [table.frame.select(*kind.columns) for table in self.plain if table.kind == kind]

    def readings_of(self, kind: Kind) -> list[Reading]:
        return [reading for reading in self.readings.values() if reading.kind == kind.name]

    def add_reading(self, reading: Reading) -> Reading:
        """Returns the one reading that stands for this one and all like it."""
        known = self.readings.setdefault(number_of(reading.key), reading)
        if known is not reading:
            known.absorb(reading)
        return known

    def add_plain(self, kind: Kind, reading: Reading, frame: DataFrame) -> None:
        for table in self.plain:
            if table.reading is reading:
                table.frame = table.frame.unionByName(frame)
                return
        self.plain.append(PlainFrame(kind, reading, frame))

    def stored_readings(self) -> list[dict[str, Any]]:
        chosen = {table.number: table.chosen for table in self.plain}
        order = ["exports", *(kind.name for kind in PLAIN_KINDS)]
        ordered = sorted(self.readings.items(), key=lambda entry: order.index(entry[1].kind))
        return [reading.settled(chosen.get(number, {})).stored() for number, reading in ordered]


def dispatch(
    spark: SparkSession,
    inputs: Mapping[Kind | None, Input],
    settings: InputSettings,
    keep: Keep,
    has_seed_filter: bool = False,
) -> Dispatched:
    """Read the inputs, each given under its kind, or under None to be recognised by content."""
    found = Dispatched()
    files: list[tuple[File, Kind | None]] = []
    for kind, given in inputs.items():
        if isinstance(given, DataFrame):
            assert kind
            _add_frame(given, kind, settings, [], found)
        else:
            data = without_paperwork(given)
            strays = (file for file in set(given) - set(data) if not snapshot.is_manifest(file))
            found.tally.notes.update(f"Skipped: {file.path} is no export or table." for file in strays)
            files += [(file, kind) for file in data]
    files, parts, deleted = _split_snapshot(files, has_seed_filter, found.tally)
    parquet = {file for file in (*parts, *(file for file, _ in files)) if frames.is_parquet(file)}
    works = [frame for frame, _ in frames.read_parquet(spark, [file for file in parts if file in parquet])]
    for kind in inputs:
        of_kind = [file for file, its_kind in files if its_kind == kind and file in parquet]
        works += _add_parquet(spark, of_kind, kind, settings, found)
    if others := [entry for entry in files if entry[0] not in parquet]:
        _add_parsed(parse_files(spark, others, settings, keep), found)
    if parts or works:
        found.tally.facts["openalex_files"] += len(parts)
        json_lines = [file for file in parts if file not in parquet]
        found.snapshot = snapshot.read_snapshot(spark, json_lines, works, deleted, keep)
    return found


def _split_snapshot(
    files: list[tuple[File, Kind | None]], has_seed_filter: bool, tally: Tally
) -> tuple[list[tuple[File, Kind | None]], list[File], list[File]]:
    """The files that belong to no OpenAlex snapshot, a snapshot's parts of works, and its lists of deleted ids."""
    exports = [file for file, kind in files if not kind]
    if not any(map(snapshot.is_part, exports)):
        return files, [], []
    if not has_seed_filter:
        raise CommfindError(
            "The input is an OpenAlex snapshot, which covers all of science, so it needs a seed filter. "
            "Choose the seeds, as in --set graph.subjects=2403 --set graph.years=1985-1995."
        )
    if foreign := snapshot.other_entities(exports):
        tally.notes[f"Skipped: {len(foreign):,} file(s) of the snapshot that describe no works."] = 1
    parts = [file for file in exports if snapshot.is_part(file) and file not in foreign]
    deleted = [file for file in exports if snapshot.is_deleted_list(file) and file not in foreign]
    taken = {*foreign, *parts, *deleted}
    return [(file, kind) for file, kind in files if kind or file not in taken], parts, deleted


def _add_parquet(
    spark: SparkSession, files: Sequence[File], kind: Kind | None, settings: InputSettings, found: Dispatched
) -> list[DataFrame]:
    """Add the plain tables among these files, and return those that hold OpenAlex works."""
    works = []
    files = _distinct(files, found.tally)
    found.tally.facts["parquet_files"] += len(files)
    for frame, paths in frames.read_parquet(spark, files):
        if not kind and snapshot.has_works(frame):
            works.append(frame)
        elif its_kind := kind or kind_of(frame.columns, settings.columns, partial(frames.first_data, frame)):
            _add_frame(frame, its_kind, settings, paths, found)
        else:
            columns = ", ".join(frame.columns[:10])
            found.tally.notes[f"Skipped: {paths[0]} is no table of a known kind. Its columns are: {columns}."] = 1
    return works


def _distinct(files: Sequence[File], tally: Tally) -> list[File]:
    """The files without the local ones that are copies of another."""
    by_size = defaultdict[int, list[File]](list)
    for file in files:
        # In a partitioned table, the folder adds a column to the content.
        comparable = [] if is_remote(file.path) or "=" in file.path else by_size[file.size]
        if original := next((other for other in comparable if filecmp.cmp(other.path, file.path, False)), None):
            tally.notes[copy_note(file.path, original.path)] = 1
        else:
            by_size[file.size].append(file)
    return sorted(file for same in by_size.values() for file in same)


def _add_frame(frame: DataFrame, kind: Kind, settings: InputSettings, paths: list[str], found: Dispatched) -> None:
    """Add Parquet files as Spark has read them, or without `paths` a caller's DataFrame."""
    where = paths[0] if paths else f"The {kind.name} DataFrame"
    roles = roles_of(frame.columns, kind, settings.columns, where, partial(frames.first_data, frame))
    reading = roles.reading("Parquet" if paths else "DataFrame")
    reading.files, reading.rows = [path.rpartition("/")[2] for path in paths], frame.count()
    found.add_plain(kind, found.add_reading(reading), frames.conform(frame, roles, where))


def _add_parsed(parsed: Parsed, found: Dispatched) -> None:
    for part, counts in vars(parsed.tally).items():
        getattr(found.tally, part).update(counts)
    readings = {reading.key: found.add_reading(reading) for reading in parsed.readings}
    for reading in readings.values():
        # An export may bring a table of citations with it, as iCite's does.
        for kind in PLAIN_KINDS:
            if reading.kind == kind.name or (kind == CITATIONS and parsed.tally.tables[f"{reading.key} citations"]):
                rows = parsed.rows.where(f"kind = '{kind.name}' AND reading = {number_of(reading.key)}")
                rivals = (f"rivals[{n}] AS {rival_column(n)}" for n in range(len(reading.rival_names)))
                columns = (f"`{name}`" for name in kind.columns)
                found.add_plain(kind, reading, rows.selectExpr(table_rows(kind)).selectExpr(*columns, *rivals))
    if parsed.tally.tables["exports"]:
        found.exports = parsed.rows.where("kind = 'exports'").select(*EXPORT_COLUMNS, "reading")
