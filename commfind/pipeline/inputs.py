"""Everything that a run reads, found and fingerprinted before any stage starts."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from commfind.errors import CommfindError
from commfind.files import File
from commfind.ingest.linking.identifiers import canonical_id
from commfind.ingest.paths import find_files
from commfind.ingest.side_files import read_lines, read_rows
from commfind.pipeline.job import digest_of
from commfind.pipeline.stage import Given
from commfind.settings import Settings
from commfind.spark.remote_files import files_at

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession

    from commfind.ingest.dispatch import Input

    Source = str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | DataFrame | None

_UNPACKED = {"gz": 4, "xlsx": 4, "parquet": 2}
"""About how much larger than its file the data is."""


@dataclass(frozen=True)
class RunInputs:
    tables: dict[str, list[File] | Given]
    """Exports, citations, articles and authorships: files, or a DataFrame with its digest."""
    imported: dict[str, list[File]]
    dictionary: list[File]
    saved_model: list[File]
    seeds: list[str] | None
    stop_words: list[str]
    aliases: list[list[str]]
    side_rows: Callable[[str | None, Sequence[str]], list[list[str]]]
    """Reads these columns of the small table that a setting names. No path gives no rows."""
    notes: list[str]
    """A line for each file that was passed over."""

    def source(self, role: str) -> Input:
        """The input in this role, as an argument for a stage."""
        return cast("Input", self.tables[role])

    @property
    def files(self) -> list[File]:
        """Those that the executors read."""
        sources = [*self.tables.values(), *self.imported.values()]
        return [file for source in sources if isinstance(source, list) for file in source]

    @property
    def size(self) -> int | None:
        """About how many bytes of data there are; None where a DataFrame hides it."""
        if any(isinstance(source, Given) for source in self.tables.values()):
            return None
        return sum(file.size * _UNPACKED.get(file.name.rpartition(".")[2], 1) for file in self.files)

    def described(self) -> list[dict[str, Any]]:
        """The fingerprints, for run.json."""
        sources = self.tables | {f"imported.{name}": files for name, files in self.imported.items()}
        described: list[dict[str, Any]] = []
        for role, source in sources.items():
            if isinstance(source, Given):
                described.append({"role": role, "path": "a DataFrame", "digest": source.fingerprint})
            else:
                described += [{"role": role, **vars(file)} for file in source]
        return described


def find_inputs(sources: dict[str, Source], settings: Settings, spark: Callable[[], SparkSession]) -> RunInputs:
    """Expand folders and globs, and read the small side files. Only a remote path calls for `spark`."""

    notes: list[str] = []

    def files(path: str | os.PathLike[str] | None) -> list[File]:
        return find_files(path, files_at(os.fspath(path), spark), notes.append) if path else []

    def side_files(path: str | None) -> list[Path]:
        return [files_at(file.path, spark).local(file.path) for file in files(path)]

    def lines(path: str | None) -> list[str]:
        return [line for file in side_files(path) for line in read_lines(file)]

    tables: dict[str, list[File] | Given] = {}
    for role, source in sources.items():
        if source is None or isinstance(source, str | os.PathLike | Sequence):
            paths = [source] if source is None or isinstance(source, str | os.PathLike) else source
            tables[role] = sorted({file for path in paths for file in files(path)})
        elif hasattr(source, "sparkSession"):
            tables[role] = Given(source, digest_of(source))
        else:
            raise CommfindError(f"{role} is a {type(source).__name__}. Give paths, or a Spark DataFrame.")
    if not (tables["exports"] or tables["citations"] or (tables["articles"] and settings.topics.enabled)):
        raise CommfindError("There are no citations to read. Name export files or a folder, or give --citations.")

    def side_rows(path: str | None, columns: Sequence[str]) -> list[list[str]]:
        rows = (row for file in side_files(path) for row in read_rows(file, columns).to_pylist())
        return [[row[column] for column in columns] for row in rows]

    saved_model = []
    uses_spark_nlp = settings.text.lemmatizer == "spark-nlp"
    if uses_spark_nlp:
        with suppress(CommfindError):  # Where there is no such folder, it is a pretrained model's name.
            saved_model = files(settings.text.model)
    if len(dictionary := files(settings.text.dictionary if uses_spark_nlp else None)) > 1:
        raise CommfindError(f"text.dictionary names {len(dictionary):,} files. Join them, and name the one.")
    listed = settings.graph.seeds or settings.graph.seeds_file
    return RunInputs(
        tables,
        imported={name: files(path) for name, path in settings.imported.items()},
        dictionary=dictionary,
        saved_model=saved_model,
        seeds=sorted(set(map(canonical_id, [*settings.graph.seeds, *lines(settings.graph.seeds_file)])) - {""})
        if listed
        else None,
        stop_words=sorted({*settings.text.stop_words, *lines(settings.text.stop_words_file)}),
        aliases=side_rows(settings.authors.aliases, ["alias", "author"]),
        side_rows=side_rows,
        notes=notes,
    )
