"""A run's summary in the terminal."""

import re
from collections.abc import Iterable, Sequence

import pandas as pd
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from commfind import tables
from commfind.outputs import wording
from commfind.outputs.communities import labels, ranking
from commfind.outputs.lookup import rows
from commfind.outputs.wording import number
from commfind.store.reading import StoredRun


def plain(value: object, style: str = "") -> Text:
    """Users' text as it is: no markup is read in it, and no control character reaches the terminal."""
    return Text(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", "–" if pd.isna(value) else str(value)), style)


def print_table(console: Console, title: str, headers: Sequence[str], body: Iterable[Sequence[object]]) -> None:
    """A table under a heading, or nothing without rows. A header marks numbers with `>`, and text to wrap with `~`."""
    table = Table(box=None, header_style="dim", pad_edge=False, show_header=any(name.lstrip(">~") for name in headers))
    for header in headers:
        table.add_column(
            header.lstrip(">~"),
            justify="right" if header.startswith(">") else "left",
            no_wrap=not header.startswith("~"),
            overflow="fold",
        )
    for row in body:
        table.add_row(*map(plain, row))
    if table.row_count:
        console.print("", plain(title, "bold"), Padding(table, (0, 0, 0, 2), expand=False), sep="\n")


def print_summary(run: StoredRun, console: Console, limit: int = 10) -> None:
    """The funnel, what was left out, the top communities and where the results are."""
    steps = (
        (step["step"], "" if step["clusters"] is None else number(step["clusters"]), number(step["articles"]),
         wording.percent(step["share"]), step["rule"])
        for step in wording.funnel(run)
    )  # fmt: skip
    print_table(console, "From articles to communities", ["", ">clusters", ">articles", ">share", "~"], steps)

    synthetic = wording.SYNTHETIC if run.manifest["synthetic"] else ""
    remarks = [
        synthetic,
        wording.match_rate(run),
        wording.slice_yield(run),
        *run.manifest["notes"],
        wording.advice(run),
    ]
    if any(remarks):
        console.print("", *(plain(remark) for remark in remarks if remark), sep="\n")

    top = ranking(run).head(limit)
    top = top.assign(label=labels(run, top["cluster"])).merge(
        rows(run, tables.PROFILES, cluster=top["cluster"]), on="cluster", how="left"
    )
    listed = (
        (row.cluster, row.stage, number(row.size), wording.years(row.first_year, row.last_year), number(row.ienr, 1),
         row.label)
        for row in top.itertuples()
    )  # fmt: skip
    print_table(console, "Top communities", [">cluster", "stage", ">size", "years", ">IENR", "~label"], listed)

    console.print()
    for name, purpose in (("report.html", "Report"), ("communities.csv", "Table")):
        if name in run.manifest["outputs"]:
            console.print(plain(f"{purpose:<8}", "bold") + plain(f"{run.folder}/{name}"), soft_wrap=True)
