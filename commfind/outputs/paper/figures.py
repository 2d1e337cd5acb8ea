"""The paper's figures, for the user's own data, as SVG with editable text."""

import io
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from matplotlib.rcsetup import cycler
from matplotlib.ticker import FormatStrFormatter, MaxNLocator, NullLocator, PercentFormatter

from commfind.outputs import wording
from commfind.outputs.paper.evidence import Evidence, inflation_probes, resolution_probes
from commfind.schema import tables

_TEAL, _AMBER, _GREY, _INK = "#1f7a80", "#d9822b", "#a9b4bb", "#22303a"
_STYLE: Any = {
    "svg.fonttype": "none",
    "svg.hashsalt": "commfind",
    "font.family": "sans-serif",
    "font.sans-serif": ["Helvetica", "Arial", "Liberation Sans", "DejaVu Sans"],
    "font.size": 10,
    "text.parse_math": False,
    "text.color": _INK,
    "axes.edgecolor": _GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=[_TEAL, _AMBER, "#6b5ca5", "#b5485d", _GREY]),
    "figure.figsize": (5.2, 3.1),
    "figure.subplot.left": 0.13,
    "figure.subplot.right": 0.97,
    "figure.subplot.bottom": 0.16,
    "figure.subplot.top": 0.95,
    "legend.frameon": False,
}
_BINS = 20


def slice_protocol(evidence: Evidence) -> Figure | None:
    run = evidence.run
    if not (counts := run.manifest.get("slice_protocol")):
        return None
    bound, checker = run.settings.slices.jaccard, wording.method(run.settings.slices.secondary)
    close = int((run.rows(tables.SLICE_MATCHES, "proxy_jaccard")["proxy_jaccard"] >= bound).sum())
    steps = [
        ("In the size range", counts["in_range"], _GREY),
        (f"Jaccard ≥ {bound:g} with an MCL cluster of a slice", close, _TEAL),
        (f"And that one ≥ {bound:g} with a {checker} cluster", counts["kept"], _TEAL),
    ]
    if (secondary := run.settings.selection.secondary) != "none":
        rival = f"For comparison: ≥ {bound:g} with {wording.method(secondary)} on the whole graph"
        steps.append((rival, counts["same_jaccard_with_secondary"], _AMBER))
    bars = [(name, wording.counted(n, "cluster"), n / max(counts["in_range"], 1), colour) for name, n, colour in steps]
    return _bars(bars, "Share of the clusters in range")


def null_model(evidence: Evidence) -> Figure | None:
    sample = evidence.run.rows(tables.NULL_MODEL)
    measures = [name for name in ("conductance", "coherence") if sample[name].notna().any()]
    if not measures:
        return None
    figure = Figure()
    figure.subplots_adjust(wspace=0.45)
    for axes, name in zip(figure.subplots(1, len(measures), squeeze=False)[0], measures, strict=True):
        sides = [np.sort(sample[name][sample["shuffled"] == shuffled].dropna()) for shuffled in (False, True)]
        names = [f"{side}\nn = {len(values):,}" for side, values in zip(("Real", "Shuffled"), sides, strict=True)]
        marks = {"medianprops": {"color": _INK}, "flierprops": {"markersize": 2, "markeredgecolor": _GREY}}
        boxes = axes.boxplot(sides, tick_labels=names, widths=0.55, patch_artist=True, **marks)["boxes"]
        for box, colour in zip(boxes, (_TEAL, _GREY), strict=True):
            box.set(facecolor=colour, edgecolor=_INK, linewidth=0.6)
        axes.set_ylabel(name.capitalize())
    return figure


def funnel(evidence: Evidence) -> Figure:
    bars, steps = [], wording.funnel(evidence.run)
    for step, colour in zip(steps, (_GREY, _GREY, _GREY, _TEAL, _AMBER), strict=True):
        count = step["articles"] if step["clusters"] is None else step["clusters"]
        name = f"{count:,} {step['step']}: {step['rule']}"
        bars.append((name, wording.percent(step["share"]), step["share"], colour))
    return _bars(bars, f"Share of all {wording.counted(steps[0]['articles'], 'article')}")


def sizes(evidence: Evidence) -> Figure | None:
    low, high = evidence.run.settings.selection.min_size, evidence.run.settings.selection.max_size
    high = max(low, min(high, max(found["size"].max() for found in evidence.clusters.values())))
    # Bins of a whole width hold equally many possible sizes.
    width = -(-(high - low + 1) // _BINS)
    return _distribution(evidence, "size", np.arange(low, high + width + 1, width) - 0.5, "Articles in the cluster")


def conductance(evidence: Evidence) -> Figure | None:
    return _distribution(evidence, "conductance", np.linspace(0, 1, _BINS + 1), "Conductance")


def inflations(evidence: Evidence) -> Figure | None:
    if len(tried := inflation_probes(evidence)) < 2:
        return None
    figure, axes = _probes(tried, "inflation", "share in range")
    axes.set(xlabel="MCL inflation", ylabel="Share of all articles in the size range")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure


def resolutions(evidence: Evidence) -> Figure | None:
    if len(tried := resolution_probes(evidence)) < 2:
        return None
    figure, axes = _probes(tried, "resolution", "distance")
    axes.set(xlabel="Leiden resolution", ylabel="Distance between size distributions", xscale="log")
    axes.set_xticks(np.geomspace(tried["resolution"].min(), tried["resolution"].max(), 5))
    axes.xaxis.set(major_formatter=FormatStrFormatter("%.2g"), minor_locator=NullLocator())
    return figure


def _bars(bars: Sequence[tuple[str, str, float, str]], unit: str) -> Figure:
    """Horizontal bars from (name, amount in words, share, colour)."""
    figure = Figure()
    figure.subplots_adjust(left=0.04, right=0.95, top=0.99)
    axes = figure.subplots()
    for place, (name, amount, share, colour) in enumerate(bars):
        axes.barh(place, share, height=0.36, color=colour)
        axes.text(0, place - 0.28, name)
        axes.text(1, place - 0.28, amount, horizontalalignment="right", fontweight="bold")
    axes.set(xlim=(0, 1), ylim=(len(bars) - 0.55, -0.75), yticks=[], xlabel=unit)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.spines["left"].set_visible(False)
    return figure


def _distribution(evidence: Evidence, measure: str, edges: np.ndarray, name: str) -> Figure | None:
    values = {key: found[measure][found["in_range"]].dropna() for key, found in evidence.clusters.items()}
    if not any(map(len, values.values())):
        return None
    figure = Figure()
    axes = figure.subplots()
    for clustering, one in values.items():
        shares = np.histogram(one.to_numpy(float), edges)[0] / max(len(one), 1)
        line = axes.stairs(shares, edges, linewidth=1.6, label=f"{wording.method(clustering)} (n = {len(one):,})")
        axes.stairs(shares, edges, fill=True, alpha=0.14, color=line.get_edgecolor())
    axes.set(xlabel=name, ylabel="Share of the clusters in range", xlim=(edges[0], edges[-1]))
    axes.set_ylim(0, min(1.05, axes.get_ylim()[1] * 1.2))
    axes.yaxis.set(major_formatter=PercentFormatter(1, decimals=0), major_locator=MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.legend(loc="best")
    return figure


def _probes(tried: pd.DataFrame, parameter: str, outcome: str) -> tuple[Figure, Axes]:
    figure = Figure()
    axes = figure.subplots()
    chosen = tried[tried["chosen"]]
    axes.plot(tried[parameter], tried[outcome], marker="o")
    axes.plot(chosen[parameter], chosen[outcome], "o", markersize=11, label="chosen")
    axes.set_ylim(0, tried[outcome].max() * 1.25 or 1)
    axes.legend(loc="upper right")
    return figure, axes


FIGURES: Mapping[str, Callable[[Evidence], Figure | None]] = {
    "figure1_slices": slice_protocol,
    "figure2_null_model": null_model,
    "figure3_funnel": funnel,
    "figure4_sizes": sizes,
    "figure5_conductance": conductance,
    "inflation_probes": inflations,
    "resolution_probes": resolutions,
}


def paper_figures(evidence: Evidence) -> dict[str, bytes]:
    """The figures for which the run has data, by file name. A user's own matplotlib style does not reach them."""
    if not evidence.clusters:
        return {}
    drawn = {}
    with mpl.rc_context():
        mpl.rcdefaults()
        mpl.rcParams.update(_STYLE)
        for name, draw in FIGURES.items():
            if figure := draw(evidence):
                svg = io.BytesIO()
                FigureCanvasSVG(figure).print_svg(svg, metadata={"Date": None})
                drawn[name] = svg.getvalue()
    return drawn
