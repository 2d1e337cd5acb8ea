"""Our own engine: from a sparse matrix to the network that the steps work on, and back."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from commfind.algorithms.graph import is_weighted, mean_weight
from commfind.algorithms.leiden.kernels import Network, total_weight
from commfind.algorithms.leiden.steps import Search, aggregate, iterate, members_of, move
from commfind.algorithms.leiden.workers import Workers

ROUNDING = 1e-6
"""A gain of this share of all edge weight may come from rounding alone."""
SMALLEST_WEIGHT = 1e-30
"""As a share of the mean. The kernels take a sum of zero to mean that there is no edge."""


def native_steps(
    adjacency: csr_array,
    resolution: float,
    randomness: float,
    settled: float,
    seed: int,
    threads: int,
    node_weights: np.ndarray | None,
    start: np.ndarray | None,
) -> Iterator[tuple[np.ndarray, float]]:
    """The clusters and their quality after each iteration.

    Moving ends with a round that gains no more than the share `settled` of all edge weight.
    """
    network, unit = _network_of(adjacency, node_weights)
    count, total = len(network.starts), total_weight(network)
    own_pairs = np.square(network.node_weights).sum()
    clusters = (np.arange(count) if start is None else np.unique_inverse(start).inverse_indices).astype(np.uint32)
    with ThreadPoolExecutor(threads) as pool:
        workers = Workers(pool, threads, count)
        search = Search(
            resolution / unit, randomness, max(settled, ROUNDING) * total, np.random.default_rng(seed), workers
        )
        # One round gives rough clusters. With the nodes in their order, most neighbours are found in the cache.
        clusters = move(network, clusters, replace(search, settled=total))
        order, places = members_of(network, clusters)[0].nodes, np.empty(count, np.uint32)
        places[order] = np.arange(count, dtype=np.uint32)
        network, clusters = aggregate(network, places, workers), clusters[order]
        while True:
            clusters, coarsest = iterate(network, clusters, search)
            pairs = (np.square(coarsest.node_weights).sum() - own_pairs) / 2
            yield clusters[places], float((total - total_weight(coarsest)) * unit - resolution * pairs)


def _network_of(adjacency: csr_array, node_weights: np.ndarray | None) -> tuple[Network, float]:
    """The network, and the unit of its edge weights. That is their mean, so that their scale makes no difference."""
    unit = mean_weight(adjacency)
    shares = np.maximum(adjacency.data / unit, SMALLEST_WEIGHT) if is_weighted(adjacency) else adjacency.data
    bounds = adjacency.indptr.astype(np.uint32)
    nodes = np.ones(len(bounds) - 1) if node_weights is None else np.array(node_weights, np.float64)
    return Network(bounds[:-1], bounds[1:], adjacency.indices.astype(np.uint32), shares.astype(np.float32), nodes), unit
