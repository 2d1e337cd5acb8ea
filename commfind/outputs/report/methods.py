"""The page on methods: paragraphs for a manuscript, the works to cite, and every setting."""

from typing import Any

import pandas as pd
import pyarrow.compute as pc

from commfind.outputs import wording
from commfind.outputs.paper.evidence import Evidence
from commfind.outputs.report import provenance
from commfind.outputs.report.grids import grid
from commfind.outputs.report.templating import template
from commfind.results.groups import IS_RECORD, kinds
from commfind.results.reader import Run
from commfind.schema import tables

_WORKS = {
    "Chandrasekharan et al.": (
        "Chandrasekharan, S., Zaka, M., Gallo, S., Zhao, W., Korobskiy, D., Warnow, T., & Chacko, G. (2021). Finding "
        "scientific communities in citation graphs: Articles and authors. Quantitative Science Studies, 2(1), 184–203.",
        "10.1162/qss_a_00095",
    ),
    "van Dongen": (
        "van Dongen, S. (2008). Graph clustering via a discrete uncoupling process. SIAM Journal on Matrix Analysis "
        "and Applications, 30(1), 121–141.",
        "10.1137/040608635",
    ),
    "Traag et al.": (
        "Traag, V. A., Waltman, L., & van Eck, N. J. (2019). From Louvain to Leiden: Guaranteeing well-connected "
        "communities. Scientific Reports, 9, 5233.",
        "10.1038/s41598-019-41695-z",
    ),
    "Dhillon et al.": (
        "Dhillon, I. S., Guan, Y., & Kulis, B. (2007). Weighted graph cuts without eigenvectors: A multilevel "
        "approach. IEEE Transactions on Pattern Analysis and Machine Intelligence, 29(11), 1944–1957.",
        "10.1109/TPAMI.2007.1115",
    ),
    "Boyack et al.": (
        "Boyack, K. W., et al. (2011). Clustering more than two million biomedical publications: Comparing the "
        "accuracies of nine text-based similarity approaches. PLoS ONE, 6(3), e18029.",
        "10.1371/journal.pone.0018029",
    ),
}
"""By the words with which the paragraphs cite them."""


def methods(evidence: Evidence) -> dict[str, Any]:
    run, found = evidence.run, paragraphs(evidence)
    settings = pd.DataFrame([*provenance.settings(run), *run.manifest["libraries"].items()], columns=["name", "value"])
    cited = [work for authors, work in _WORKS.items() if any(authors in paragraph for paragraph in found)]
    return {
        "paragraphs": found,
        "works": [{"text": text, "doi": doi} for text, doi in cited],
        "settings": grid(settings),
    }


def paragraphs(evidence: Evidence) -> list[str]:
    run, clustered = evidence.run, evidence.clusters.values()
    years = run.scan(tables.ARTICLES, "year", IS_RECORD)["year"]
    span = pc.min_max(years).as_py()
    topics = run.scan(tables.TOPICS, "area")
    text = template("methods.txt").render(
        manifest=run.manifest,
        settings=run.settings.model_dump(mode="json"),
        records=len(years),
        years=span["min"] and wording.years(span["min"], span["max"]),
        source=provenance.source(run),
        match_rate=wording.match_rate(run),
        left_out={what: count for what, count in run.manifest["dropped"].items() if count},
        placed=run.count(tables.ARTICLE_TOPICS),
        topics=len(topics),
        areas=len(topics["area"].unique()),
        growth=_growth_periods(run),
        funnel=wording.funnel(run),
        slice_yield=wording.slice_yield(run),
        has_coherence=any(found["coherence"].notna().any() for found in clustered),
        largest_cluster=max((found["size"].max() for found in clustered), default=0),
    )
    return [joined for paragraph in text.split("\n\n") if (joined := " ".join(paragraph.split()))]


def _growth_periods(run: Run) -> dict[str, int] | None:
    """All groups share the two periods that their growth compares."""
    for kind in kinds(run):
        if found := run.of_kind(kind).scan(tables.PROFILES, "recent_from earlier_from").drop_null()[:1].to_pylist():
            return dict(found[0])
    return None
