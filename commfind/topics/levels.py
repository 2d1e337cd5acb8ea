"""Clustering related records into topics, and topics into subareas and areas."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from commfind.algorithms.graph import contract, numbered_by_size
from commfind.algorithms.leiden import leiden_clusters
from commfind.settings.methods import LeidenSettings

SMALLEST_TOPIC = 3
"""Records that are related only to each other, and are fewer than this, stay unplaced."""
FEWEST_AREAS, MOST_AREAS = 8, 25
TOPICS_FOR_SUBAREAS = 1000
UNPLACED = 0


@dataclass(frozen=True)
class Grain:
    """How fine the topics are. Both their number and their size grow as the square root of the corpus."""

    resolution: float
    min_size: float

    @staticmethod
    def for_corpus(records: int, granularity: float = 1) -> Grain:
        # Finding twice as many topics takes a little over twice the resolution.
        root = math.sqrt(max(records, 1))
        return Grain(0.11 * granularity**1.2 / root, max(SMALLEST_TOPIC, root / 6 / granularity))


def find_topics(graph: csr_array, grain: Grain, seed: int, threads: int = 1) -> np.ndarray:
    """Each record's topic, numbered from 1 with the largest first, or UNPLACED."""
    settings = LeidenSettings(seed=seed, iterations=_iterations(graph), tolerance=0)
    clusters = leiden_clusters(graph, grain.resolution, settings, threads=threads).labels
    clusters = absorb_small(contract(graph, clusters), np.bincount(clusters), grain.min_size)[clusters]
    return np.where(np.bincount(clusters)[clusters] >= SMALLEST_TOPIC, numbered_by_size(clusters), UNPLACED)


def _iterations(graph: csr_array) -> int:
    return int(np.clip(50_000_000 // max(graph.nnz, 1), 2, 30))


def absorb_small(graph: csr_array, sizes: np.ndarray, min_size: float) -> np.ndarray:
    """A new cluster for each cluster of this graph of clusters.

    A small one joins the large one with most weight per member. Small ones that reach no large one join each other.
    """
    hosts = np.arange(len(sizes))
    settled = sizes >= min_size
    while len(waiting := np.flatnonzero(~settled)):
        found = np.flatnonzero(settled)
        members = csr_array((1 / sizes[hosts[found]], (found, hosts[found])), shape=graph.shape)
        pulls = graph[waiting] @ members
        pulls.sort_indices()
        reached = np.diff(pulls.indptr) > 0
        if not reached.any():
            hosts[waiting] = len(sizes) + connected_components(graph[waiting][:, waiting], directed=False)[1]
            break
        hosts[waiting[reached]], settled[waiting[reached]] = pulls[reached].argmax(axis=1), True
    return np.unique(hosts, return_inverse=True)[1]


def find_levels(links: csr_array, sizes: np.ndarray, seed: int) -> list[np.ndarray]:
    """For the graph of topics: each topic's subarea, if there are many topics, and then its area. All count from 0."""
    topics = len(sizes)
    areas = min(topics, int(np.clip(round(math.sqrt(topics)), FEWEST_AREAS + 1, MOST_AREAS - 3)))
    if topics < TOPICS_FOR_SUBAREAS:
        return [gather(links, sizes, areas, seed)]
    subareas = gather(links, sizes, round(math.sqrt(topics * areas)), seed)
    return [subareas, gather(contract(links, subareas), np.bincount(subareas, sizes), areas, seed)[subareas]]


def gather(links: csr_array, sizes: np.ndarray, wanted: int, seed: int) -> np.ndarray:
    """About `wanted` groups of these clusters, numbered from 0 with the most records first.

    Clusters that nothing connects with a group of a fair size share one group.
    """
    if wanted >= len(sizes):
        return _largest_first(np.arange(len(sizes)), sizes)
    min_size, settings = sizes.sum() / wanted / 5, LeidenSettings(seed=seed, starts=3)

    def at(resolution: float) -> np.ndarray:
        groups = leiden_clusters(links, resolution, settings, node_weights=sizes).labels
        groups = absorb_small(contract(links, groups), np.bincount(groups, sizes), min_size)[groups]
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
