"""A run's networks as plain graphs, ready for any file format."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import igraph
import numpy as np
import pandas as pd
import pyarrow as pa

from commfind.errors import CommfindError
from commfind.results.communities import STAGES, describe, ranking
from commfind.results.descriptions import NOUNS, ORGANISATION_COLUMNS
from commfind.results.groups import require
from commfind.results.neighbours import links_among
from commfind.results.networks import cluster_networks
from commfind.results.reader import Run, as_pandas

NEIGHBOUR_ARTICLES = 10_000
_NOT_ON_THE_MAP = [
    "convergent", "selected", "star", "neighbour", "neighbour_citations", "recent_share", "earlier_share",
    "recent_from", "earlier_from", "growth_p", "label_share", "topic_share", *ORGANISATION_COLUMNS,
]  # fmt: skip


@dataclass(frozen=True)
class Graph:
    nodes: pd.DataFrame
    """`key` (the run's id for it), `label` and any attributes."""
    edges: np.ndarray
    """Rows of (source, target, weight). The two ends are positions in `nodes`."""
    directed: bool
    groups: Sequence[str]
    """For each node, the name of the group whose colour it takes."""
    weights: tuple[str, ...]
    """The attributes that can size a node."""
    left_out: int = 0
    """How many nodes a limit has cut."""
    group_numbers: Sequence[int] | None = None
    """For each node, the run's own number for its group, where it has one."""
    layout: np.ndarray | None = None
    """An (x, y) for each node, where the run has stored them."""


def community_map(run: Run, stage: str) -> Graph:
    """The communities that reach `stage`, and the citations between them."""
    require(run)
    ranked = ranking(run)
    ranked = ranked[ranked["stage"].isin(STAGES[: STAGES.index(stage) + 1])]
    if ranked.empty:
        raise CommfindError(f"No community is {stage}, so the map is empty. Choose another --stage, or a --cluster.")
    nodes = describe(run, ranked).drop(columns=_NOT_ON_THE_MAP)
    links, place = links_among(run, nodes["cluster"]), pd.Index(nodes["cluster"].tolist())
    edges = np.column_stack(
        [place.get_indexer(links["cluster"]), place.get_indexer(links["other"]), links["citations"]]
    )
    return Graph(nodes.rename(columns={"cluster": "key"}), edges, True, nodes["stage"].tolist(), ("size",))


def group_graphs(run: Run, cluster: int) -> dict[str, Graph]:
    """Those of the four views that a group has: `citations`, `neighbour`, `authors` and `coauthors`."""
    found = next(cluster_networks(run, [cluster], NEIGHBOUR_ARTICLES))
    articles, article_weights = _articles(found.articles), ("citations", "cited_by")
    graphs = {"citations": Graph(articles, found.citations, True, _tiers(articles), article_weights)}
    if found.neighbour:
        both = _articles(pa.concat_tables([found.articles, found.neighbour.articles]))
        sides = [f"{NOUNS[run.kind].title()} {number}" for number in both["cluster"]]
        edges = np.vstack([found.citations, found.neighbour.citations])
        left_out = found.neighbour.size - len(found.neighbour.articles)
        graphs["neighbour"] = Graph(both, edges, True, sides, article_weights, left_out)
    if len(found.authors):
        authors = as_pandas(found.authors).rename(columns={"author_id": "key", "author_name": "label"})
        weights = ("citations", "citations_from_others", "articles")
        teams = [f"Group {number}" for number in authors["coauthor_group"]]
        graphs["authors"] = Graph(authors, found.author_citations, True, _tiers(authors), weights)
        graphs["coauthors"] = Graph(authors, found.coauthorships, False, teams, weights[::-1])
    return graphs


def positions(graph: Graph) -> np.ndarray:
    """An (x, y) for each node: the stored one, or else by Fruchterman and Reingold's method, the same every time."""
    if graph.layout is not None:
        return graph.layout.round(4)
    weights = np.log1p(graph.edges[:, 2])
    igraph.set_random_number_generator(random.Random(0))
    try:
        network = igraph.Graph(len(graph.nodes), graph.edges[:, :2].tolist())
        layout = network.layout_fruchterman_reingold(weights=weights.tolist() or None, niter=300)
    finally:
        igraph.set_random_number_generator(random)
    return np.array(layout.coords).round(4)


def _articles(articles: pa.Table) -> pd.DataFrame:
    found = as_pandas(articles).rename(columns={"article_id": "key", "title": "label"})
    return found.assign(label=found["label"].where(found["label"].notna(), found["key"]))


def _tiers(nodes: pd.DataFrame) -> list[str]:
    return ["No tier" if pd.isna(tier) else f"Tier {tier}" for tier in nodes["tier"]]
