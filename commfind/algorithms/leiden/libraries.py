"""The engines from other libraries, igraph and leidenalg, an iteration at a time."""

import random
from collections.abc import Iterator

import igraph
import numpy as np
from scipy.sparse import csr_array, tril

from commfind.algorithms.graph import cpm_quality, is_weighted
from commfind.errors import CommfindError
from commfind.settings.methods import LeidenSettings

CAP_PENALTY = 1e9
PARTITIONS = {
    "cpm": "CPMVertexPartition",
    "modularity": "RBConfigurationVertexPartition",
    "rber": "RBERVertexPartition",
    "significance": "SignificanceVertexPartition",
    "surprise": "SurpriseVertexPartition",
}


def library_steps(
    adjacency: csr_array, resolution: float | None, settings: LeidenSettings, seed: int
) -> Iterator[tuple[np.ndarray, float]]:
    """The clusters and their quality after each iteration."""
    edges = tril(adjacency, -1)
    # igraph reads an iterator of pairs several times faster than an array, and with no list of them in memory.
    graph = igraph.Graph(adjacency.shape[0], zip(edges.row.data, edges.col.data, strict=True))
    weights = edges.data.astype(np.float64) if is_weighted(adjacency) else None
    if settings.engine == "leidenalg":
        return _leidenalg_steps(graph, weights, resolution, settings, seed)
    assert resolution is not None
    labels = _igraph_labels(graph, weights, resolution, settings.randomness, seed)
    return ((each, cpm_quality(adjacency, each, resolution)) for each in labels)


def _igraph_labels(
    graph: igraph.Graph, weights: np.ndarray | None, resolution: float, randomness: float, seed: int
) -> Iterator[np.ndarray]:
    generator, membership = random.Random(seed), list(range(graph.vcount()))
    options = {"beta": randomness}
    if weights is not None:
        options = {"beta": randomness * weights.mean(), "edge_weights": weights.tolist()}
    while True:
        igraph.set_random_number_generator(generator)
        try:
            membership = igraph.GraphBase.community_leiden(
                graph, resolution=resolution, n_iterations=1, initial_membership=membership, **options
            )[0]
        finally:
            igraph.set_random_number_generator(random)
        yield np.array(membership, np.int32)


def _leidenalg_steps(
    graph: igraph.Graph, weights: np.ndarray | None, resolution: float | None, settings: LeidenSettings, seed: int
) -> Iterator[tuple[np.ndarray, float]]:
    import leidenalg

    options: dict[str, object] = {} if resolution is None else {"resolution_parameter": resolution}
    penalty = CAP_PENALTY
    if weights is not None:
        if settings.quality == "significance":
            raise CommfindError("leiden.quality = significance cannot use edge weights. Choose another quality.")
        options["weights"], penalty = weights.tolist(), CAP_PENALTY * weights.mean()
    partition = getattr(leidenalg, PARTITIONS[settings.quality])(graph, **options)
    optimiser = leidenalg.Optimiser()
    optimiser.set_rng_seed(seed)
    if settings.max_size:
        # The cap is only a penalty, so it must outweigh anything that a move could gain.
        optimiser.max_comm_size, optimiser.community_constraint_enforcement = settings.max_size, penalty
    while True:
        optimiser.optimise_partition(partition, n_iterations=1)
        # The functions with a resolution count each edge from both ends.
        yield np.array(partition.membership), partition.quality() / (1 if resolution is None else 2)
