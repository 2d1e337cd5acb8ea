"""The data behind the report's list, its map and its author pages."""

from collections.abc import Collection, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from commfind.outputs.report.packing import columns
from commfind.outputs.review.scales import SCORES
from commfind.results.communities import LEADING_ARTICLES, leading_articles, tier1_authors
from commfind.results.neighbours import links_among, strongest
from commfind.results.reader import Run
from commfind.schema import tables

MAP_SIZE = 300
"""The most communities on the map at once."""
LEADERS = 3
"""Tier 1 authors named in a row of the list."""
_MAP_LINKS = 5
_SEARCHABLE = 150_000
"""Authors are indexed down to the rank at which the listed communities hold this many."""


def listing(run: Run, listed: pd.DataFrame, scores: pd.DataFrame | None) -> dict[str, Any]:
    """The listed communities with their leading articles, first Tier 1 authors, strongest links and review scores."""
    clusters = listed["cluster"]
    measures = "size first_year median_year last_year ienr conductance jaccard coherence stability star authors tier1"
    names = [name for name in f"rank cluster label stage keywords {measures}".split() if name in listed]
    links = links_among(run, clusters)
    # The opening map shows only the best communities, whose strongest links may all lead elsewhere.
    best = clusters[:MAP_SIZE].tolist()
    among_best = links[links["cluster"].isin(best) & links["other"].isin(best)]
    kept = pd.concat([strongest(links, _MAP_LINKS), strongest(among_best, _MAP_LINKS)])
    pairs = np.column_stack([np.sort(kept[["cluster", "other"]].to_numpy(), axis=1), kept["citations"]])
    return {
        "communities": columns(listed, " ".join(names)),
        "articles": columns(leading_articles(run, clusters, LEADING_ARTICLES), "cluster article_id title year doi"),
        "leaders": columns(tier1_authors(run, clusters, LEADERS), "cluster author_id author_name"),
        "links": np.unique(pairs, axis=0).T.tolist(),
        "scores": {"cluster": []} if scores is None else columns(scores, "cluster score keywords relevance"),
        "scoreNames": SCORES,
        "mapSize": MAP_SIZE,
    }


def search_depth(run: Run, clusters: Sequence[int]) -> int | None:
    """How many authors of each community the search finds, or None for all."""
    counts = run.rows(tables.CLUSTER_AUTHORS, "authors", cluster=clusters)["authors"].to_numpy(int)
    if counts.sum() <= _SEARCHABLE:
        return None
    deeper = len(counts) - np.cumsum(np.bincount(counts))
    return max(LEADERS, int(np.searchsorted(np.cumsum(deeper), _SEARCHABLE, side="right")))


def author_index(run: Run, clusters: Sequence[int], depth: int | None, named: Collection[str]) -> dict[str, Any]:
    """The `named` authors and the first `depth` of each cluster, each with their tier in every one of `clusters`."""
    leading = run.scan(tables.AUTHOR_TIERS, "author_id", pc.field("rank") <= (depth or 2**31 - 1), cluster=clusters)
    ids = pc.unique(pa.chunked_array([*leading["author_id"].chunks, pa.array(list(named), pa.string())]))
    authors = run.scan(tables.AUTHORS, author_id=ids)
    authors = authors.join(run.scan(tables.AUTHOR_PAGERANK, author_id=ids), "author_id").sort_by("author_id")
    tiers = run.scan(tables.AUTHOR_TIERS, "author_id cluster tier articles", cluster=clusters, author_id=ids)
    tiers = tiers.append_column("author", pc.index_in(tiers["author_id"], authors["author_id"].combine_chunks()))
    tiers = tiers.sort_by([("author", "ascending"), ("cluster", "ascending")])
    return {
        "authors": columns(authors, "author_id author_name articles citations coauthors clusters pagerank"),
        "counts": np.bincount(tiers["author"].to_numpy(), minlength=len(authors)).tolist(),
        "memberships": columns(tiers, "cluster tier articles"),
    }
