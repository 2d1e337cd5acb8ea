"""`commfind pack`."""

from pathlib import Path

import click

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
    from commfind.spark.packing import pack_environment

    pack_environment(out)
    click.echo(f"Wrote {out} ({out.stat().st_size / 1e6:.0f} MB). Ship it with --archives {out}#{ARCHIVE_NAME}")
