"""The clustering methods behind one call. To add one, write its function, list it in METHODS and give it settings.

Each function imports its own libraries, so that a process loads only those of the method that it runs.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from commfind.algorithms.graph import numbered_by_size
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


@dataclass(frozen=True)
class Clustering:
    labels: np.ndarray
    """Each node's cluster."""
    facts: dict[str, Any]
    """What the method chose and did, fit for JSON."""


Method = Callable[[csr_array, Any, Context], Clustering]


def _mcl(adjacency: csr_array, settings: MclSettings, context: Context) -> Clustering:
    from commfind.algorithms.mcl import markov_clusters

    return Clustering(*markov_clusters(adjacency, 2.0 if settings.inflation == "auto" else settings.inflation))


def _leiden(adjacency: csr_array, settings: LeidenSettings, context: Context) -> Clustering:
    import random

    import igraph
    from scipy.sparse import triu

    resolution = 0.02 if settings.resolution == "match" else settings.resolution
    igraph.set_random_number_generator(random.Random(settings.seed))
    graph = igraph.Graph(adjacency.shape[0], np.column_stack(triu(adjacency).coords))
    found = graph.community_leiden(resolution=resolution, n_iterations=2)
    return Clustering(np.array(found.membership), {"resolution": resolution, "iterations": 2, "probes": []})


def _graclus(adjacency: csr_array, settings: GraclusSettings, context: Context) -> Clustering:
    import pymetis

    wanted = sum(_reference(context).values()) if settings.clusters == "match" else settings.clusters
    parts = pymetis.part_graph(wanted, pymetis.CSRAdjacency(adjacency.indptr, adjacency.indices))
    return Clustering(np.array(parts.vertex_part), {"k": wanted})


METHODS: dict[str, Method] = {"mcl": _mcl, "leiden": _leiden, "graclus": _graclus}


def needs_reference(settings: Section) -> bool:
    """Whether the method with these settings follows the cluster sizes of another clustering."""
    if isinstance(settings, LeidenSettings) and not settings.has_resolution:
        return False
    return "match" in dict(settings).values()


def cluster_graph(method: str, adjacency: csr_array, settings: Section, context: Context) -> Clustering:
    """Cluster a simple undirected graph. Clusters are numbered from 1: largest first, ties by lowest node."""
    found = METHODS[method](adjacency, settings, context)
    return Clustering(numbered_by_size(found.labels), found.facts)


def _reference(context: Context) -> dict[int, int]:
    if not context.reference_sizes:
        raise CommfindError("A setting of `match` needs another clustering to follow. Give a number in its place.")
    return context.reference_sizes
