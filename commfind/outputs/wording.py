"""How numbers, methods and the state of a run are put into words, alike in the terminal and the report."""

from typing import Any

import pandas as pd

from commfind.outputs.lookup import setting
from commfind.store.reading import StoredRun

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
    """`MCL` for `mcl`, and `MCL 1990` for `mcl@1990`."""
    name, _, graph = clustering.partition("@")
    return f"{_METHODS.get(name, name)} {graph}".strip()


def funnel(run: StoredRun) -> list[dict[str, Any]]:
    """The stored funnel, each step with the `rule` that it applies."""
    limits, secondary = run.manifest["thresholds"], setting(run, "selection.secondary")
    agreed = "no second clustering" if secondary == "none" else f"also found by {method(secondary)}"
    if limits["jaccard"] is not None:
        agreed = f"Jaccard ≥ {limits['jaccard']:.3g} with {method(secondary)}"
    dense = "the densest" if limits["ienr"] is None else f"IENR ≥ {limits['ienr']:.3g}"
    low, high = setting(run, "selection.min_conductance"), setting(run, "selection.max_conductance")
    nodes = run.manifest["counts"]["nodes"]
    rules = {
        "articles": "all with a citation"
        if nodes == run.manifest["funnel"][0]["articles"]
        else f"{nodes:,} with a citation",
        "clusters": f"found by {method(setting(run, 'selection.primary'))}",
        "in range": f"{setting(run, 'selection.min_size')} to {setting(run, 'selection.max_size')} articles",
        "convergent": agreed + (", no star" if setting(run, "selection.drop_stars") else ""),
        "selected": dense + ("" if (low, high) == (0, 1) else f", conductance {low:g} to {high:g}"),
    }
    return [step | {"rule": rules[step["step"]]} for step in run.manifest["funnel"]]


def advice(run: StoredRun) -> str:
    """What to try where the funnel runs dry, and nothing where it does not."""
    left = {step["step"]: step["clusters"] for step in run.manifest["funnel"]}
    if not left["in range"]:
        return "No cluster lies in the size range. Widen selection.min_size and selection.max_size, or add articles."
    if not left["convergent"]:
        return "No cluster is convergent, so the densest in the size range are listed. Try a lower selection.jaccard."
    if not left["selected"]:
        return "No community is selected, which is common on a small corpus. The convergent ones are the result."
    return ""


def match_rate(run: StoredRun) -> str:
    """How many references found a record, for inputs whose references had to be matched."""
    facts = run.manifest["reading"]
    if facts.get("match_rate") is None:
        return ""
    return (
        f"{facts['matched_references']:,} of {facts['references']:,} references ({percent(facts['match_rate'])}) "
        "matched a record."
    )


def slice_yield(run: StoredRun) -> str:
    """What the year-slice protocol keeps, where it ran."""
    if not (counts := run.manifest.get("slice_protocol")):
        return ""
    text = (
        f"The year-slice protocol keeps {counts['kept']:,} of {counted(counts['in_range'], 'cluster')} in range "
        f"at a Jaccard index of {setting(run, 'slices.jaccard'):g}"
    )
    if (secondary := setting(run, "selection.secondary")) == "none":
        return f"{text}."
    return f"{text}; {method(secondary)} on the whole graph keeps {counts['same_jaccard_with_secondary']:,}."
