"""`commfind pack`."""

from pathlib import Path

import click

from commfind.cli.options import say

ARCHIVE_NAME = "environment"
"""What the archive is called on the executors."""


@click.command()
@click.option(
    "--out", default="dist/environment.tar.gz", show_default=True, type=click.Path(dir_okay=False, path_type=Path)
)
def pack(out: Path) -> None:
    """Pack commfind and its libraries for a cluster.

    The executors need only the same Python version on their PATH, on the same kind of system as this one. Then:

    \b
    commfind submit --master URL --archives dist/environment.tar.gz#environment -- run ...
    """
    from commfind.files import LocalFiles, absolute
    from commfind.spark.packing import packed_environment
    from commfind.written import Writer

    Writer(LocalFiles(), say).write(absolute(out), packed_environment())
    click.echo(f"Wrote {out} ({out.stat().st_size / 1e6:.0f} MB). Ship it with --archives {out}#{ARCHIVE_NAME}")
