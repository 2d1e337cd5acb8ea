"""Graphs as GraphML, for Gephi and Cytoscape."""

import re
import tempfile
from pathlib import Path
from typing import Any

import igraph
import pandas as pd

from commfind.results.graphs import Graph, positions

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_GEPHI_SCALE = 40
"""Gephi draws a node 10 units wide, and the layout puts neighbours about 1 apart."""


def graphml(graph: Graph, name: str) -> bytes:
    """A missing number is left out, missing text is empty, and characters that XML forbids are removed.

    Gephi shows a node's `label`, and Cytoscape its `name`.
    """
    x, y = (positions(graph) * _GEPHI_SCALE).round(2).T
    # Gephi would take `size` for the radius of the dot.
    nodes = graph.nodes.dropna(axis="columns", how="all").rename(columns={"size": "articles"})
    nodes = nodes.assign(name=nodes["label"], x=x, y=y)
    network = igraph.Graph(
        n=len(nodes),
        edges=graph.edges[:, :2].astype(int).tolist(),
        directed=graph.directed,
        graph_attrs={"name": name},
        vertex_attrs={column: _attribute(values) for column, values in nodes.items()},
        edge_attrs={"weight": graph.edges[:, 2].tolist()},
    )
    with tempfile.TemporaryDirectory() as folder:
        network.write_graphml(str(path := Path(folder, "graph.graphml")))
        return path.read_bytes()


def _attribute(values: pd.Series) -> list[Any]:
    if pd.api.types.is_numeric_dtype(values):
        return list(values.astype(float))
    return ["" if pd.isna(value) else _NOT_XML.sub("", str(value)) for value in values]
