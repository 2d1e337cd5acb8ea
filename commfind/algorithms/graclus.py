"""Graclus (Dhillon, Guan and Kulis 2007): k clusters with the greatest sum of links(c, c) / volume(c).

The graph is coarsened until k nodes are left, and refined on the way back by weighted kernel k-means. Every pass costs
O(edges), since a node is compared only with the clusters of its neighbours. The original stops earlier and hands the
coarsest graph to METIS, which scores lower and, at a large k, leaves clusters empty.
"""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from commfind.algorithms.compiled import kernel
from commfind.algorithms.graph import contract, is_weighted
from commfind.settings.methods import GraclusSettings

NONE = -1
WHOLE_WEIGHT = 2.0**50
"""What the weights are scaled to add up to. The objective is a sum of ratios, and does not depend on it."""
SETTLED = 1e-3
"""A level is refined until a sweep moves less than this share of its nodes."""


def graclus_clusters(
    adjacency: csr_array, k: int, settings: GraclusSettings, progress: Callable[[str], None]
) -> np.ndarray:
    """Each node's cluster, from 0 to k - 1, none of them empty. `k` is at most the number of nodes."""
    random = np.random.default_rng(settings.seed)
    graph = _with_whole_weights(adjacency)
    levels = []
    count, components = connected_components(graph, connection="strong")
    if count > k:
        levels.append((graph, _pool_small_components(components, k)))
        graph = contract(*levels[0])
    while graph.shape[0] > k:
        progress(f"coarsening {graph.shape[0]:,} nodes")
        groups = _coarsen(graph, k, random)
        levels.append((graph, groups))
        graph = contract(graph, groups)
    labels = np.arange(k, dtype=np.int32)
    while levels:
        graph, groups = levels.pop()
        progress(f"refining {graph.shape[0]:,} nodes")
        labels = labels[groups]
        _refine(graph, labels, k, settings.sweeps)
    return labels


def normalised_association(graph: csr_array, labels: np.ndarray) -> float:
    inside, volumes = _cluster_sums(graph, labels, labels.max() + 1)
    return float((inside[volumes > 0] / volumes[volumes > 0]).sum())


def _with_whole_weights(adjacency: csr_array) -> csr_array:
    """Sums of whole numbers are exact, so a cluster's volume is exactly zero once its last node has left."""
    if not is_weighted(adjacency):
        return adjacency.astype(np.int32)
    graph = adjacency.astype(np.float64)
    graph.data = np.maximum(np.rint(graph.data / graph.data.sum() * WHOLE_WEIGHT), 1)
    return graph


def _pool_small_components(components: np.ndarray, k: int) -> np.ndarray:
    """With more components than clusters: put those under the mean cluster size in groups of about that size."""
    nodes, sizes = len(components), np.bincount(components)
    is_small = sizes * k < nodes
    pools = (np.cumsum(sizes * is_small) - 1) * k // nodes
    groups = np.where(is_small[components], pools[components], k + np.arange(nodes))
    return np.unique(groups, return_inverse=True)[1].astype(np.int32)


def _coarsen(graph: csr_array, fewest: int, random: np.random.Generator) -> np.ndarray:
    """Group the nodes into about half as many or fewer, but no fewer than `fewest`: the best merges go first."""
    nodes = graph.shape[0]
    volumes = graph.sum(axis=1).astype(np.float64)
    leaders, scores = np.full(nodes, NONE, np.int32), np.zeros(nodes)
    _match(graph.indptr, graph.indices, graph.data, volumes, random.permutation(nodes), leaders, scores)
    followers = np.flatnonzero(leaders != np.arange(nodes))
    if len(followers) > nodes - fewest:
        undone = followers[np.argsort(-scores[followers], kind="stable")[nodes - fewest :]]
        leaders[undone] = undone
    return (np.cumsum(leaders == np.arange(nodes), dtype=np.int32) - 1)[leaders]


@kernel
def _match(
    starts: np.ndarray,
    neighbours: np.ndarray,
    weights: np.ndarray,
    volumes: np.ndarray,
    order: np.ndarray,
    leaders: np.ndarray,
    scores: np.ndarray,
) -> None:
    """Pair each node with the free neighbour of greatest w(x, y) (1 / d(x) + 1 / d(y)).

    A node with no free neighbour joins the pair of its best one. Otherwise a hub would need a level for each leaf.
    """
    for node in order:
        if leaders[node] != NONE:
            continue
        best, best_is_free, best_score = node, False, 0.0
        for position in range(starts[node], starts[node + 1]):
            other = neighbours[position]
            is_free = leaders[other] == NONE
            score = weights[position] * (1 / volumes[node] + 1 / volumes[other])
            if other != node and (is_free, score) > (best_is_free, best_score):
                best, best_is_free, best_score = other, is_free, score
        if leaders[best] == NONE:
            leaders[best] = best
        leaders[node], scores[node] = leaders[best], best_score


def _cluster_sums(graph: csr_array, labels: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """links(c, c) and volume(c) of each cluster."""
    inside, volumes = np.zeros((2, k))
    _add_links(graph.indptr, graph.indices, graph.data, labels, inside, volumes)
    return inside, volumes


@kernel
def _add_links(
    starts: np.ndarray,
    neighbours: np.ndarray,
    weights: np.ndarray,
    labels: np.ndarray,
    inside: np.ndarray,
    volumes: np.ndarray,
) -> None:
    for node, cluster in enumerate(labels):
        for position in range(starts[node], starts[node + 1]):
            volumes[cluster] += weights[position]
            inside[cluster] += weights[position] * (labels[neighbours[position]] == cluster)


def _refine(graph: csr_array, labels: np.ndarray, k: int, sweeps: int) -> None:
    inside, volumes = _cluster_sums(graph, labels, k)
    links = np.zeros(k)
    for _ in range(sweeps):
        if _sweep(graph.indptr, graph.indices, graph.data, labels, inside, volumes, links) <= SETTLED * len(labels):
            break


@kernel
def _sweep(
    starts: np.ndarray,
    neighbours: np.ndarray,
    weights: np.ndarray,
    labels: np.ndarray,
    inside: np.ndarray,
    volumes: np.ndarray,
    links: np.ndarray,
) -> int:
    """Incremental kernel k-means: move each node to where the objective gains most. Returns the number of moves.

    The last node of a cluster stays. `links` is all zero between nodes.
    """
    moves = 0
    for node, home in enumerate(labels):
        volume, loop = 0.0, 0.0
        for position in range(starts[node], starts[node + 1]):
            volume += weights[position]
            if neighbours[position] == node:
                loop += weights[position]
            else:
                links[labels[neighbours[position]]] += weights[position]
        best, best_added = home, 2 * links[home] + loop
        inside[home] -= best_added
        volumes[home] -= volume
        best_gain = _gain(inside[home], volumes[home], best_added, volume) if volumes[home] else np.inf
        links[home] = 0
        for neighbour in neighbours[starts[node] : starts[node + 1]]:
            cluster = labels[neighbour]
            if links[cluster]:
                added, links[cluster] = 2 * links[cluster] + loop, 0
                gain = _gain(inside[cluster], volumes[cluster], added, volume)
                if gain > best_gain:
                    best, best_added, best_gain = cluster, added, gain
        inside[best] += best_added
        volumes[best] += volume
        labels[node] = best
        moves += best != home
    return moves


@kernel
def _gain(inside: float, volume: float, added_inside: float, added_volume: float) -> float:
    return (inside + added_inside) / (volume + added_volume) - inside / volume
