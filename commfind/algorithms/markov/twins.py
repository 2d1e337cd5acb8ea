"""Twins: nodes with the same edges. They behave alike in every iteration, so one column serves a whole class."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from commfind.algorithms.graph import is_weighted
from commfind.algorithms.markov.columns import ENTRY, Flow
from commfind.algorithms.markov.ordering import neighbourhoods


@dataclass(frozen=True)
class Twins:
    classes: np.ndarray
    """Each node's class."""
    firsts: np.ndarray
    """Each class's lowest node."""
    sizes: np.ndarray


def find_twins(adjacency: csr_array) -> Twins:
    """The classes of twins, numbered so that neighbours lie close together."""
    _, firsts, classes = np.unique(_fingerprints(adjacency), return_index=True, return_inverse=True)
    order = np.argsort(neighbourhoods(adjacency)[firsts].astype(np.int64) << 32 | firsts)
    number = np.empty(len(order), np.int32)
    number[order] = np.arange(len(order))
    return Twins(number[classes], firsts[order], np.bincount(classes)[order].astype(np.float32))


def _fingerprints(adjacency: csr_array) -> np.ndarray:
    """The sum of the random 64-bit tags of each node's neighbours, each times a tag for its edge's weight.

    Among five million nodes, the chance that any two are wrongly taken for twins is about one in a million.
    """
    random = np.random.default_rng(0)
    tags = random.integers(2**64, size=adjacency.shape[0], dtype=np.uint64)
    if not is_weighted(adjacency):
        return adjacency @ tags
    distinct, places = np.unique_inverse(adjacency.data)
    odd_tags = random.integers(2**64, size=len(distinct), dtype=np.uint64) | 1
    return csr_array((odd_tags[places], adjacency.indices, adjacency.indptr), shape=adjacency.shape) @ tags


def first_flow(adjacency: csr_array, twins: Twins) -> Flow:
    """The random walk on the graph with a loop at each node, which weighs as much as the node's heaviest edge."""
    count = len(twins.firsts)
    around = adjacency[twins.firsts]
    own = np.arange(count, dtype=np.int32)
    columns = np.repeat(own, np.diff(around.indptr))
    shares = around.data / around.max(axis=1).toarray()[columns] if is_weighted(adjacency) else around.data
    peaks = (1 / (np.bincount(columns, shares, count) + 1)).astype(np.float32)
    ends = np.concatenate([columns, own]), np.concatenate([twins.classes[around.indices], own])
    links = csr_array((np.concatenate([shares, np.ones(count)], dtype=np.float32), ends), shape=(count, count))
    columns = np.repeat(own, np.diff(links.indptr))
    # Positive floats are ordered as their bits are.
    order = np.argsort((columns.astype(np.int64) << 32) - links.data.view(np.int32), kind="stable")
    entries = np.empty(links.nnz, ENTRY)
    entries["row"], entries["mass"] = links.indices[order], links.data[order] * peaks[columns]
    return Flow(links.indptr.astype(np.int64), entries, peaks, peaks * (twins.sizes > 1))
