"""An order of the nodes in which neighbours lie close together, and so are mostly found in the cache."""

import numpy as np
from scipy.sparse import csr_array

from commfind.algorithms.compiled import kernel

RESOLUTION = 1 / 2000
SWEEPS = 3
SETTLED = 1e-3


def neighbourhoods(adjacency: csr_array) -> np.ndarray:
    """Rough groups of nodes to sort by. In a few sweeps, each node joins the group that it has most links with."""
    count = adjacency.shape[0]
    busiest_first = np.argsort(-np.diff(adjacency.indptr), kind="stable")
    labels, sizes, links = np.arange(count, dtype=np.int32), np.ones(count, np.int32), np.zeros(count, np.int32)
    for _ in range(SWEEPS):
        if _sweep(adjacency.indptr, adjacency.indices, busiest_first, labels, sizes, links) <= SETTLED * count:
            break
    return labels


@kernel
def _sweep(
    starts: np.ndarray,
    neighbours: np.ndarray,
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
        best, best_gain = home, links[home] - RESOLUTION * sizes[home]
        for neighbour in around:
            cluster = labels[neighbour]
            gain, links[cluster] = links[cluster] - RESOLUTION * sizes[cluster], 0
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
