"""Leiden (Traag, Waltman and van Eck 2019) on igraph or leidenalg, an iteration at a time."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

import igraph
import numpy as np
from scipy.sparse import csr_array, triu

from commfind.settings.methods import LeidenSettings

REORDER_NODES = 300_000
"""From this size on, a better node order saves more time than it takes."""
PARTITIONS = {
    "cpm": "CPMVertexPartition",
    "modularity": "RBConfigurationVertexPartition",
    "rber": "RBERVertexPartition",
    "significance": "SignificanceVertexPartition",
    "surprise": "SurpriseVertexPartition",
}


@dataclass(frozen=True)
class Network:
    graph: igraph.Graph
    vertices: np.ndarray
    """Each node's vertex in `graph`."""


@dataclass(frozen=True)
class Partition:
    labels: np.ndarray
    quality: float
    """With CPM: internal edges - resolution x pairs of nodes in one cluster."""
    iterations: int


def network_of(adjacency: csr_array) -> Network:
    nodes = adjacency.shape[0]
    vertices = np.arange(nodes, dtype=np.int32)
    if nodes >= REORDER_NODES:
        from commfind.algorithms.locality import neighbourhoods

        vertices[np.argsort(neighbourhoods(adjacency), kind="stable")] = vertices.copy()
    ones, others = (vertices[ends] for ends in triu(adjacency).coords)
    pairs = np.sort(np.maximum(ones, others).astype(np.int64) << 32 | np.minimum(ones, others))
    # igraph reads an iterator of pairs several times faster than an array, and with no list of them in memory.
    edges = zip((pairs & 0xFFFFFFFF).data, (pairs >> 32).data, strict=True)
    return Network(igraph.Graph(nodes, edges), vertices)


def leiden_clusters(
    network: Network, resolution: float | None, settings: LeidenSettings, progress: Callable[[str], None]
) -> Partition:
    """The best of the starts. Each iterates until it gains less than the tolerance, as a share of its quality."""
    if not network.graph.ecount():
        return Partition(network.vertices, 0.0, 0)
    engine = _igraph_iterations if settings.engine == "igraph" else _leidenalg_iterations

    def start(seed: int) -> Partition:
        before = -np.inf
        for count, found in enumerate(
            islice(engine(network.graph, resolution, settings, seed), settings.iterations), 1
        ):
            membership, quality = found
            progress(f"iteration {count}, quality {quality:,.0f}")
            if settings.tolerance and quality - before <= settings.tolerance * abs(quality):
                break
            before = quality
        return Partition(np.array(membership, np.int32)[network.vertices], quality, count)

    seeds = random.Random(settings.seed)
    return max((start(seeds.getrandbits(31)) for _ in range(settings.starts)), key=lambda found: found.quality)


def _igraph_iterations(
    graph: igraph.Graph, resolution: float, settings: LeidenSettings, seed: int
) -> Iterator[tuple[list[int], float]]:
    generator, membership = random.Random(seed), None
    while True:
        igraph.set_random_number_generator(generator)
        try:
            membership, quality = igraph.GraphBase.community_leiden(
                graph, resolution=resolution, beta=settings.randomness, initial_membership=membership, n_iterations=1
            )
        finally:
            igraph.set_random_number_generator(random)
        # igraph divides by the edges, and counts each node as half a pair.
        yield membership, quality * graph.ecount() + resolution * graph.vcount() / 2


def _leidenalg_iterations(
    graph: igraph.Graph, resolution: float | None, settings: LeidenSettings, seed: int
) -> Iterator[tuple[list[int], float]]:
    import leidenalg

    options = {} if resolution is None else {"resolution_parameter": resolution}
    partition = getattr(leidenalg, PARTITIONS[settings.quality])(graph, **options)
    optimiser = leidenalg.Optimiser()
    optimiser.set_rng_seed(seed)
    optimiser.max_comm_size = settings.max_size or 0
    while True:
        optimiser.optimise_partition(partition, n_iterations=1)
        # The functions with a resolution count each edge from both ends.
        yield partition.membership, partition.quality() / (1 if resolution is None else 2)
