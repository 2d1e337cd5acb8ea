"""Local moving under the Constant Potts Model: each node in turn goes to the cluster where it gains most."""

import numpy as np
from scipy.sparse import csr_array

from commfind.algorithms.compiled import kernel

NEIGHBOURHOOD_RESOLUTION = 1 / 2000
NEIGHBOURHOOD_SWEEPS = 3
SETTLED = 1e-3


def neighbourhoods(adjacency: csr_array) -> np.ndarray:
    """Rough groups of nodes. Sorted by group, neighbours lie close together and are mostly found in the cache."""
    busiest_first = np.argsort(-np.diff(adjacency.indptr), kind="stable")
    return move_nodes(
        adjacency, np.arange(len(busiest_first)), NEIGHBOURHOOD_RESOLUTION, busiest_first, NEIGHBOURHOOD_SWEEPS
    )


def move_nodes(
    adjacency: csr_array, labels: np.ndarray, resolution: float, order: np.ndarray, sweeps: int
) -> np.ndarray:
    """The labels after at most `sweeps` sweeps. Labels are below the number of nodes, before and after."""
    labels, links = labels.astype(np.int32), np.zeros(len(labels), np.int32)
    sizes = np.bincount(labels, minlength=len(labels)).astype(np.int32)
    for _ in range(sweeps):
        if _sweep(adjacency.indptr, adjacency.indices, resolution, order, labels, sizes, links) <= SETTLED * len(
            labels
        ):
            break
    return labels


@kernel
def _sweep(
    starts: np.ndarray,
    neighbours: np.ndarray,
    resolution: float,
    order: np.ndarray,
    labels: np.ndarray,
    sizes: np.ndarray,
    links: np.ndarray,
) -> int:
    """Returns the number of moves. `links` is all zero between nodes."""
    moves, empty = 0, 0
    for node in order:
        home, around = labels[node], neighbours[starts[node] : starts[node + 1]]
        for neighbour in around:
            links[labels[neighbour]] += 1
        sizes[home] -= 1
        best, best_gain = home, links[home] - resolution * sizes[home]
        for neighbour in around:
            cluster = labels[neighbour]
            gain, links[cluster] = links[cluster] - resolution * sizes[cluster], 0
            if gain > best_gain:
                best, best_gain = cluster, gain
        if best_gain < 0:
            while sizes[empty]:
                empty = (empty + 1) % len(sizes)
            best = empty
        labels[node] = best
        sizes[best] += 1
        moves += best != home
    return moves
