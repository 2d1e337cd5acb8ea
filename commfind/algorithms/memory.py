"""How much memory a clustering will take, forecast from a few sums over the degrees.

The constants are fitted to measured peaks and lean high; `python -m benchmarks` prints each forecast beside its peak.
"""

import math
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from commfind.algorithms.graph import is_weighted
from commfind.errors import CommfindError
from commfind.settings.methods import LeidenSettings, MclSettings
from commfind.settings.section import Section

HUB_DEGREE = 1000
"""Flow through a node of a higher degree is spread too thin to be stored, so degrees are capped here."""
LARGE_EXPANSION = 200_000_000
"""From this sum of squared degrees on, MCL does not store the tails of its first iterate."""

PROCESS_BYTES = 450_000_000
"""The interpreter and its libraries, with those that a Spark worker adds."""
BYTES_PER_NODE = 130
BYTES_PER_EDGE = {"mcl": 110, "native": 110, "igraph": 210, "leidenalg": 550}
USUAL_BYTES_PER_EDGE = 130
BYTES_PER_WEIGHT = 60
BYTES_PER_ENTRY = 8


@dataclass(frozen=True)
class GraphShape:
    nodes: int
    edges: int
    sum_squared_degrees: int
    """With each degree capped at HUB_DEGREE."""
    shuffled: bool = False
    leaves: int = 0
    """Nodes of degree 1. Left at 0, the forecast for a graph built around seeds is about a third higher."""
    weighted: bool = False


def shape_of(adjacency: csr_array) -> GraphShape:
    degrees = np.minimum(np.diff(adjacency.indptr), HUB_DEGREE).astype(np.int64)
    shape = GraphShape(len(degrees), adjacency.nnz // 2, int(degrees @ degrees))
    # Leaves save memory by being twins, which they are not if their weights differ.
    return replace(shape, weighted=True) if is_weighted(adjacency) else replace(shape, leaves=int((degrees == 1).sum()))


def forecast_bytes(method: str, settings: Section, shape: GraphShape) -> int:
    """The peak resident memory of a process that builds this graph and clusters it.

    For the automatic inflation this covers the first one tried; each further one is forecast when its turn comes.
    """
    engine = settings.engine if isinstance(settings, LeidenSettings) else method
    graph = BYTES_PER_NODE * shape.nodes + BYTES_PER_EDGE.get(engine, USUAL_BYTES_PER_EDGE) * shape.edges
    graph += BYTES_PER_WEIGHT * shape.edges * shape.weighted
    flow = _flow_entries(settings, shape) if isinstance(settings, MclSettings) else 0
    return PROCESS_BYTES + graph + round(BYTES_PER_ENTRY * flow)


def require_memory(method: str, settings: Section, shape: GraphShape, available_bytes: int) -> int:
    """The forecast. A clustering that would not fit is refused, with a setting under which it would."""
    if (needed := forecast_bytes(method, settings, shape)) <= available_bytes:
        return needed
    what, fix = method, "Use more memory, or a smaller graph"
    for key, value, trial in _lighter(settings):
        if forecast_bytes(method, trial, shape) <= available_bytes:
            fix = f"Use more memory, or set {method}.{key} to {value}"
            break
    if isinstance(settings, MclSettings):
        what += f" at inflation {_first_inflation(settings):g}"
    raise CommfindError(
        f"{what} needs about {needed / 1e9:.1f} GB for this {'shuffled ' * shape.shuffled}graph of "
        f"{shape.edges:,} edges, and {max(available_bytes, 0) / 1e9:.1f} GB are available. {fix}."
    )


def _lighter(settings: Section) -> list[tuple[str, object, Section]]:
    """Changes that save memory, mildest first, each with the settings that result."""
    changes: list[tuple[str, object]] = []
    if isinstance(settings, MclSettings):
        changes = [("skip", MclSettings().skip), *(("inflation", value) for value in (1.4, 1.5, 1.7, 2.0, 2.5, 3.0))]
    elif isinstance(settings, LeidenSettings):
        changes = [("engine", "native")]
    return [(key, value, settings.model_copy(update={key: value})) for key, value in changes]


def _first_inflation(settings: MclSettings) -> float:
    return settings.auto_inflations[0] if settings.inflation == "auto" else settings.inflation


def _flow_entries(settings: MclSettings, shape: GraphShape) -> float:
    """The entries of MCL's two largest consecutive iterates."""
    reach = (shape.sum_squared_degrees + 4 * shape.edges) / max(shape.nodes, 1) + 1
    longest = min(settings.recover, shape.nodes)
    # How far the flow spreads before inflation reins it in, where 1 stands for the defaults at inflation 2.
    spread = (_first_inflation(settings) - 1) ** -3 * (1.5 if shape.shuffled else 1)
    spread *= min(4, math.sqrt(MclSettings().skip / settings.skip)) if settings.skip else 4
    first = (shape.nodes - shape.leaves / 2) * reach * longest / (reach + longest)
    if settings.skip and shape.sum_squared_degrees > LARGE_EXPANSION:
        first *= min(1, 0.3 * spread)
    later = (shape.nodes - shape.leaves * (0.5 if shape.shuffled else 0.95)) * min(
        longest, 5 * math.sqrt(reach) * spread
    )
    return later + max(first, later)
