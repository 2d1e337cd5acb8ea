"""The whole field as a graph: the map of topics and the map of articles, both laid out as the run stored them."""

import numpy as np
import pandas as pd

from commfind.algorithms.group_links import strongest
from commfind.results.descriptions import labels_of
from commfind.results.graphs import Graph
from commfind.results.groups import group_table, require
from commfind.results.neighbours import relatedness
from commfind.results.reader import Run
from commfind.schema import tables
from commfind.schema.table import GroupKind

TOPIC_LINKS = 20
"""The map of topics has so many of each topic's strongest links."""
_TOPIC_COLUMNS = (
    "cluster label area area_label size growth growth_ratio first_year median_year last_year coherence authors keywords"
)


def topic_map(run: Run, colour: GroupKind) -> Graph:
    """The topics, linked by their relatedness and coloured by area or by topic."""
    require(run := run.of_kind(GroupKind.TOPIC))
    nodes = group_table(run)[_TOPIC_COLUMNS.split()].rename(columns={"cluster": "topic"})
    nodes = nodes.merge(run.rows(tables.TOPICS, "topic x y"), on="topic", how="inner")
    links, place = strongest(relatedness(run), TOPIC_LINKS), pd.Index(nodes["topic"].tolist())
    ends = np.sort(np.column_stack([place.get_indexer(links[end]) for end in ("cluster", "other")]), axis=1)
    edges = np.unique(np.column_stack([ends, links["weight"].round(4)]), axis=0)
    return _coloured(run, nodes.assign(key=nodes["topic"]), edges, colour, weights=("size",))


def article_map(run: Run, colour: GroupKind, limit: int) -> Graph:
    """The records with a topic, and their citations. Past `limit`, every topic keeps the same share, its best."""
    require(run := run.of_kind(GroupKind.TOPIC))
    ranked = run.rows(tables.ARTICLE_TIERS, "article_id cluster rank")
    ranked["place"] = (ranked["rank"] - 1) / ranked.groupby("cluster")["rank"].transform("max")
    nodes = ranked.sort_values(["place", "cluster"]).head(limit).sort_values(["cluster", "rank"])[["article_id"]]
    ids = nodes["article_id"]
    for table, columns in (
        (tables.ARTICLES, "article_id title year doi cited_by times_cited"),
        (tables.ARTICLE_TOPICS, "article_id topic area"),
        (tables.ARTICLE_POSITIONS, "article_id x y"),
    ):
        nodes = nodes.merge(run.rows(table, columns, article_id=ids), on="article_id", how="left")
    for kind in (GroupKind.TOPIC, GroupKind.AREA):
        nodes[f"{kind}_label"] = labels_of(run.of_kind(kind), nodes[str(kind)])
    nodes["title"] = nodes["title"].fillna(nodes["article_id"])

    citations, place = run.rows(tables.CITATIONS, "citing cited", citing=ids, cited=ids), pd.Index(ids)
    citing, cited = (place.get_indexer(citations[end]) for end in ("citing", "cited"))
    edges = np.column_stack([citing, cited, np.ones(len(citing), np.int64)])[np.lexsort([cited, citing])]
    nodes = nodes.rename(columns={"article_id": "key", "title": "label"})
    weights = ("cited_by", "times_cited") if nodes["times_cited"].notna().any() else ("cited_by",)
    return _coloured(run, nodes, edges, colour, weights, directed=True, left_out=len(ranked) - len(nodes))


def _coloured(
    run: Run,
    nodes: pd.DataFrame,
    edges: np.ndarray,
    colour: GroupKind,
    weights: tuple[str, ...],
    directed: bool = False,
    left_out: int = 0,
) -> Graph:
    numbers = nodes[str(colour)]
    return Graph(
        nodes=nodes.drop(columns=["x", "y"]),
        edges=edges,
        directed=directed,
        groups=(numbers.astype("str") + ": " + labels_of(run.of_kind(colour), numbers)).tolist(),
        weights=weights,
        left_out=left_out,
        group_numbers=numbers.tolist(),
        # The stored map lies between -1 and 1. At this scale, neighbouring nodes are about 1 apart.
        layout=nodes[["x", "y"]].to_numpy(float) * np.sqrt(len(nodes)),
    )
