"""Leiden (Traag, Waltman and van Eck 2019) on igraph or leidenalg, an iteration at a time."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import igraph
import numpy as np
from scipy.sparse import csr_array, tril

from commfind.algorithms.graph import contract
from commfind.settings.methods import LeidenSettings

LARGE_EDGES = 600_000
"""From this size on, a better node order and a head start save more time than loading their kernel takes."""
FOLDED_DEGREE = 3
HEAD_START_SWEEPS = 20
CAP_PENALTY = 1e9
PARTITIONS = {
    "cpm": "CPMVertexPartition",
    "modularity": "RBConfigurationVertexPartition",
    "rber": "RBERVertexPartition",
    "significance": "SignificanceVertexPartition",
    "surprise": "SurpriseVertexPartition",
}

Steps = Iterator[tuple[np.ndarray, float]]
"""The vertices' clusters and the quality at the start, and after each iteration."""


@dataclass(frozen=True)
class Network:
    """One graph in two forms, with its nodes in an order of its own."""

    adjacency: csr_array
    graph: igraph.Graph
    nodes: np.ndarray
    """The node that each vertex stands for."""

    @property
    def is_large(self) -> bool:
        return self.graph.ecount() >= LARGE_EDGES


@dataclass(frozen=True)
class Partition:
    labels: np.ndarray
    quality: float
    iterations: int


def network_of(adjacency: csr_array) -> Network:
    nodes = np.arange(adjacency.shape[0])
    if adjacency.nnz // 2 >= LARGE_EDGES:
        from commfind.algorithms.moving import neighbourhoods

        nodes = np.argsort(neighbourhoods(adjacency), kind="stable")
        adjacency = contract(adjacency, np.argsort(nodes).astype(np.int32))
    return Network(adjacency, _as_igraph(adjacency)[0], nodes)


def leiden_clusters(
    network: Network, resolution: float | None, settings: LeidenSettings, progress: Callable[[str], None]
) -> Partition:
    """The best of the starts. Each iterates until it gains no more than the tolerance, as a share of its quality."""
    if not network.graph.ecount():
        return Partition(network.nodes, 0.0, 0)
    engine: Callable[..., Steps] = _igraph_steps if settings.engine == "igraph" else _leidenalg_steps
    tolerance = settings.tolerance if network.is_large else settings.tolerance / 10

    def start(seed: int) -> Partition:
        steps = engine(network, resolution, settings, seed)
        membership, quality = next(steps)
        for iteration in range(1, settings.iterations + 1):
            before, (membership, quality) = quality, next(steps)
            progress(f"iteration {iteration}, quality {quality:,.0f}")
            if tolerance and quality - before <= tolerance * abs(quality):
                break
        labels = np.empty(len(network.nodes), np.int32)
        labels[network.nodes] = membership
        return Partition(labels, quality, iteration)

    seeds = random.Random(settings.seed)
    return max((start(seeds.getrandbits(31)) for _ in range(settings.starts)), key=lambda found: found.quality)


def cpm_quality(adjacency: csr_array, labels: np.ndarray, resolution: float) -> float:
    """Internal edges - resolution x pairs of nodes that share a cluster."""
    internal = np.count_nonzero(np.repeat(labels, np.diff(adjacency.indptr)) == labels[adjacency.indices]) / 2
    sizes = np.bincount(labels)
    return float(internal - resolution * (sizes @ (sizes - 1)) / 2)


def head_start(adjacency: csr_array, resolution: float, randomness: float, generator: random.Random) -> np.ndarray:
    """Clusters worth about three iterations, for less than the cost of one.

    Most articles of a large graph have very few citations. Each of them is folded into its least-linked neighbour of a
    higher degree; Leiden iterates once on that smaller graph; then every node is free to move again.
    """
    from commfind.algorithms.moving import move_nodes

    nodes, degrees = np.arange(adjacency.shape[0]), np.diff(adjacency.indptr).astype(np.int64)
    no_host = np.iinfo(np.int64).max
    offers = np.where(degrees > FOLDED_DEGREE, degrees << 32 | nodes, no_host)
    best_offers = np.full(len(nodes), no_host)
    best_offers[degrees > 0] = np.minimum.reduceat(offers[adjacency.indices], adjacency.indptr[:-1][degrees > 0])
    hosts = np.where((degrees <= FOLDED_DEGREE) & (best_offers != no_host), best_offers & 0xFFFFFFFF, nodes)
    groups = (np.cumsum(hosts == nodes, dtype=np.int32) - 1)[hosts]
    folded, weights = _as_igraph(contract(adjacency.astype(np.int32), groups))
    sizes = np.bincount(groups).tolist()
    membership = _iterate(folded, resolution, randomness, generator, edge_weights=weights.tolist(), node_weights=sizes)
    labels = move_nodes(adjacency, np.array(membership)[groups], resolution, nodes, HEAD_START_SWEEPS)
    return np.unique(labels, return_inverse=True)[1].astype(np.int32)


def _as_igraph(adjacency: csr_array) -> tuple[igraph.Graph, np.ndarray]:
    """The graph without its loops, and the weight of each edge."""
    edges = tril(adjacency, -1)
    # igraph reads an iterator of pairs several times faster than an array, and with no list of them in memory.
    return igraph.Graph(adjacency.shape[0], zip(edges.row.data, edges.col.data, strict=True)), edges.data


def _iterate(
    graph: igraph.Graph, resolution: float, randomness: float, generator: random.Random, **options: Any
) -> list[int]:
    igraph.set_random_number_generator(generator)
    try:
        return igraph.GraphBase.community_leiden(
            graph, resolution=resolution, beta=randomness, n_iterations=1, **options
        )[0]
    finally:
        igraph.set_random_number_generator(random)


def _igraph_steps(network: Network, resolution: float, settings: LeidenSettings, seed: int) -> Steps:
    generator = random.Random(seed)
    labels = np.arange(len(network.nodes), dtype=np.int32)
    if network.is_large:
        labels = head_start(network.adjacency, resolution, settings.randomness, generator)
    while True:
        yield labels, cpm_quality(network.adjacency, labels, resolution)
        membership = _iterate(
            network.graph, resolution, settings.randomness, generator, initial_membership=labels.tolist()
        )
        labels = np.array(membership, np.int32)


def _leidenalg_steps(network: Network, resolution: float | None, settings: LeidenSettings, seed: int) -> Steps:
    import leidenalg

    options = {} if resolution is None else {"resolution_parameter": resolution}
    partition = getattr(leidenalg, PARTITIONS[settings.quality])(network.graph, **options)
    optimiser = leidenalg.Optimiser()
    optimiser.set_rng_seed(seed)
    if settings.max_size:
        # The cap is only a penalty, so it must outweigh anything that a move could gain.
        optimiser.max_comm_size, optimiser.community_constraint_enforcement = settings.max_size, CAP_PENALTY
    while True:
        # The functions with a resolution count each edge from both ends.
        yield np.array(partition.membership), partition.quality() / (1 if resolution is None else 2)
        optimiser.optimise_partition(partition, n_iterations=1)
