"""How numbers, methods and the state of a run are put into words, alike in the terminal and the report."""

from typing import Any

import pandas as pd

from commfind.results.reader import Run

SYNTHETIC = "This is the synthetic demo corpus: its articles and authors are invented."
_METHODS = {"mcl": "MCL", "leiden": "Leiden", "graclus": "Graclus"}


def number(value: Any, digits: int = 0) -> str:
    """With thousands separators, and a dash where it is undefined."""
    return "–" if pd.isna(value) else f"{value:,.{digits}f}"


def percent(share: float) -> str:
    return "<0.1%" if 0 < share < 0.0005 else f"{share:.1%}"


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def years(first: Any, last: Any) -> str:
    return "–" if pd.isna(first) else str(first) if first == last else f"{first}–{last}"


def method(clustering: str) -> str:
    """The name of a method as people write it. An imported clustering keeps the user's name for it."""
    return _METHODS.get(clustering, clustering)


def funnel(run: Run) -> list[dict[str, Any]]:
    """The stored funnel, each step with the `rule` that it applies."""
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
    """What to try where the funnel runs dry, and nothing where it does not."""
    left = {step["step"]: step["clusters"] for step in run.manifest["funnel"]}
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
