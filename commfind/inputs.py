"""Everything that a run reads, found and fingerprinted before any stage starts."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from commfind.errors import CommfindError
from commfind.files import File, files_at, find_files, is_remote
from commfind.settings import Settings
from commfind.sources.identifiers import canonical_id
from commfind.sources.lists import read_lines, read_rows
from commfind.store.flow import Given
from commfind.store.job import digest_of

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession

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

    def files(path: str | os.PathLike[str] | None) -> list[File]:
        return find_files(path, spark() if is_remote(os.fspath(path)) else None) if path else []

    def side_file(path: str) -> Path:
        file = files(path)[0].path
        return files_at(file, spark() if is_remote(file) else None).local(file)

    def lines(path: str | None) -> list[str]:
        return read_lines(side_file(path)) if path else []

    tables: dict[str, list[File] | Given] = {}
    for role, source in sources.items():
        if source is None or isinstance(source, str | os.PathLike | Sequence):
            paths = [source] if source is None or isinstance(source, str | os.PathLike) else source
            tables[role] = sorted({file for path in paths for file in files(path)})
        elif hasattr(source, "sparkSession"):
            tables[role] = Given(source, digest_of(source))
        else:
            raise CommfindError(f"{role} is a {type(source).__name__}. Give paths, or a Spark DataFrame.")
    if not (tables["exports"] or tables["citations"]):
        raise CommfindError("There are no citations to read. Name export files or a folder, or give --citations.")

    aliases = []
    if settings.authors.aliases:
        rows = read_rows(side_file(settings.authors.aliases), ["alias", "author"]).to_pylist()
        aliases = [[row["alias"], row["author"]] for row in rows]
    saved_model = []
    uses_spark_nlp = settings.text.lemmatizer == "spark-nlp"
    if uses_spark_nlp:
        with suppress(CommfindError):  # Where there is no such folder, it is a pretrained model's name.
            saved_model = files(settings.text.model)
    listed = settings.graph.seeds or settings.graph.seeds_file
    return RunInputs(
        tables,
        imported={name: files(path) for name, path in settings.imported.items()},
        dictionary=files(settings.text.dictionary if uses_spark_nlp else None),
        saved_model=saved_model,
        seeds=sorted(set(map(canonical_id, [*settings.graph.seeds, *lines(settings.graph.seeds_file)])))
        if listed
        else None,
        stop_words=sorted({*settings.text.stop_words, *lines(settings.text.stop_words_file)}),
        aliases=aliases,
    )
