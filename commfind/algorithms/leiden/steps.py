"""One iteration of Leiden: move, refine, aggregate, and again on the smaller network."""

from dataclasses import dataclass

import numpy as np

from commfind.algorithms.leiden import kernels
from commfind.algorithms.leiden.kernels import Groups, Members, Network
from commfind.algorithms.leiden.workers import Workers


@dataclass(frozen=True)
class Search:
    """What stays the same from step to step."""

    resolution: float
    randomness: float
    settled: float
    """Moving ends with a round that gains no more than this."""
    random: np.random.Generator
    workers: Workers


def iterate(network: Network, clusters: np.ndarray, search: Search) -> tuple[np.ndarray, Network]:
    """Clusters that are no worse than the given ones, and the network that has one node for each of them.

    Each is connected, since a part grows only along edges and the result is made of parts.
    """
    places = np.arange(len(clusters), dtype=np.uint32)
    while True:
        clusters = move(network, clusters, search)
        parts = refine(network, clusters, search)
        if (count := parts.max() + 1) == len(parts):
            return places, network
        network, places = aggregate(network, parts, search.workers), parts[places]
        clusters, finer = np.empty(count, np.uint32), clusters
        clusters[parts] = finer


def move(network: Network, labels: np.ndarray, search: Search) -> np.ndarray:
    """Move single nodes to the cluster where they gain most. Clusters are numbered from 0, before and after.

    In each round, all threads look for the nodes that would move, which are usually few. One thread then moves them in
    random order, so every move is a true gain and the result does not depend on the threads. The next round visits only
    the neighbours that they left behind.
    """
    count, labels = len(labels), labels.copy()
    sizes = np.bincount(labels, minlength=count).astype(np.uint32)
    clusters = Groups(labels, np.bincount(labels, network.node_weights, count), sizes)
    due, gained = np.ones(count, bool), np.inf
    while gained > search.settled:
        # Where every node is alone, nearly all of them move, and looking first would save nothing.
        if not sizes.all():
            search.workers.share(kernels.screen_nodes, count, network, clusters, search.resolution, due)
        nodes = np.flatnonzero(due).astype(np.uint32)
        search.random.shuffle(nodes)
        due[:] = False
        gained = kernels.move_nodes(nodes, search.workers.tally, network, clusters, search.resolution, due)
    return _renumbered(labels, np.arange(count, dtype=np.uint32))


def refine(network: Network, clusters: np.ndarray, search: Search) -> np.ndarray:
    """Divide each cluster into connected parts, which are numbered cluster by cluster."""
    members, _ = members_of(network, clusters)
    parts = Groups(np.empty_like(clusters), np.empty(len(clusters)), np.empty_like(clusters))
    seed = search.random.integers(2**63, dtype=np.uint64)
    arguments = network, clusters, members, parts, search.resolution, search.randomness, seed
    search.workers.share(kernels.refine_clusters, len(members.starts) - 1, *arguments)
    return _renumbered(parts.labels, members.nodes)


def aggregate(network: Network, groups: np.ndarray, workers: Workers) -> Network:
    """The network with one node for each group. Edges inside a group are left out."""
    members, room = members_of(network, groups)
    count = len(room) - 1
    starts, stops = np.empty((2, count), np.uint32)
    # There is room for every edge, and what is not written to takes no memory.
    result = Network(starts, stops, np.empty(room[-1], np.uint32), np.empty(room[-1], np.float32), np.empty(count))
    workers.share(kernels.aggregate_groups, count, network, groups, members, room, result)
    return result


def members_of(network: Network, groups: np.ndarray) -> tuple[Members, np.ndarray]:
    """The nodes of each group, and the number of edge ends in all the groups before each."""
    members = Members(np.zeros(groups.max() + 2, np.uint32), np.empty_like(groups))
    volumes = np.zeros(len(members.starts), np.int64)
    kernels.list_members(groups, network, members, volumes)
    return members, volumes


def _renumbered(labels: np.ndarray, order: np.ndarray) -> np.ndarray:
    kernels.renumber(labels, order, np.zeros_like(labels))
    return labels
