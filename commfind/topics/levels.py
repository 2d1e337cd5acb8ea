"""Clustering related records into topics, and topics into subareas and areas."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from commfind.algorithms.graph import contract, numbered_by_size, without_loops
from commfind.algorithms.leiden import leiden_clusters
from commfind.algorithms.nearest import heaviest
from commfind.settings.methods import LeidenSettings
from commfind.topics.following import staying

SMALLEST_TOPIC = 3
"""Records that are related only to each other, and are fewer than this, stay unplaced."""
FEWEST_AREAS, MOST_AREAS = 8, 25
TOPICS_FOR_SUBAREAS = 1000
UNPLACED = 0


@dataclass(frozen=True)
class Grain:
    """How fine a clustering is."""

    resolution: float
    min_size: float

    @staticmethod
    def for_corpus(records: int, granularity: float = 1) -> Grain:
        """Both the number of topics and their size grow as the square root of the corpus."""
        # Finding twice as many topics takes a little over twice the resolution.
        root, fineness = math.sqrt(max(records, 1)), 1.2 * granularity
        return Grain(0.125 * fineness**1.2 / root, max(SMALLEST_TOPIC, root / 6 / fineness))


def find_topics(
    graph: csr_array, grain: Grain, seed: int, threads: int = 1, earlier: csr_array | None = None
) -> np.ndarray:
    """Each record's topic, numbered from 1 with the largest first, or UNPLACED.

    Here and below, `earlier` counts each node's records in each group of a followed run.
    """
    settings = LeidenSettings(seed=seed, iterations=_iterations(graph), tolerance=0)
    clusters = _clusters(graph, np.ones(graph.shape[0]), grain, settings, threads, earlier)
    return np.where(np.bincount(clusters)[clusters] >= SMALLEST_TOPIC, numbered_by_size(clusters), UNPLACED)


def _clusters(
    graph: csr_array, sizes: np.ndarray, grain: Grain, settings: LeidenSettings, threads: int, earlier: csr_array | None
) -> np.ndarray:
    network, weights, start = (graph, sizes, None) if earlier is None else staying(graph, sizes, earlier)
    found = leiden_clusters(network, grain.resolution, settings, threads=threads, node_weights=weights, start=start)
    clusters = np.unique_inverse(found.labels[: len(sizes)]).inverse_indices.astype(np.int32)
    return absorb_small(contract(graph, clusters), np.bincount(clusters, sizes), grain.min_size)[clusters]


def _iterations(graph: csr_array) -> int:
    return int(np.clip(50_000_000 // max(graph.nnz, 1), 2, 30))


def absorb_small(graph: csr_array, sizes: np.ndarray, min_size: float) -> np.ndarray:
    """A new cluster for each cluster of this graph of clusters.

    A small one joins the large one with most weight per member. Small ones that reach no large one join each other.
    Where most records are in small clusters, the larger of those count as large, so that none swallows the rest.
    """
    connected = sizes[np.diff(without_loops(graph).indptr) > 0]
    if len(connected):
        min_size = min(min_size, float(np.quantile(connected, 0.75, weights=connected, method="inverted_cdf")))
        min_size = max(min_size, SMALLEST_TOPIC)
    hosts = np.arange(len(sizes))
    settled = sizes >= min_size
    while len(waiting := np.flatnonzero(~settled)):
        found = np.flatnonzero(settled)
        members = csr_array((1 / sizes[hosts[found]], (found, hosts[found])), shape=graph.shape)
        pulls = heaviest(graph[waiting] @ members, 1)
        reached = np.diff(pulls.indptr) > 0
        if not reached.any():
            hosts[waiting] = len(sizes) + connected_components(graph[waiting][:, waiting], directed=False)[1]
            break
        hosts[waiting[reached]], settled[waiting[reached]] = pulls.indices, True
    return np.unique(hosts, return_inverse=True)[1]


def find_levels(links: csr_array, sizes: np.ndarray, seed: int, earlier: csr_array | None = None) -> list[np.ndarray]:
    """For the graph of topics: each topic's subarea, if there are many topics, and then its area. All count from 0."""
    topics = len(sizes)
    wanted = int(np.clip(round(math.sqrt(topics)), FEWEST_AREAS + 1, MOST_AREAS - 3))
    subareas = np.arange(topics)
    if topics >= TOPICS_FOR_SUBAREAS:
        subareas = gather(links, sizes, round(math.sqrt(topics * wanted)), seed)
    if earlier is not None:
        earlier = csr_array((np.ones(topics), (subareas, np.arange(topics)))) @ earlier
    areas = gather(contract(links, subareas), np.bincount(subareas, sizes), wanted, seed, earlier)[subareas]
    areas = _largest_first(np.minimum(areas, MOST_AREAS - 1), sizes)
    return [subareas, areas] if topics >= TOPICS_FOR_SUBAREAS else [areas]


def gather(links: csr_array, sizes: np.ndarray, wanted: int, seed: int, earlier: csr_array | None = None) -> np.ndarray:
    """About `wanted` groups of these clusters, numbered from 0 with the most records first.

    Clusters that nothing connects with a group of a fair size share one group.
    """
    if wanted >= len(sizes):
        return _largest_first(np.arange(len(sizes)), sizes)
    min_size, settings = sizes.sum() / wanted / 5, LeidenSettings(seed=seed, starts=3)

    def at(resolution: float) -> np.ndarray:
        groups = _clusters(links, sizes, Grain(resolution, min_size), settings, 1, earlier)
        return np.where(np.bincount(groups, sizes)[groups] >= min_size, groups, len(sizes))

    # A record has a weight of 2 on average, so no group of the wanted size is denser than `high`.
    low, high = 1e-3 / sizes.sum(), 2 * wanted / sizes.sum()
    best = at(high)
    for _ in range(12):
        middle = math.sqrt(low * high)
        count = len(np.unique(groups := at(middle)))
        if abs(count - wanted) <= abs(len(np.unique(best)) - wanted):
            best = groups
        if count == wanted:
            break
        low, high = (middle, high) if count < wanted else (low, middle)
    return _largest_first(best, sizes)


def _largest_first(groups: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    _, first, groups = np.unique(groups, return_index=True, return_inverse=True)
    return np.argsort(np.lexsort((first, -np.bincount(groups, sizes))))[groups]
