"""Putting report.html together, within its size limit."""

import base64
import importlib.util
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from commfind.algorithms.author_pairs import MOST_ARTICLES
from commfind.outputs import wording
from commfind.outputs.paper.evidence import Evidence
from commfind.outputs.report import provenance
from commfind.outputs.report.listing import author_index, listing, search_depth
from commfind.outputs.report.packing import pack
from commfind.outputs.report.pages import Page, community_pages
from commfind.results.communities import NO_COMMUNITIES, describe, pick

MOST_LISTED = 25_000


def report_html(
    evidence: Evidence,
    tables: Mapping[str, pd.DataFrame],
    figures: Mapping[str, bytes],
    clusters: Sequence[int] = (),
    pages: int | None = None,
) -> bytes:
    """The report, with a page for each of `clusters` and for as many of the best `pages` communities as fit."""
    run, asked = evidence.run, list(dict.fromkeys(clusters))
    if not evidence.clusters:
        return f"<!doctype html><title>commfind</title><p>{NO_COMMUNITIES}".encode()
    listed = evidence.communities[:MOST_LISTED]
    if unlisted := sorted(set(asked) - set(listed["cluster"])):
        listed = pd.DataFrame([*listed.to_dict("records"), *describe(run, pick(run, unlisted)).to_dict("records")])
    fitting = evidence.communities.loc[evidence.communities["size"] <= MOST_ARTICLES, "cluster"]
    best = fitting[: run.settings.report.pages if pages is None else pages]
    wanted = list(dict.fromkeys([*asked, *best[:MOST_LISTED].tolist()]))
    depth = search_depth(run, listed["cluster"].tolist())
    context = {
        "manifest": run.manifest,
        "settings": run.settings.model_dump(mode="json"),
        "funnel": wording.funnel(run),
        "advice": wording.advice(run),
        "match_rate": wording.match_rate(run),
        "slice_yield": wording.slice_yield(run),
        "largest_cluster": max(found["size"].max() for found in evidence.clusters.values()),
        "gaps": provenance.gaps(run),
        "notes": provenance.notes(run),
        "inputs": provenance.inputs(run),
        "setting_rows": provenance.settings(run),
        "tables": tables,
        "figures": {name: base64.b64encode(svg).decode() for name, svg in figures.items()},
        "listing": pack(listing(run, listed, evidence.scores)),
        "listed": min(len(evidence.communities), MOST_LISTED),
        "search_depth": depth,
        "chart_library": _chart_library(),
    }

    def assemble(kept: list[Page], index: str) -> bytes:
        return template().render(context, pages=kept, author_index=index).encode()

    limit = run.settings.report.megabytes * 1e6
    room = limit - len(assemble([], ""))
    kept: list[Page] = []
    for page in community_pages(run, wanted):
        room -= len(page.packed)
        if room < 0 and len(kept) >= len(asked):
            break
        kept.append(page)
    while True:
        named = {author for page in kept for author in page.author_ids}
        html = assemble(kept, pack(author_index(run, listed["cluster"].tolist(), depth, named)))
        excess = len(html) - limit
        if excess <= 0 or len(kept) == len(asked):
            return html
        while excess > 0 and len(kept) > len(asked):
            excess -= len(kept.pop().packed)


def _chart_library() -> str:
    """BokehJS, from the Python package that ships it. Finding the files spares importing the package."""
    package: Any = importlib.util.find_spec("bokeh")
    scripts = Path(package.origin).parent / "server" / "static" / "js"
    return "\n".join((scripts / name).read_text(encoding="utf-8") for name in ("bokeh.min.js", "bokeh-api.min.js"))


@cache
def template() -> Template:
    """The page, with every file that it includes compiled."""
    environment = Environment(
        loader=PackageLoader("commfind.outputs.report", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "number": wording.number,
        "percent": wording.percent,
        "counted": wording.counted,
        "method": wording.method,
        "cell": _cell,
    }
    environment.tests["numeric"] = pd.api.types.is_numeric_dtype
    environment.globals["synthetic"] = wording.SYNTHETIC
    for name in environment.list_templates(["html", "css", "js"]):
        environment.get_template(name)
    return environment.get_template("templates/report.html")


def _cell(value: Any, column: str) -> str:
    """A value of one of the paper's tables, in words."""
    if pd.isna(value):
        return "–"
    if column == "chosen":
        return "✓" if value else ""
    if isinstance(value, str) or column == "year":
        return str(value)
    if column.startswith("share"):
        return wording.percent(value)
    if column in ("inflation", "resolution"):
        return f"{value:.3g}"
    if column.endswith(("conductance", "coherence", "distance")):
        return f"{value:.3f}"
    if column in ("mean", "median IENR"):
        return f"{value:,.2f}"
    return f"{value:,.1f}".removesuffix(".0")
