"""The Leiden resolution whose cluster sizes come closest to those of another clustering.

Only sizes are compared, never members, so that the two clusterings stay independent evidence.
"""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from commfind.algorithms.graph import mean_weight, size_counts
from commfind.algorithms.leiden import LARGE_EDGES, leiden_clusters
from commfind.settings.methods import LeidenSettings

PROBE_ITERATIONS = 2
SAMPLE_EDGES = 300_000
"""A large graph is probed on a sample of this size."""
MAX_DOUBLINGS = 12


def log_size_gaps(sizes: dict[int, int], reference: dict[int, int]) -> tuple[float, float]:
    """With both sides' nodes sorted by log cluster size: the mean absolute difference, and the mean difference.

    Each side maps a size to its number of clusters. Nodes are paired by quantile, so the totals may differ.
    """
    (logs, shares), (reference_logs, reference_shares) = _quantiles(sizes), _quantiles(reference)
    steps = np.union1d(shares, reference_shares)
    gaps = logs[np.searchsorted(shares, steps)] - reference_logs[np.searchsorted(reference_shares, steps)]
    widths = np.diff(steps, prepend=0)
    return float(np.abs(gaps) @ widths), float(gaps @ widths)


def match_resolution(
    adjacency: csr_array,
    reference: dict[int, int],
    settings: LeidenSettings,
    threads: int,
    progress: Callable[[str], None],
) -> dict[float, float]:
    """The distance at each resolution probed.

    The resolution doubles or halves until the clusters pass the reference's size, and then moves from the best probe in
    half steps for as long as that helps.
    """
    quick = settings.model_copy(update={"iterations": min(PROBE_ITERATIONS, settings.iterations), "starts": 1})
    # A tree-like cluster stops growing at 1 / resolution nodes; denser ones need more.
    unit = mean_weight(adjacency)
    first = 2 * unit / _size_at(0.75, reference) if settings.quality == "cpm" else 1.0
    if settings.quality == "cpm" and adjacency.nnz // 2 >= LARGE_EDGES:
        progress("sampling the graph")
        adjacency = _sample(adjacency, 0.2 * unit / _size_at(0.9, reference), settings.seed, threads)
    gaps: dict[int, tuple[float, float]] = {}

    def resolution(step: int) -> float:
        return float(f"{first * 2 ** (step / 2):.2g}")

    def probe(step: int) -> tuple[float, float]:
        if step not in gaps:
            progress(f"trying resolution {resolution(step):g}")
            labels = leiden_clusters(adjacency, resolution(step), quick, threads=threads).labels
            gaps[step] = log_size_gaps(size_counts(labels), reference)
        return gaps[step]

    direction = int(np.sign(probe(0)[1]))
    for doublings in range(1, MAX_DOUBLINGS + 1):
        if probe(2 * doublings * direction)[1] * direction <= 0:
            break
    while not {(best := min(gaps, key=lambda step: gaps[step][0])) - 1, best + 1} <= gaps.keys():
        probe(best - 1)
        probe(best + 1)
    return {resolution(step): distance for step, (distance, _) in gaps.items()}


def _sample(adjacency: csr_array, low_resolution: float, seed: int, threads: int) -> csr_array:
    """The subgraph of some random large clusters. CPM is local, so it splits them as it would in the whole graph."""
    quick = LeidenSettings(iterations=PROBE_ITERATIONS, seed=seed)
    coarse = leiden_clusters(adjacency, low_resolution, quick, threads=threads).labels
    edges = np.bincount(coarse, np.diff(adjacency.indptr)) / 2
    order = np.random.default_rng(seed).permutation(len(edges))
    chosen = order[: np.searchsorted(np.cumsum(edges[order]), SAMPLE_EDGES) + 1]
    nodes = np.flatnonzero(np.isin(coarse, chosen))
    return adjacency[nodes][:, nodes]


def _quantiles(counts: dict[int, int]) -> tuple[np.ndarray, np.ndarray]:
    """The log sizes in rising order, and the share of nodes in clusters up to each."""
    sizes, clusters = np.array(sorted(counts.items())).T
    nodes = np.cumsum(sizes * clusters)
    return np.log(sizes), nodes / nodes[-1]


def _size_at(share: float, counts: dict[int, int]) -> float:
    logs, shares = _quantiles(counts)
    return float(np.exp(logs[np.searchsorted(shares, share)]))
