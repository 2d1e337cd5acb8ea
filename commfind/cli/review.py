"""`commfind review`: have experts rate a sample of clusters."""

from typing import Any

import click

from commfind.cli.options import Commands, say
from commfind.errors import CommfindError

_MOST_REVIEWERS = 100
_SHARE = click.FloatRange(0, 1)


@click.group(cls=Commands, context_settings={"show_default": True})
def review() -> None:
    """Have experts rate a sample of clusters."""


@review.command()
@click.argument("folder", metavar="DIR")
@click.option("--reviewers", multiple=True, default=["2"], metavar="NAMES", help="Names with commas, or how many.")
@click.option("--clusters", default=100, type=click.IntRange(1, 5000), help="How many clusters to draw.")
@click.option("--overlap", default=0, type=click.IntRange(0), help="How many of them every reviewer rates.")
@click.option("--practice", default=3, type=click.IntRange(0, 100), help="Further clusters, which do not count.")
@click.option("--relevance", is_flag=True, help="Also ask for relevance to the field.")
@click.option(
    "--stage", default="in-range", type=click.Choice(["in-range", "convergent", "selected"]), help="Draw from these."
)
@click.option("--band", metavar="MEASURE:pA-pB", help="Draw from a percentile band, such as ienr:p90-p100.")
@click.option("--conductance", default=0.5, type=_SHARE, help="Conductance above this is high.")
@click.option("--high-share", default=0.1, type=_SHARE, help="The share of the sample with high conductance.")
@click.option("--size-split", type=click.IntRange(1), help="The largest size in the stratum of smaller clusters.")
@click.option("--seed", default=2020, help="The random seed.")
def sample(folder: str, reviewers: tuple[str, ...], **options: Any) -> None:
    """Write a blind workbook for each reviewer.

    Each call starts a new round in DIR/review, and leaves earlier rounds as they are.
    """
    from rich.console import Console

    from commfind.opening import open_run
    from commfind.outputs.review.rounds import Design
    from commfind.outputs.review.terminal import print_sample
    from commfind.outputs.review.workbooks import write_round
    from commfind.store.folder import locked

    design = Design(reviewers=_names(",".join(reviewers)), **options)
    if design.overlap and len(design.reviewers) < 2:
        raise CommfindError(f"--overlap {design.overlap} needs at least two --reviewers.")
    run = open_run(folder)
    with locked(run.folder, run.files):
        print_sample(run, *write_round(run, design), Console())


@review.command()
@click.argument("folder", metavar="DIR")
def summarize(folder: str) -> None:
    """Read the filled-in workbooks and count the scores."""
    from rich.console import Console

    from commfind.opening import open_run
    from commfind.outputs.review.summary import summarize_rounds
    from commfind.outputs.review.terminal import print_summaries

    run = open_run(folder)
    print_summaries(run, *summarize_rounds(run, say), Console())


def _names(reviewers: str) -> list[str]:
    names = [name for part in reviewers.split(",") if (name := part.strip())]
    count = int(reviewers) if reviewers.strip().isdecimal() else None
    if not 1 <= (len(names) if count is None else count) <= _MOST_REVIEWERS:
        raise CommfindError(f"--reviewers {reviewers} should give 1 to {_MOST_REVIEWERS} reviewers, by name or number.")
    return names if count is None else [f"Reviewer {number}" for number in range(1, count + 1)]
