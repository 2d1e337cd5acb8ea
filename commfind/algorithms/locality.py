"""A node order in which neighbours lie close together, so that a large graph is walked mostly within the cache."""

import numpy as np
from scipy.sparse import csr_array

from commfind.algorithms.compiled import kernel

GROUP_SIZE = 2000
SWEEPS = 3


def neighbourhoods(adjacency: csr_array) -> np.ndarray:
    """Each node's group after a few sweeps of label propagation. Sort by it; it is too rough to serve as a result."""
    nodes = adjacency.shape[0]
    groups, sizes, links = np.arange(nodes, dtype=np.int32), np.ones(nodes, np.int32), np.zeros(nodes, np.int32)
    # Well-linked nodes go first and stay put, so that the others gather round them.
    order = np.argsort(-np.diff(adjacency.indptr), kind="stable")
    for _ in range(SWEEPS):
        _sweep(adjacency.indptr, adjacency.indices, order, groups, sizes, links)
    return groups


@kernel
def _sweep(
    starts: np.ndarray,
    neighbours: np.ndarray,
    order: np.ndarray,
    groups: np.ndarray,
    sizes: np.ndarray,
    links: np.ndarray,
) -> None:
    for node in order:
        around = neighbours[starts[node] : starts[node + 1]]
        for neighbour in around:
            links[groups[neighbour]] += 1
        best = groups[node]
        sizes[best] -= 1
        best_gain = links[best] * GROUP_SIZE - sizes[best]
        for neighbour in around:
            group = groups[neighbour]
            gain, links[group] = links[group] * GROUP_SIZE - sizes[group], 0
            if gain > best_gain:
                best, best_gain = group, gain
        groups[node] = best
        sizes[best] += 1
