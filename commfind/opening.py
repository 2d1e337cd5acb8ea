"""Opening a stored run by its folder, for the command line and for Python."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from commfind.files import LocalFiles, absolute, is_remote
from commfind.results.reader import Run
from commfind.store.stored_run import open_stored

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


def open_run(folder: str | os.PathLike[str], spark: SparkSession | None = None) -> Run:
    """Open the last finished run in `folder`. A remote one needs Spark, and starts it unless `spark` is given."""
    if not is_remote(path := absolute(folder)):
        return Run(open_stored(path, LocalFiles()))
    from commfind.spark.failures import explained
    from commfind.spark.remote_files import HadoopFiles
    from commfind.spark.session import get_session

    with explained():
        return Run(open_stored(path, HadoopFiles(spark or get_session(), path)))
