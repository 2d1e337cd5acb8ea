"""A comparison of two runs in the terminal."""

from rich.console import Console

from commfind.outputs.terminal.printing import plain, print_table
from commfind.outputs.wording import number
from commfind.results.comparison import CHANGES, Comparison

_SHOWN = 10


def print_comparison(comparison: Comparison, console: Console) -> None:
    changes, leaders = comparison.changes, comparison.leaders
    console.print(*map(plain, comparison.notes), sep="\n")
    # A group that was split has a row for each part, and one that was merged has a row for each source.
    group = changes["new"].where(changes["change"].isin(["new", "merged"]), changes["old"])
    groups = changes.assign(group=group).drop_duplicates(["kind", "change", "group"])
    kinds = list(groups["kind"].unique())
    counted = [(change, groups, change) for change in CHANGES]
    counted += [(f"people who {move} Tier 1", leaders, move) for move in ("entered", "left")]
    counts = (
        [name, *(number(((rows["kind"] == kind) & (rows["change"] == change)).sum()) for kind in kinds)]
        for name, rows, change in counted
    )
    print_table(console, "What changed", ["", *(f">{kind}" for kind in kinds)], counts)

    changed = groups[(groups["change"] != "steady") & (groups["kind"] != "area")]
    changed = changed.assign(size=changed["new_size"].fillna(changed["old_size"]))
    largest = changed.sort_values("size", ascending=False, kind="stable").groupby("change").head(2).head(_SHOWN)
    largest = largest.assign(label=largest["new_label"].fillna(largest["old_label"]))
    columns = ["kind", "change", "old", "new", "old_size", "new_size", "label"]
    headers = ["", "change", ">was", ">is", ">had", ">has", "~label"]
    print_table(console, "The largest changes", headers, largest[columns].to_numpy(object))
    console.print()
