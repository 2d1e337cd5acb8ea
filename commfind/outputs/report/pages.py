"""The networks on a community's page. The limits keep each one legible, and the page says where one applies."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commfind.outputs.report import limits
from commfind.outputs.report.catalogue import Catalogue
from commfind.outputs.report.packing import Parts, columns, pack
from commfind.results.networks import Neighbour, Networks, cluster_networks
from commfind.results.reader import Run

type Places = dict[str, int]


def community_pages(run: Run, clusters: Sequence[int], held: Catalogue) -> Iterator[Parts]:
    """The part for each cluster in turn, so that the caller can stop when the report is full."""
    articles, people = (
        {key: place for place, key in enumerate(ids.to_pylist())} for ids in (held.article_ids, held.author_ids)
    )
    for networks in cluster_networks(run, clusters, limits.NEIGHBOUR_ARTICLES) if clusters else ():
        yield {f"page-{networks.cluster}": pack(_page(networks, articles, people))}


def _page(networks: Networks, articles: Places, people: Places) -> dict[str, Any]:
    cited = networks.author_citations[networks.author_citations[:, 0] != networks.author_citations[:, 1]]
    own, authors = len(networks.articles), len(networks.authors)
    standing = "tier articles citations coauthor_group"
    return {
        "articles": _article_nodes(networks.articles[: limits.PAGE_ARTICLES], articles),
        "authors": _nodes(networks.authors[: limits.PAGE_AUTHORS], people, "author_id author_name", standing),
        "citations": _view(networks.citations, own, limits.PAGE_ARTICLES, len(networks.citations)),
        "authorCitations": _view(cited, authors, limits.CITING_AUTHORS, limits.AUTHOR_CITATIONS),
        "coauthorships": _view(networks.coauthorships, authors, limits.PAGE_AUTHORS, limits.COAUTHORSHIPS),
        "neighbour": _neighbour(networks.neighbour, own, articles) if networks.neighbour else None,
    }


def _article_nodes(table: pa.Table, held: Places) -> dict[str, Any]:
    return _nodes(table, held, "article_id title year doi", "tier citations")


def _nodes(table: pa.Table, held: Places, identity: str, standing: str) -> dict[str, Any]:
    """A node in the catalogue gives its `place` there. Any other gives its `identity`, which starts with its id."""
    place = pa.array([held.get(key) for key in table[identity.split()[0]].to_pylist()], pa.int32())
    unheld = pa.table({name: pc.if_else(place.is_valid(), None, table[name]) for name in identity.split()})
    return columns(unheld.append_column("place", place), f"place {identity}") | columns(table, standing)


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


def _neighbour(neighbour: Neighbour, own: int, held: Places) -> dict[str, Any]:
    """The neighbour's closest articles, numbered after those that are shown of the community's `own`."""
    ends, hidden = neighbour.citations[:, :2], max(own - limits.PAGE_ARTICLES, 0)
    ends = ends[((ends < limits.PAGE_ARTICLES) | (ends >= own)).all(axis=1)]
    return {
        "size": neighbour.size,
        "citations": neighbour.crossing,
        "articles": _article_nodes(neighbour.articles, held),
        "edges": np.where(ends >= own, ends - hidden, ends).T.tolist(),
    }
