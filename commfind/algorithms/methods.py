"""The clustering methods behind one call. To add one, write its function, list it in METHODS and give it settings.

Each function imports its own libraries, so that a process loads only those of the method that it runs.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from commfind.algorithms.graph import adjacency_of, numbered_by_size
from commfind.algorithms.memory import require_memory, shape_of
from commfind.errors import CommfindError
from commfind.settings.methods import GraclusSettings, LeidenSettings, MclSettings
from commfind.settings.section import Section


@dataclass(frozen=True)
class Context:
    """What a method may know beside the graph and its own settings."""

    threads: int
    progress: Callable[[str], None]
    size_range: tuple[int, int] = (30, 350)
    reference_sizes: dict[int, int] | None = None
    """Cluster size -> number of clusters, of the clustering that a `match` setting follows."""
    available_bytes: int | None = None
    """The memory that the process may take. The automatic inflation checks each step down against it."""


@dataclass(frozen=True)
class Clustering:
    labels: np.ndarray
    """Each node's cluster."""
    facts: dict[str, Any]
    """What the method chose and did, fit for JSON."""


Method = Callable[[csr_array, Any, Context], Clustering]


def _mcl(adjacency: csr_array, settings: MclSettings, context: Context) -> Clustering:
    from commfind.algorithms.markov.inflation import choose_inflation
    from commfind.algorithms.markov.process import markov_clusters
    from commfind.algorithms.markov.splitting import split_clusters, split_facts
    from commfind.algorithms.markov.twins import find_twins

    twins = find_twins(adjacency)

    def progress(heading: str) -> Callable[[str], None]:
        return lambda text: context.progress(f"{heading}, {text}")

    def run(inflation: float, skip: float) -> tuple[np.ndarray, int]:
        if context.available_bytes is not None:
            fixed = settings.model_copy(update={"inflation": inflation})
            require_memory("mcl", fixed, shape_of(adjacency), context.available_bytes)
        say = progress(f"inflation {inflation:g}")
        return markov_clusters(adjacency, twins, inflation, skip, settings, context.threads, say)

    def run_inside(graph: csr_array, inflation: float) -> np.ndarray:
        skip, say = settings.skip_at(inflation), progress(f"splitting at inflation {inflation:.2f}")
        return markov_clusters(graph, find_twins(graph), inflation, skip, settings, context.threads, say)[0]

    shares: dict[float, float] = {}
    if settings.inflation == "auto":
        inflation, shares, (labels, iterations) = choose_inflation(run, settings, context.size_range)
    else:
        inflation = settings.inflation
        labels, iterations = run(inflation, settings.skip_at(inflation))
    probes = [{"inflation": tried, "share_in_range": share} for tried, share in shares.items()]
    facts = {"inflation": inflation, "iterations": iterations, "probes": probes}
    if not settings.split:
        return Clustering(labels, facts)
    pieces = split_clusters(adjacency, labels, inflation, context.size_range, run_inside)
    return Clustering(pieces, facts | {"split": split_facts(labels, pieces, context.size_range[1])})


def _leiden(adjacency: csr_array, settings: LeidenSettings, context: Context) -> Clustering:
    from commfind.algorithms.leiden import leiden_clusters
    from commfind.algorithms.leiden.resolution import match_resolution

    distances: dict[float, float] = {}
    if not settings.has_resolution:
        resolution = None
    elif settings.resolution == "match":
        distances = match_resolution(adjacency, _reference(context), settings, context.threads, context.progress)
        resolution = min(distances, key=distances.__getitem__)
    else:
        resolution = settings.resolution
    found = leiden_clusters(adjacency, resolution, settings, threads=context.threads, progress=context.progress)
    probes = [{"resolution": tried, "distance": distance} for tried, distance in sorted(distances.items())]
    facts = {"resolution": resolution, "iterations": found.iterations, "quality": found.quality, "probes": probes}
    return Clustering(found.labels, facts)


def _graclus(adjacency: csr_array, settings: GraclusSettings, context: Context) -> Clustering:
    from commfind.algorithms.graclus import graclus_clusters, normalised_association

    wanted = sum(_reference(context).values()) if settings.clusters == "match" else settings.clusters
    k = min(wanted, adjacency.shape[0])
    labels = graclus_clusters(adjacency, k, settings, context.progress)
    return Clustering(labels, {"k": k, "normalised_association": normalised_association(adjacency, labels)})


METHODS: dict[str, Method] = {"mcl": _mcl, "leiden": _leiden, "graclus": _graclus}


def needs_reference(settings: Section) -> bool:
    """Whether the method with these settings follows the cluster sizes of another clustering."""
    if isinstance(settings, LeidenSettings) and not settings.has_resolution:
        return False
    return "match" in dict(settings).values()


def cluster_graph(method: str, adjacency: csr_array, settings: Section, context: Context) -> Clustering:
    """Cluster a graph from `adjacency_of`. Clusters are numbered from 1: largest first, ties by lowest node."""
    if not adjacency.shape[0]:
        return Clustering(np.empty(0, np.int32), {})
    found = METHODS[method](adjacency, settings, context)
    return Clustering(numbered_by_size(found.labels), found.facts)


def load_method(method: str, settings: Section) -> None:
    """Load the method's libraries and kernels, by clustering a triangle."""
    triangle = adjacency_of(np.array([0, 1, 2]), np.array([1, 2, 0]), 3)
    cluster_graph(method, triangle, settings, Context(1, lambda _: None, reference_sizes={3: 1}))


def _reference(context: Context) -> dict[int, int]:
    if not context.reference_sizes:
        raise CommfindError("A setting of `match` needs another clustering to follow. Give a number in its place.")
    return context.reference_sizes
