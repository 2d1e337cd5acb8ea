"""The Python interface."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from rich.console import Console

from commfind.api.results import Results
from commfind.errors import CommfindError
from commfind.opening import open_run
from commfind.settings.loading import Config, Overrides, load_settings

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

    from commfind.pipeline.inputs import Source


def run(
    *exports: str | os.PathLike[str],
    citations: Source = None,
    articles: Source = None,
    authorships: Source = None,
    out: str | os.PathLike[str],
    follow: str | os.PathLike[str] | None = None,
    config: Config = None,
    settings: Overrides = (),
    spark: SparkSession | None = None,
    progress: bool = True,
) -> Results:
    """Find the communities, store them in the folder `out`, and return them. Stages already stored there are reused.

    `exports` are files, folders or globs of any format that commfind reads. The three tables are paths or Spark
    DataFrames. `config` is a TOML file, a preset such as `"paper"`, or a list of them. `settings` changes single keys,
    as in `{"mcl.inflation": 2}`. The run uses `spark`, else the session that exists, else a new local one; it never
    stops a session, and leaves its configuration as it was. A problem with the input raises `CommfindError`.
    With `follow`, the folder of an earlier run, topics and communities keep the numbers that they have there.
    """
    checked = load_settings(config, settings)
    from commfind.pipeline.runner import run_study

    sources = {"exports": exports, "citations": citations, "articles": articles, "authorships": authorships}
    spark = spark or next(filter(None, (getattr(source, "sparkSession", None) for source in sources.values())), None)
    if spark is not None and ".connect." in type(spark).__module__:
        raise CommfindError("commfind needs a classic SparkSession, and this one is Spark Connect. Use spark-submit.")
    return Results(
        run_study(sources, checked, out, Console(stderr=True, quiet=not progress), spark, follow=follow), spark
    )


def load(folder: str | os.PathLike[str], spark: SparkSession | None = None) -> Results:
    """Open a stored run. This needs no Java, unless the folder is remote."""
    return Results(open_run(folder, spark), spark)
