"""What every page of the report may need to know about the run."""

from typing import Any

import numpy as np
import pyarrow.compute as pc

from commfind.outputs import wording
from commfind.outputs.report import limits
from commfind.outputs.report.packing import columns
from commfind.outputs.review.scales import SCORES
from commfind.results import communities, groups
from commfind.results.descriptions import labels
from commfind.results.reader import Run, as_pandas
from commfind.schema import tables
from commfind.schema.table import GroupKind

_NAMED_AREAS = 3
_ARXIV_NUMBER = r"^(9[1-9]|0[0-7])(0[1-9]|1[0-2])\d{3}$"
"""Until 2007, arXiv numbered the papers of each archive by year, month and a counter."""
_NEARLY_ALL = 0.95


def title_of(run: Run) -> str:
    """`report.title`, or else the first phrases of the largest areas or of the best communities."""
    if run.settings.report.title:
        return run.settings.report.title
    for kind in groups.kinds(run):
        seen = run.of_kind(kind)
        if kind == GroupKind.COMMUNITY:
            ranked = communities.ranking(run)
        else:
            ranked = groups.outline(seen).sort_values("size", ascending=False, kind="stable")
        labelled = ranked["cluster"][
            ranked["cluster"].isin(seen.rows(tables.LABELS, "cluster label").dropna()["cluster"])
        ]
        if phrases := list(dict.fromkeys(label.split("; ")[0] for label in labels(seen, labelled[:_NAMED_AREAS]))):
            text = ", ".join(phrases) + (" and more" if len(ranked) > len(phrases) else "")
            return text[0].upper() + text[1:] if text.split()[0].islower() else text
    return f"A corpus of {wording.counted(run.count(tables.ARTICLES), 'article')}"


def about(run: Run, title: str) -> dict[str, Any]:
    manifest, selection = run.manifest, run.settings.selection
    years = as_pandas(run.scan(tables.ARTICLES, "year", groups.IS_RECORD))["year"]
    by_year = years.value_counts().sort_index().rename("records").reset_index()
    coverage = (
        run.scan(tables.ORGANISATIONS, "role known").group_by("role").aggregate([("known", "max"), ("known", "count")])
    )
    return {
        "title": title,
        "version": manifest["commfind"],
        "finished": manifest["finished"][:10],
        "synthetic": wording.SYNTHETIC if manifest["synthetic"] else None,
        "records": len(years),
        "articles": run.count(tables.ARTICLES),
        "placed": run.count(tables.ARTICLE_TOPICS),
        "people": run.count(tables.AUTHORS),
        "years": columns(by_year, "year records"),
        "kinds": {kind: _kind(run.of_kind(kind)) for kind in GroupKind},
        "roles": {
            row["role"]: {"known": row["known_max"], "count": row["known_count"]}
            for row in coverage.sort_by("role").to_pylist()
        },
        "funnel": run.manifest["funnel"],
        "advice": wording.advice(run),
        "sizes": [selection.min_size, selection.max_size],
        "twoMethods": selection.secondary != "none",
        "fractionalRank": run.settings.authors.fractional_rank,
        "topPercent": run.settings.tiers.top_percent,
        "mapCommunities": limits.MAP_COMMUNITIES,
        "scoreNames": SCORES,
        "numberLink": _number_link(run),
    }


def _kind(run: Run) -> dict[str, Any]:
    """How many groups of this kind could be listed, and the spans of the numbers that exist, listed or not."""
    if run.kind not in groups.kinds(run):
        return {"count": 0, "spans": []}
    is_community = run.kind == GroupKind.COMMUNITY
    listable = communities.listed_clusters(run) if is_community else groups.outline(run)
    existing = run.scan(tables.CLUSTERS, "cluster", clustering=[run.clustering]) if is_community else listable
    numbers = np.sort(existing["cluster"].to_numpy())
    spans = np.split(numbers, np.flatnonzero(np.diff(numbers) > 1) + 1)
    return {"count": len(listable), "spans": [[int(span[0]), int(span[-1])] for span in spans if len(span)]}


def _number_link(run: Run) -> str | None:
    """Where an id that is a bare number leads, if the corpus shows what such numbers are."""
    if run.settings.report.link:
        return run.settings.report.link
    if any(name.startswith(("icite", "pubmed", "medline")) for name in run.manifest["reading"]):
        return "https://pubmed.ncbi.nlm.nih.gov/{id}/"
    ids = run.scan(tables.ARTICLES, "article_id", groups.IS_RECORD)["article_id"]
    if len(ids) and pc.mean(pc.match_substring_regex(ids, _ARXIV_NUMBER)).as_py() >= _NEARLY_ALL:
        return "https://arxiv.org/search/?searchtype=paper_id&query={id}"
    return None
