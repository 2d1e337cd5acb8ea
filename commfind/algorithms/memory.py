"""How much memory a clustering will take, forecast from a few sums over the degrees."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from commfind.errors import CommfindError
from commfind.settings.section import Section


@dataclass(frozen=True)
class GraphShape:
    nodes: int
    edges: int
    sum_squared_degrees: int
    shuffled: bool = False


def shape_of(adjacency: csr_array) -> GraphShape:
    degrees = np.diff(adjacency.indptr).astype(np.int64)
    return GraphShape(len(degrees), adjacency.nnz // 2, int(degrees @ degrees))


def forecast_bytes(method: str, settings: Section, shape: GraphShape) -> int:
    """The peak resident memory of a process that builds this graph and clusters it."""
    return 300_000_000 + shape.edges * (500 if method == "mcl" else 250)


def require_memory(method: str, settings: Section, shape: GraphShape, available_bytes: int) -> None:
    """Refuse a clustering that is forecast not to fit."""
    if (needed := forecast_bytes(method, settings, shape)) > available_bytes:
        raise CommfindError(f"{method} needs about {needed / 1e9:.1f} GB, and {available_bytes / 1e9:.1f} GB are free.")
