"""Twins: nodes with the same neighbours. They behave alike in every iteration, so one column serves a whole class."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from commfind.algorithms.markov.columns import ENTRY, Flow
from commfind.algorithms.moving import neighbourhoods


@dataclass(frozen=True)
class Twins:
    classes: np.ndarray
    """Each node's class."""
    firsts: np.ndarray
    """Each class's lowest node."""
    sizes: np.ndarray


def find_twins(adjacency: csr_array) -> Twins:
    """The classes of twins, numbered so that neighbours lie close together.

    Neighbours are compared by the sum of their random 64-bit tags. Among five million nodes, the chance that any two
    are wrongly taken for twins is under one in a million.
    """
    tags = np.random.default_rng(0).integers(2**64, size=adjacency.shape[0], dtype=np.uint64)
    _, firsts, classes = np.unique(adjacency @ tags, return_index=True, return_inverse=True)
    order = np.argsort(neighbourhoods(adjacency)[firsts].astype(np.int64) << 32 | firsts)
    number = np.empty(len(order), np.int32)
    number[order] = np.arange(len(order))
    return Twins(number[classes], firsts[order], np.bincount(classes)[order].astype(np.float32))


def first_flow(adjacency: csr_array, twins: Twins) -> Flow:
    """The random walk on the graph with a loop at each node."""
    count = len(twins.firsts)
    around = adjacency[twins.firsts]
    degrees = np.diff(around.indptr)
    own = np.arange(count, dtype=np.int32)
    columns = np.concatenate([np.repeat(own, degrees), own])
    rows = np.concatenate([twins.classes[around.indices], own])
    links = csr_array((np.ones(len(rows), np.float32), (columns, rows)), shape=(count, count))
    columns = np.repeat(own, np.diff(links.indptr))
    order = np.argsort((columns.astype(np.int64) << 32) - links.data.astype(np.int64), kind="stable")
    peaks = (1 / (degrees + 1)).astype(np.float32)
    entries = np.empty(links.nnz, ENTRY)
    entries["row"], entries["mass"] = links.indices[order], links.data[order] * peaks[columns]
    return Flow(links.indptr.astype(np.int64), entries, peaks, peaks * (twins.sizes > 1))
