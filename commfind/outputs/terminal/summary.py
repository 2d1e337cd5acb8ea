"""A run's summary in the terminal."""

import pandas as pd
from rich.console import Console

from commfind.ingest.readings import input_lines
from commfind.outputs import wording
from commfind.outputs.main_tables import TABLE_FILES, WORKBOOK, cut_articles
from commfind.outputs.terminal.printing import plain, print_table
from commfind.outputs.wording import counted, number
from commfind.results.communities import has_communities, pick, ranking, too_large
from commfind.results.descriptions import with_profiles
from commfind.results.groups import kinds, outline
from commfind.results.reader import Run
from commfind.schema.table import GroupKind


def print_summary(run: Run, console: Console, limit: int = 10) -> None:
    """The areas, the emerging topics, the top communities, what was read and left out, and where the results are."""
    if GroupKind.TOPIC in kinds(run):
        _print_field(run, console, limit)
    if has_communities(run):
        _print_communities(run, console, limit)
    remarks = [
        wording.SYNTHETIC if run.manifest["synthetic"] else "",
        *input_lines(run.manifest),
        wording.slice_yield(run),
        *run.manifest["notes"],
        cut_articles(run),
        wording.advice(run),
    ]
    if any(remarks):
        console.print("", *(plain(remark) for remark in remarks if remark), sep="\n")

    console.print()
    written = run.manifest["outputs"]
    for name, purpose in (("report.html", "Report"), (WORKBOOK, "Workbook")):
        if name in written:
            console.print(plain(f"{purpose:<10}", "bold") + plain(f"{run.folder}/{name}"), soft_wrap=True)
    if names := [name for name in TABLE_FILES if name in written and name != WORKBOOK]:
        console.print(plain(f"{'Tables':<10}", "bold") + plain(f"{', '.join(names)} in {run.folder}"), soft_wrap=True)


def print_groups(console: Console, title: str, groups: pd.DataFrame, noun: str, *counts: str) -> None:
    """Rows of `with_profiles`, each with its number, size, further `counts`, growth and label."""
    listed = (
        (row["cluster"], *(number(row[name]) for name in ("size", *counts)), wording.growth(row), row["label"])
        for _, row in groups.iterrows()
    )
    print_table(console, title, [f">{noun}", ">records", *(f">{name}" for name in counts), "growth", "~label"], listed)


def _print_field(run: Run, console: Console, limit: int) -> None:
    of_areas, of_topics = run.of_kind(GroupKind.AREA), run.of_kind(GroupKind.TOPIC)
    areas, topics = (with_profiles(each, outline(each)) for each in (of_areas, of_topics))
    print_groups(console, "Areas", areas, "area", "topics")
    console.print("", plain(wording.placement(run)), sep="\n")

    emerging = topics[topics["growth"] == "emerging"].sort_values(["growth_p", "cluster"])
    title = "Emerging topics" if len(emerging) <= limit else f"The clearest of {len(emerging):,} emerging topics"
    print_groups(console, title, emerging.head(limit), "topic", "area")
    if len(dated := topics["recent_from"].dropna()):
        meaning = f"Growth is a group's share of the records since {dated.iloc[0]}, against its share before."
        console.print("", plain(meaning), sep="\n")


def _print_communities(run: Run, console: Console, limit: int) -> None:
    steps = (
        (step["step"], "" if step["clusters"] is None else number(step["clusters"]), number(step["articles"]),
         wording.percent(step["share"]), step["rule"])
        for step in wording.funnel(run)
    )  # fmt: skip
    print_table(console, "From articles to communities", ["", ">clusters", ">articles", ">share", "~"], steps)

    large = too_large(run)
    for title, clusters in (
        ("Top communities", ranking(run).head(limit)),
        (f"Too large for a community: {counted(len(large), 'cluster')}", pick(run, large[:limit])),
    ):
        listed = (
            (row.cluster, row.stage, number(row.size), wording.years(row.first_year, row.last_year),
             number(row.ienr, 1), row.label)
            for row in with_profiles(run, clusters).itertuples()
        )  # fmt: skip
        print_table(console, title, [">cluster", "stage", ">size", "years", ">IENR", "~label"], listed)
