"""Graphs in the formats of the field's tools."""

import json
import re
from typing import Any
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np
import pandas as pd

from commfind.outputs.graphs import Graph, positions

VOSVIEWER_CLUSTERS = 1000
VOSVIEWER_MIN_ITEMS = 3
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_TITLES = {"ienr": "IENR", "tier1": "Tier 1 authors", "pagerank": "PageRank"}
_GEPHI_SCALE = 40
"""Gephi draws a node 10 units wide, and the layout puts neighbours about 1 apart."""


def vosviewer_json(graph: Graph) -> bytes:
    """VOSviewer's links have no direction or loops. Groups beyond its last cluster number share that one."""
    nodes = graph.nodes.dropna(axis="columns", how="all")
    numbers, groups = pd.factorize(pd.Series(graph.groups))
    scores = [name for name in nodes.select_dtypes("number") if name not in ("key", "cluster", *graph.weights)]
    items = []
    for place, (node, (x, y)) in enumerate(zip(_records(nodes), positions(graph).tolist(), strict=True)):
        item = {
            "id": place + 1,
            "label": node["label"],
            "x": x,
            "y": y,
            "cluster": min(int(numbers[place]) + 1, VOSVIEWER_CLUSTERS),
            "weights": {_title(name): node.get(name, 0) for name in graph.weights},
            "scores": {_title(name): node.get(name) for name in scores},
        }
        items.append(item | ({"url": f"https://doi.org/{quote(node['doi'])}"} if "doi" in node else {}))

    between = graph.edges[graph.edges[:, 0] != graph.edges[:, 1]]
    pairs, pair_of = np.unique(np.sort(between[:, :2], axis=1) + 1, axis=0, return_inverse=True)
    strengths = np.bincount(pair_of, weights=between[:, 2]).astype(int)
    links = [
        {"source_id": source, "target_id": target, "strength": strength}
        for (source, target), strength in zip(pairs.tolist(), strengths.tolist(), strict=True)
    ]
    names = [*groups] if len(groups) <= VOSVIEWER_CLUSTERS else [*groups[: VOSVIEWER_CLUSTERS - 1], "Other groups"]
    clusters = [{"cluster": number, "label": name} for number, name in enumerate(names, start=1)]
    return json.dumps({"network": {"items": items, "links": links, "clusters": clusters}}).encode()


def graphml(graph: Graph) -> bytes:
    """For Gephi and Cytoscape. A missing value is left out, and so are characters that XML forbids."""
    x, y = (positions(graph) * _GEPHI_SCALE).round(2).T
    # Gephi would take `size` for the radius of the dot.
    nodes = graph.nodes.dropna(axis="columns", how="all").rename(columns={"size": "articles"}).assign(x=x, y=y)
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    for name, values in nodes.items():
        kind = {"i": "int", "f": "double"}.get(values.dtype.kind, "string")
        SubElement(root, "key", {"id": name, "for": "node", "attr.name": name, "attr.type": kind})
    SubElement(root, "key", {"id": "weight", "for": "edge", "attr.name": "weight", "attr.type": "double"})
    body = SubElement(root, "graph", edgedefault="directed" if graph.directed else "undirected")
    for place, node in enumerate(_records(nodes)):
        element = SubElement(body, "node", id=f"n{place}")
        for name, value in node.items():
            SubElement(element, "data", key=name).text = _NOT_XML.sub("", str(value))
    for source, target, weight in graph.edges.tolist():
        edge = SubElement(body, "edge", source=f"n{source}", target=f"n{target}")
        SubElement(edge, "data", key="weight").text = str(weight)
    indent(root)
    return tostring(root, encoding="utf-8", xml_declaration=True)


def _records(nodes: pd.DataFrame) -> list[dict[str, Any]]:
    return [{name: value for name, value in node.items() if pd.notna(value)} for node in nodes.to_dict("records")]


def _title(name: str) -> str:
    return _TITLES.get(name, name.replace("_", " ").capitalize())
