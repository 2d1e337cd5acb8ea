"""`commfind submit`, which is what ./spark-submit.sh runs."""

import os
import sys
from pathlib import Path

import click

from commfind.cli.pack import ARCHIVE_NAME
from commfind.errors import CommfindError


@click.command(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[SPARK-SUBMIT OPTIONS] -- COMMAND...")
def submit(arguments: tuple[str, ...]) -> None:
    """Run a commfind command through spark-submit.

    \b
    commfind submit --master 'local-cluster[2,1,2048]' -- run exports/ --out results

    It uses the Spark in SPARK_HOME, or else the one that came with commfind. Your options win over all of ours.
    """
    from pyspark.find_spark_home import _find_spark_home

    from commfind.resources import resource
    from commfind.spark.java import java_home
    from commfind.spark.tuning import harmless_java_options

    if "--" not in arguments and arguments and arguments[0].startswith("-"):
        raise CommfindError("Put -- between the options of spark-submit and the commfind command.")
    # Click takes away a leading `--`.
    split = arguments.index("--") if "--" in arguments else -1
    options, command = list(arguments[: max(split, 0)]), list(arguments[split + 1 :])
    shipped = any(f"#{ARCHIVE_NAME}" in option for option in options)
    executors_python = f"./{ARCHIVE_NAME}/bin/python" if shipped else sys.executable
    # Each of these has the lowest precedence that Spark knows.
    defaults = {
        "PYSPARK_PYTHON": executors_python,
        "PYSPARK_DRIVER_PYTHON": sys.executable,
        "SPARK_HOME": _find_spark_home(),
    }
    environment = defaults | dict(os.environ) | {"JAVA_HOME": java_home()}
    environment["SPARK_SUBMIT_OPTS"] = " ".join([*harmless_java_options(), environment.get("SPARK_SUBMIT_OPTS", "")])
    program = Path(environment["SPARK_HOME"], "bin", "spark-submit")
    os.execve(program, [str(program), *options, str(resource("jobs") / "main.py"), *command], environment)
