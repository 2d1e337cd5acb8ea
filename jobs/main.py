"""The entry point for spark-submit: its arguments are those of the `commfind` command."""

import os

from commfind.cli import main

# A driver in YARN's own container fails unless it starts Spark, even where all its work is already stored.
if "SPARK_YARN_STAGING_DIR" in os.environ:
    from commfind.spark.session import get_session

    get_session()

main()
