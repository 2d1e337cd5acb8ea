"""How numbers, methods and the state of a run are put into words, alike in the terminal and the report."""

from typing import Any

import pandas as pd

from commfind.results.articles import record_count
from commfind.results.groups import kinds, outline
from commfind.results.reader import Run
from commfind.schema.table import GroupKind

SYNTHETIC = "This is the synthetic demo corpus: its articles and authors are invented."
_METHODS = {"mcl": "MCL", "leiden": "Leiden", "graclus": "Graclus"}


def number(value: Any, digits: int = 0) -> str:
    """The number with thousands separators, or a dash if it is undefined."""
    return "–" if pd.isna(value) else f"{value:,.{digits}f}"


def percent(share: float) -> str:
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def years(first: Any, last: Any) -> str:
    return "–" if pd.isna(first) else str(first) if first == last else f"{first}–{last}"


def growth(group: pd.Series) -> str:
    """A described group's verdict and the ratio behind it, as in "emerging ×3.2"."""
    if pd.isna(group.get("growth")):
        return "–"
    ratio = "new" if pd.isna(group.get("growth_ratio")) else f"×{group['growth_ratio']:.1f}"
    return f"{group['growth']} {ratio}"


def growth_figures(group: pd.Series) -> str:
    """The two shares that a described group's verdict compares."""
    earlier = years(group["earlier_from"], group["recent_from"] - 1)
    return (
        f"{group['recent_share']:.2%} of the records since {group['recent_from']}, "
        f"against {group['earlier_share']:.2%} in {earlier}"
    )


def placement(run: Run) -> str:
    """How many records have a topic, in a run with topics."""
    if GroupKind.TOPIC not in kinds(run):
        return ""
    topics, records = outline(run.of_kind(GroupKind.TOPIC)), record_count(run)
    placed = int(topics["size"].sum())
    held = f"all {counted(records, 'record')}" if placed == records else f"{placed:,} of {counted(records, 'record')}"
    return f"{counted(len(topics), 'topic')} in {counted(topics['area'].nunique(), 'area')} hold {held}."


def method(clustering: str) -> str:
    """The name of a method as people write it. An imported clustering keeps the user's name for it."""
    return _METHODS.get(clustering, clustering)


def funnel(run: Run) -> list[dict[str, Any]]:
    """The stored funnel, each step with the `rule` that it applies. A run without communities has no steps."""
    if not run.manifest["funnel"]:
        return []
    limits, secondary = run.manifest["thresholds"], run.settings.selection.secondary
    agreed = "no second clustering" if secondary == "none" else f"also found by {method(secondary)}"
    if limits["jaccard"] is not None:
        agreed = f"Jaccard ≥ {limits['jaccard']:.3g} with {method(secondary)}"
    dense = "the densest" if limits["ienr"] is None else f"IENR ≥ {limits['ienr']:.3g}"
    low, high = run.settings.selection.min_conductance, run.settings.selection.max_conductance
    nodes = run.manifest["counts"]["nodes"]
    rules = {
        "articles": "all with a citation"
        if nodes == run.manifest["funnel"][0]["articles"]
        else f"{nodes:,} with a citation",
        "clusters": f"found by {method(run.settings.selection.primary)}",
        "in range": f"{run.settings.selection.min_size} to {run.settings.selection.max_size} articles",
        "convergent": agreed + (", no star" if run.settings.selection.drop_stars else ""),
        "selected": dense + ("" if (low, high) == (0, 1) else f", conductance {low:g} to {high:g}"),
    }
    return [step | {"rule": rules[step["step"]]} for step in run.manifest["funnel"]]


def advice(run: Run) -> str:
    """What to try if a step of the selection leaves no community. Otherwise the text is empty."""
    left = {step["step"]: step["clusters"] for step in run.manifest["funnel"]}
    if not left:
        return ""
    if not left["in range"]:
        return "No cluster lies in the size range. Widen selection.min_size and selection.max_size, or add articles."
    if not left["convergent"]:
        return "No cluster is convergent, so the densest in the size range are listed. Try a lower selection.jaccard."
    if not left["selected"]:
        return "No community is selected, which is common on a small corpus. The convergent ones are the result."
    return ""


def match_rate(run: Run) -> str:
    """How many references found a record, for inputs whose references had to be matched."""
    facts = run.manifest["reading"]
    if facts.get("match_rate") is None:
        return ""
    return (
        f"{facts['matched_references']:,} of {facts['references']:,} references ({percent(facts['match_rate'])}) "
        "matched a record."
    )


def slice_yield(run: Run) -> str:
    """What the year-slice protocol keeps, where it ran."""
    if not (counts := run.manifest.get("slice_protocol")):
        return ""
    text = (
        f"The year-slice protocol keeps {counts['kept']:,} of {counted(counts['in_range'], 'cluster')} in range "
        f"at a Jaccard index of {run.settings.slices.jaccard:g}"
    )
    if (secondary := run.settings.selection.secondary) == "none":
        return f"{text}."
    return f"{text}; {method(secondary)} on the whole graph keeps {counts['same_jaccard_with_secondary']:,}."
