"""Leiden (Traag, Waltman and van Eck 2019), on our own engine or on a library's."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from commfind.algorithms.graph import without_loops
from commfind.settings.methods import LeidenSettings

LARGE_EDGES = 600_000
FULL_TOLERANCE_EDGES = 5_000_000
SETTLED = 0.01
"""On a large graph, moving ends with a round that gains no more than this share of all edge weight."""


@dataclass(frozen=True)
class Partition:
    labels: np.ndarray
    """Each node's cluster, from 0 and without gaps."""
    quality: float
    iterations: int


def leiden_clusters(
    adjacency: csr_array,
    resolution: float | None,
    settings: LeidenSettings | None = None,
    *,
    threads: int = 1,
    node_weights: np.ndarray | None = None,
    start: np.ndarray | None = None,
    progress: Callable[[str], None] = lambda _: None,
) -> Partition:
    """The best of the starts. Each iterates until it gains no more than the tolerance, as a share of its quality.

    The matrix is symmetric, and either boolean or of weights that are not negative. Its diagonal is ignored. The
    quality is the weight of the edges inside clusters, less `resolution` x w x w' for each two nodes that share a
    cluster, where w and w' are their `node_weights` (1 if none are given). `start` gives each node a first cluster.
    """
    settings, adjacency = settings or LeidenSettings(), without_loops(adjacency)
    if settings.engine != "native" and not (node_weights is None and start is None):
        raise ValueError("Only the native engine takes node weights or a starting partition.")
    if not adjacency.nnz:
        return Partition(np.arange(adjacency.shape[0], dtype=np.int32), 0.0, 0)
    haste = _haste(settings.engine, adjacency.nnz // 2)
    tolerance, settled = haste * settings.tolerance, haste * SETTLED

    def steps(seed: int) -> Iterator[tuple[np.ndarray, float]]:
        if settings.engine == "native":
            from commfind.algorithms.leiden.native import native_steps

            assert resolution is not None
            return native_steps(adjacency, resolution, settings.randomness, settled, seed, threads, node_weights, start)
        from commfind.algorithms.leiden.libraries import library_steps

        return library_steps(adjacency, resolution, settings, seed)

    def search(seed: int) -> Partition:
        found, before = steps(seed), -np.inf
        for iteration in range(1, settings.iterations + 1):
            labels, quality = next(found)
            progress(f"iteration {iteration}, quality {quality:,.0f}")
            if tolerance and quality - before <= tolerance * abs(quality):
                break
            before = quality
        return Partition(labels.astype(np.int32), quality, iteration)

    seeds = random.Random(settings.seed)
    return max((search(seeds.getrandbits(31)) for _ in range(settings.starts)), key=lambda found: found.quality)


def _haste(engine: str, edges: int) -> float:
    """The share of the tolerances that applies. Work costs little on a small graph, so smaller gains are worth it."""
    if engine == "native":
        return min(1, edges / FULL_TOLERANCE_EDGES)
    return 1 if edges >= LARGE_EDGES else 0.1
