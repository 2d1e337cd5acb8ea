"""Graphs as VOSviewer's JSON."""

import json
from html import escape
from typing import Any
from urllib.parse import quote

import numpy as np
import pandas as pd

from commfind.results.graphs import Graph, positions

VOSVIEWER_CLUSTERS = 1000
VOSVIEWER_MIN_ITEMS = 3
_TITLES = {"ienr": "IENR", "tier1": "Tier 1 authors", "pagerank": "PageRank"}


def vosviewer_json(graph: Graph) -> bytes:
    """The graph as a VOSviewer map. Its links have no direction or loops.

    A node's cluster has the run's own number where there is one. Groups beyond VOSviewer's last number share that one.
    """
    nodes = graph.nodes.dropna(axis="columns", how="all")
    numbers = pd.factorize(pd.Series(graph.groups))[0] + 1 if graph.group_numbers is None else graph.group_numbers
    numbers = np.minimum(numbers, VOSVIEWER_CLUSTERS).tolist()
    scores = [name for name in nodes.select_dtypes("number") if name not in ("key", "cluster", *graph.weights)]
    items = []
    for place, (node, (x, y)) in enumerate(zip(_records(nodes), positions(graph).tolist(), strict=True)):
        item = {
            "id": place + 1,
            "label": node["label"],
            "x": x,
            "y": y,
            "cluster": numbers[place],
            "weights": {_title(name): node.get(name, 0) for name in graph.weights},
            "scores": {_title(name): node.get(name) for name in scores},
        }
        if description := _description(node):
            item["description"] = description
        items.append(item | ({"url": f"https://doi.org/{quote(node['doi'])}"} if "doi" in node else {}))

    between = graph.edges[graph.edges[:, 0] != graph.edges[:, 1]]
    pairs, pair_of = np.unique(np.sort(between[:, :2].astype(int), axis=1) + 1, axis=0, return_inverse=True)
    strengths = np.bincount(pair_of, weights=between[:, 2]).astype(graph.edges.dtype)
    links = [
        {"source_id": source, "target_id": target, "strength": strength}
        for (source, target), strength in zip(pairs.tolist(), strengths.tolist(), strict=True)
    ]
    names: dict[int, str] = {}
    for number, name in zip(numbers, graph.groups, strict=True):
        names[number] = name if names.get(number, name) == name else "Other groups"
    clusters = [{"cluster": number, "label": name} for number, name in sorted(names.items())]
    return json.dumps({"network": {"items": items, "links": links, "clusters": clusters}}).encode()


def _description(node: dict[str, Any]) -> str:
    """The node's topic and area. VOSviewer reads a description as HTML."""
    places = (
        f"{kind.title()} {node[kind]}: {node.get(f'{kind}_label', node['label'])}"
        for kind in ("topic", "area")
        if kind in node
    )
    return "<br>".join(map(escape, places))


def _records(nodes: pd.DataFrame) -> list[dict[str, Any]]:
    return [{name: value for name, value in node.items() if pd.notna(value)} for node in nodes.to_dict("records")]


def _title(name: str) -> str:
    return _TITLES.get(name, name.replace("_", " ").capitalize())
