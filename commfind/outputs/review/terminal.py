"""A sample and a summary in the terminal."""

import shlex

from rich.console import Console

from commfind.outputs.review.rounds import KEY_FILE, is_current, round_folder
from commfind.outputs.review.sampling import Sample
from commfind.outputs.review.scales import RELEVANCE, SCORES
from commfind.outputs.review.statistics import agreement, cross
from commfind.outputs.review.summary import RATINGS_TABLE, Summary
from commfind.outputs.terminal.printing import plain, print_table
from commfind.outputs.wording import counted, method, number, percent
from commfind.results.reader import Run


def print_sample(run: Run, sample: Sample, workbooks: list[str], console: Console) -> None:
    strata = ((stratum.name, number(stratum.available), len(stratum.drawn)) for stratum in sample.strata)
    print_table(console, f"Round {sample.round.number}", ["stratum", ">clusters", ">drawn"], strata)
    _say(
        console,
        *sample.notes,
        f"Send each reviewer their workbook, but not {KEY_FILE}, which holds the measures:",
        *(f"  {path}" for path in workbooks),
        f"Put the workbooks back when they are filled in, then: commfind review summarize {shlex.quote(run.folder)}",
    )


def print_summaries(run: Run, summaries: list[Summary], unusable: list[str], console: Console) -> None:
    for summary in summaries:
        _print_summary(run, summary, console)
    if unusable:
        _say(console, *unusable)
    if any(len(summary.rated) and is_current(run, summary.round) for summary in summaries):
        _say(console, f"To show the scores in the report: commfind report {shlex.quote(run.folder)}")


def _print_summary(run: Run, summary: Summary, console: Console) -> None:
    round_, rated = summary.round, summary.rated
    asked = counted(sum(not item.practice for item in round_.items), "rating")
    _say(
        console, f"Round {round_.number}: {len(rated)} of {asked}, for {counted(rated['cluster'].nunique(), 'cluster')}"
    )
    if not is_current(run, round_):
        _say(
            console,
            f"It was drawn from an earlier {method(round_.clustering)} clustering. Its cluster numbers and measures "
            "are those of that time, and its ratings stay out of the report.",
        )
    scores = [f">{score} {name}" for score, name in SCORES.items()]
    for field, headers in (("score", scores), ("relevance", [f">{grade}" for grade in RELEVANCE])):
        counts = cross(rated, round_.design.conductance, field)
        print_table(console, f"Ratings by {field}", ["", *headers], counts.itertuples())
    medians = rated.astype({"conductance": float, "jaccard": float}).groupby("score")
    body = (
        (
            f"{score} {SCORES[score]}",
            *(number(group[name].dropna().median(), 2) for name in ("jaccard", "conductance", "ienr")),
        )
        for score, group in medians
    )
    print_table(console, "Median measures", ["score", ">Jaccard", ">conductance", ">IENR"], body)
    pairs = (
        (f"{one} and {other}", shared, percent(equal), number(kappa, 2))
        for one, other, shared, equal, kappa in agreement(rated)
    )
    print_table(console, "Agreement", ["~reviewers", ">clusters", ">same score", ">Cohen's kappa"], pairs)
    if summary.problems:
        _say(console, "Missing or invalid:", *(f"  {problem}" for problem in summary.problems))
    _say(console, f"Each rating is in {round_folder(run, round_.number)}/{RATINGS_TABLE}")


def _say(console: Console, *lines: str) -> None:
    console.print("", *map(plain, lines), sep="\n", soft_wrap=True)
