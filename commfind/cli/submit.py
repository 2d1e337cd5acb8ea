"""`commfind submit`, which is what ./spark-submit.sh runs."""

import os
import re
import sys
from itertools import pairwise
from pathlib import Path

import click

from commfind.cli.pack import ARCHIVE_NAME
from commfind.errors import CommfindError


class _Verbatim(click.Command):
    """Passes its arguments on as typed. Click would take the first `--` for itself."""

    ignore_unknown_options = True

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, args if args[:1] in (["-h"], ["--help"]) else ["--", *args])


@click.command(cls=_Verbatim)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED, metavar="[SPARK-SUBMIT OPTIONS] -- COMMAND...")
def submit(arguments: tuple[str, ...]) -> None:
    """Run a commfind command through spark-submit.

    \b
    commfind submit --master 'local-cluster[2,1,2048]' -- run exports/ --out results

    It uses the Spark in SPARK_HOME, or else the one that came with commfind. Your options win over all of ours.
    """
    from commfind.resources import resource
    from commfind.spark.internals import spark_home
    from commfind.spark.java import java_home
    from commfind.spark.tuning import harmless_java_options

    if "--" not in arguments and arguments and arguments[0].startswith("-"):
        raise CommfindError("Put -- between the options of spark-submit and the commfind command.")
    split = arguments.index("--") if "--" in arguments else -1
    options, command = list(arguments[: max(split, 0)]), list(arguments[split + 1 :])
    shipped = any(f"#{ARCHIVE_NAME}" in option for option in options)
    executors_python = f"./{ARCHIVE_NAME}/bin/python" if shipped else sys.executable
    driver_is_remote = bool(re.search(r"deploy-?mode[ =]cluster", " ".join(options), re.IGNORECASE))
    if driver_is_remote:
        _require_lasting_out(command)
    # Each of these has the lowest precedence that Spark knows.
    defaults = {
        "PYSPARK_PYTHON": executors_python,
        "PYSPARK_DRIVER_PYTHON": executors_python if driver_is_remote else sys.executable,
        "SPARK_HOME": spark_home(),
    }
    environment = defaults | dict(os.environ) | {"JAVA_HOME": java_home()}
    environment["SPARK_SUBMIT_OPTS"] = " ".join([*harmless_java_options(), environment.get("SPARK_SUBMIT_OPTS", "")])
    program = Path(environment["SPARK_HOME"], "bin", "spark-submit")
    os.execve(program, [str(program), *options, str(resource("jobs") / "main.py"), *command], environment)


def _require_lasting_out(command: list[str]) -> None:
    """In cluster deploy mode the driver works in a folder that is deleted when it ends."""
    from commfind.files import is_remote

    words = [word for argument in command for word in argument.split("=", 1)]
    for option, out in pairwise(words):
        if option == "--out" and not (is_remote(out) or out.startswith(("/", "file:"))):
            raise CommfindError(
                f"In cluster deploy mode, --out {out} would be lost with the driver's container. "
                "Give a URI such as hdfs:///results, or an absolute path that all machines share."
            )
