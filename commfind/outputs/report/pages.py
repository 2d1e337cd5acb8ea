"""The data behind a community's page. The limits keep each view legible, and the page says where one applies."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from commfind.outputs.report.packing import columns, pack
from commfind.results.communities import labels
from commfind.results.neighbours import neighbours
from commfind.results.networks import Neighbour, Networks, cluster_networks
from commfind.results.reader import Run
from commfind.schema import tables

_ARTICLES = 400
_NEIGHBOUR_ARTICLES = 150
_AUTHORS = 400
_CITING_AUTHORS = 100
_AUTHOR_CITATIONS = 500
_COAUTHORSHIPS = 2500
_LINKED = 8


@dataclass(frozen=True)
class Page:
    cluster: int
    packed: str
    author_ids: list[str]
    """The authors that it names."""


def community_pages(run: Run, clusters: Sequence[int]) -> Iterator[Page]:
    """A page for each cluster in turn, so that the caller can stop when the report is full."""
    linked = neighbours(run, clusters, _LINKED)
    others = linked["other"].unique().tolist()
    label_of = dict(zip(others, labels(run, others), strict=True))
    closest: dict[int, list[dict[str, Any]]] = {cluster: [] for cluster in clusters}
    for cluster, other, citations in linked.to_numpy().tolist():
        closest[cluster].append({"cluster": other, "label": label_of[other], "citations": citations})
    teams = {row["cluster"]: row for row in run.scan(tables.CLUSTER_AUTHORS, cluster=clusters).to_pylist()}
    for networks in cluster_networks(run, clusters, _NEIGHBOUR_ARTICLES):
        page: dict[str, Any] = _page(networks) | {
            "team": teams.get(networks.cluster),
            "linked": closest[networks.cluster],
        }
        yield Page(networks.cluster, pack(page), page["authors"]["author_id"])


def _page(networks: Networks) -> dict[str, Any]:
    years = networks.articles["year"].drop_null().to_numpy()
    cited = networks.author_citations[networks.author_citations[:, 0] != networks.author_citations[:, 1]]
    bylines = networks.bylines[(networks.bylines < (_ARTICLES, _AUTHORS)).all(axis=1)]
    author_facts = (
        "author_id author_name tier articles citations citations_from_others last_year coauthor_group pagerank"
    )
    teams = np.bincount(networks.bylines[:, 0], minlength=len(networks.articles))
    articles = networks.articles.append_column("team", [teams])
    return {
        "articles": columns(articles[:_ARTICLES], "article_id title year doi tier citations cited_by pagerank team"),
        "authors": columns(networks.authors[:_AUTHORS], author_facts),
        "bylines": bylines.T.tolist(),
        "years": np.array(np.unique(years, return_counts=True)).tolist(),
        "citations": _view(networks.citations, len(networks.articles), _ARTICLES, len(networks.citations)),
        "authorCitations": _view(cited, len(networks.authors), _CITING_AUTHORS, _AUTHOR_CITATIONS),
        "coauthorships": _view(networks.coauthorships, len(networks.authors), _AUTHORS, _COAUTHORSHIPS),
        "neighbour": _neighbour(networks.neighbour, len(networks.articles)) if networks.neighbour else None,
    }


def _view(edges: np.ndarray, nodes: int, most_nodes: int, most_edges: int) -> dict[str, Any]:
    """The edges among the first nodes. Of too many, each node keeps its heaviest, so that none looks cut off."""
    kept = edges[(edges[:, :2] < most_nodes).all(axis=1)]
    if len(kept) > most_edges:
        kept = kept[np.argsort(-kept[:, 2], kind="stable")]
        place = np.minimum(_occurrence(kept[:, 0]), _occurrence(kept[:, 1]))
        kept = kept[np.argsort(place, kind="stable")[:most_edges]]
        kept = kept[np.lexsort((kept[:, 1], kept[:, 0]))]
    return {"nodes": min(nodes, most_nodes), "allNodes": nodes, "edges": kept.T.tolist(), "allEdges": len(edges)}


def _occurrence(values: np.ndarray) -> np.ndarray:
    """How often each value has occurred before."""
    order = np.argsort(values, kind="stable")
    before = np.empty_like(order)
    before[order] = np.arange(len(values)) - np.searchsorted(values[order], values[order])
    return before


def _neighbour(neighbour: Neighbour, own: int) -> dict[str, Any]:
    """The neighbour's closest articles, numbered after those that are shown of the community's `own`."""
    ends, hidden = neighbour.citations[:, :2], max(own - _ARTICLES, 0)
    ends = ends[((ends < _ARTICLES) | (ends >= own)).all(axis=1)]
    return {
        "size": neighbour.size,
        "citations": neighbour.crossing,
        "articles": columns(neighbour.articles, "article_id title year citations"),
        "edges": np.where(ends >= own, ends - hidden, ends).T.tolist(),
    }
