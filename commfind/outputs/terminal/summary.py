"""A run's summary in the terminal."""

from rich.console import Console

from commfind.outputs import wording
from commfind.outputs.terminal.printing import plain, print_table
from commfind.outputs.wording import number
from commfind.results.communities import labels, ranking
from commfind.results.reader import Run
from commfind.schema import tables


def print_summary(run: Run, console: Console, limit: int = 10) -> None:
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
        run.rows(tables.PROFILES, cluster=top["cluster"]), on="cluster", how="left"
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
