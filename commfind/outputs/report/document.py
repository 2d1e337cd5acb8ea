"""Putting report.html together, within its size limit."""

import base64
import hashlib
from collections.abc import Callable, Mapping
from functools import cache
from importlib.resources import files

import pandas as pd

from commfind.algorithms.author_pairs import MOST_ARTICLES
from commfind.outputs.paper.evidence import Evidence
from commfind.outputs.report import limits, provenance
from commfind.outputs.report.about import about, title_of
from commfind.outputs.report.catalogue import Catalogue, catalogue
from commfind.outputs.report.choice import articles_by_priority
from commfind.outputs.report.dots import dots
from commfind.outputs.report.exhibits import exhibits
from commfind.outputs.report.methods import methods
from commfind.outputs.report.options import Options
from commfind.outputs.report.outline import Listed, listed_groups, outline_parts
from commfind.outputs.report.overlays import changes_overlay, portfolio_overlay
from commfind.outputs.report.packing import Parts, pack, weight
from commfind.outputs.report.pages import community_pages
from commfind.outputs.report.templating import template
from commfind.results.communities import pick
from commfind.results.comparison import remembered
from commfind.schema import tables
from commfind.schema.table import GroupKind

_OUTLINE_SHARE = 0.45
"""The lists of groups may take this share of the room."""
_PAGES_SHARE = 0.15
"""The share of the rest that is kept for pages, where the corpus is too large to be held whole anyway."""


def report_html(
    evidence: Evidence, paper_tables: Mapping[str, pd.DataFrame], figures: Mapping[str, bytes], options: Options
) -> bytes:
    """The report. The lists of groups take their room first, then the articles and people, and last the networks."""
    run, asked = evidence.run, list(dict.fromkeys(options.clusters))
    if asked:
        pick(run, asked)  # This names a cluster that the run lacks.
    title = options.title or title_of(run)
    parts = {
        "evidence": pack(exhibits(evidence, paper_tables, figures)),
        "quality": pack(provenance.quality(run)),
        "methods": pack(methods(evidence)),
        "about": pack(about(run, title)),
    }
    if comparison := remembered(run):
        parts["changes"] = pack(changes_overlay(comparison))

    def room() -> float:
        return run.settings.report.megabytes * 1e6 - len(_page(title, {})) - weight(parts)

    def outline_of(most: int) -> tuple[Listed, Parts]:
        listed = listed_groups(run, most, asked)
        return listed, outline_parts(run, listed, evidence.scores)

    def articles_of(most: int) -> tuple[Catalogue, Parts]:
        held = catalogue(run, listed, ids[:most])
        found = held.parts | {"dots": pack(dots(run, held.article_ids, options.portfolio))}
        if options.portfolio:
            found["portfolio"] = pack(portfolio_overlay(run, options.portfolio, listed, held))
        return held, found

    listed, outline = _fitted(outline_of, limits.GROUPS, _OUTLINE_SHARE * room())
    parts |= outline
    paged = _paged(evidence, listed, options)
    ids = articles_by_priority(run, listed, paged, asked)
    reserved = _PAGES_SHARE if paged and run.count(tables.ARTICLES) > limits.RECORDS else 0
    held, articles = _fitted(articles_of, len(ids), (1 - reserved) * room())
    parts |= articles
    left = room()
    for count, page in enumerate(community_pages(run, paged, held)):
        left -= weight(page)
        if left < 0 and count >= len(asked):
            break
        parts |= page
    return _page(title, parts)


def _fitted[T](build: Callable[[int], tuple[T, Parts]], most: int, room: float) -> tuple[T, Parts]:
    """What `build` makes of `most` items, or of fewer if its parts do not fit the room."""
    while True:
        built, parts = build(most)
        if weight(parts) <= room or most <= limits.FEWEST:
            return built, parts
        most = max(limits.FEWEST, int(most * 0.85 * room / weight(parts)))


def _paged(evidence: Evidence, listed: Listed, options: Options) -> list[int]:
    """The clusters that should have a full page: those asked for, and then the best communities."""
    found = evidence.communities
    fitting = found["cluster"][
        (found["size"] <= MOST_ARTICLES) & found["cluster"].isin(listed.get(GroupKind.COMMUNITY, []))
    ]
    best = fitting[: evidence.run.settings.report.pages if options.pages is None else options.pages]
    return list(dict.fromkeys([*options.clusters, *best.tolist()]))


def _page(title: str, parts: Parts) -> bytes:
    return template("report.html").render(title=title, parts=parts, **bundle()).encode()


@cache
def bundle() -> dict[str, str]:
    """The script and the styles that `npm run build` makes of app/. The page lets no other script run."""
    script, styles = ((files(__package__) / "bundle" / name).read_text("utf-8") for name in ("report.js", "report.css"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return {"script": script, "script_digest": digest, "styles": styles}
