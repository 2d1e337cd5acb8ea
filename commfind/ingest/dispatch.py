"""Send each input to its reader, and sort what comes back by kind of table."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from commfind.errors import CommfindError
from commfind.files import File
from commfind.ingest import frames, snapshot
from commfind.ingest.columns import Kind, kind_of
from commfind.ingest.edges import without_paperwork
from commfind.ingest.parsed import EXPORT_COLUMNS, PLAIN_KINDS, plain_column
from commfind.ingest.parsing import Keep, parse_files
from commfind.ingest.records import Tally
from commfind.ingest.snapshot import Snapshot
from commfind.settings.inputs import InputSettings

Input = Sequence[File] | DataFrame


@dataclass
class Dispatched:
    tables: dict[Kind, list[DataFrame]] = field(default_factory=lambda: defaultdict(list))
    """Plain tables, with all the columns of their kind as strings."""
    exports: DataFrame | None = None
    snapshot: Snapshot | None = None
    tally: Tally = field(default_factory=Tally)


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
            found.tables[kind].append(frames.conform(given, kind, settings.columns, f"The {kind.name} DataFrame"))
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
        _add_parsed(*parse_files(spark, others, settings, keep), found)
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
    found.tally.facts["parquet_files"] += len(files)
    for frame, path in frames.read_parquet(spark, files):
        if not kind and snapshot.has_works(frame):
            works.append(frame)
        elif its_kind := kind or kind_of(frame.columns, settings.columns):
            found.tables[its_kind].append(frames.conform(frame, its_kind, settings.columns, path))
        else:
            columns = ", ".join(frame.columns[:10])
            found.tally.notes[f"Skipped: {path} is no table of a known kind. Its columns are: {columns}."] = 1
    return works


def _add_parsed(parsed: DataFrame, tally: Tally, found: Dispatched) -> None:
    for part, counts in vars(tally).items():
        getattr(found.tally, part).update(counts)
    for kind in PLAIN_KINDS:
        if kind.name in tally.tables:
            columns = [F.col(plain_column(name)).alias(name) for name in kind.columns]
            found.tables[kind].append(parsed.where(F.col("kind") == kind.name).select(columns))
    if tally.tables["exports"]:
        found.exports = parsed.where("kind = 'exports'").select(*EXPORT_COLUMNS)
