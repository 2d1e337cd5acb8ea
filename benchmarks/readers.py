"""`python -m benchmarks.readers FILE` reads an export ten times without Spark, to show its reader's own speed."""

from pathlib import Path

import click

from commfind.ingest.decoding.streams import Source
from commfind.ingest.recognition import parse_file
from commfind.ingest.remembering import while_reading
from commfind.settings.inputs import InputSettings

TIMES = 10


def records_in(export: Path) -> int:
    """Read the export as if for the first time, with nothing remembered from an earlier reading."""
    settings = InputSettings()
    with while_reading():
        batches = parse_file(Source(str(export), settings.encoding), None, settings)
        return sum(batch["kind"].to_pylist().count("exports") for batch in batches)


@click.command()
@click.argument("export", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(export: Path) -> None:
    click.echo(f"{sum(records_in(export) for _ in range(TIMES)):,} records")


if __name__ == "__main__":
    main()
