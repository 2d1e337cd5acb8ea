"""`python -m benchmarks` prints the table of docs/performance.md."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

from benchmarks import clustering, runs
from benchmarks.bench import HEADER, Bench, Line, markdown
from commfind import machine
from commfind.precompile import precompile

EXISTING = click.Path(exists=True, path_type=Path)
ROWS: dict[str, Callable[[Bench], Iterator[Line]]] = {
    "mcl": clustering.mcl_rows,
    "leiden": clustering.leiden_rows,
    "graclus": clustering.graclus_rows,
    "shuffled": clustering.shuffled_rows,
    "startup": runs.startup_rows,
    "paper": runs.paper_rows,
    "defaults": runs.default_rows,
    "outputs": runs.output_rows,
    "questions": runs.question_rows,
    "spread": runs.spread_rows,
    "reruns": runs.rerun_rows,
    "features": runs.feature_rows,
    "interfaces": runs.interface_rows,
    "driver": runs.driver_rows,
    "readers": runs.reader_rows,
}


@click.command(context_settings={"show_default": True})
@click.argument("rows", nargs=-1, type=click.Choice(list(ROWS)))
@click.option(
    "--scale",
    "scales",
    type=float,
    multiple=True,
    help="Of the synthetic corpus.  [default: 0.1 and 1, unless --edges or --tables is given]",
)
@click.option("--seed", default=1, help="Of the synthetic corpus.")
@click.option("--edges", "edge_lists", type=EXISTING, multiple=True, help="A graph of your own.")
@click.option("--tables", type=EXISTING, multiple=True, help="A folder with citations*, articles* and authorships*.")
@click.option("--exports", type=EXISTING, multiple=True, help="A folder of exports, for the readers.")
@click.option("--snapshot-works", default=2_000_000, help="Of the synthetic OpenAlex snapshot; 0 leaves it out.")
@click.option("--inflation", "inflations", type=float, multiple=True, default=[2.0], help="For MCL.")
@click.option("--threads", default=machine.cores(), help="For MCL, ours and the peer's.")
@click.option("--peers/--no-peers", default=True, help="Also time the peers, which takes most of the time.")
@click.option(
    "--work", type=click.Path(path_type=Path), default="out/benchmarks", help="Where inputs are made and kept."
)
def main(rows: tuple[str, ...], work: Path, scales: tuple[float, ...], **choices: Any) -> None:
    """Time commfind beside its peers, one process after another, and print a Markdown table.

    Name the rows to run, or none for all. The options that name inputs can be repeated.
    """
    work.mkdir(parents=True, exist_ok=True)
    bench = Bench(
        work.resolve(), scales or (() if choices["edge_lists"] or choices["tables"] else (0.1, 1.0)), **choices
    )
    precompile()
    click.echo(HEADER)
    for row in rows or ROWS:
        for line in ROWS[row](bench):
            click.echo(markdown(line))


if __name__ == "__main__":
    main()
