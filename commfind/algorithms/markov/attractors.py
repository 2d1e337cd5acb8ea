"""Reading clusters from a settled flow."""

import numpy as np

from commfind.algorithms.compiled import kernel
from commfind.algorithms.markov.columns import Flow
from commfind.algorithms.markov.twins import Twins


def read_clusters(flow: Flow, twins: Twins) -> np.ndarray:
    """Each node's cluster, named after one of its nodes.

    Attractors keep flow to themselves, and linked ones form a cluster. Every other node joins the attractor that it
    flows to, or the lowest-numbered of several. Twins that each keep their own flow are separate clusters.
    """
    rows = flow.entries["row"].astype(np.int64)
    columns = np.repeat(np.arange(len(flow.peaks)), np.diff(flow.starts))
    is_attractor = np.zeros(len(flow.peaks), bool)
    is_attractor[rows[rows == columns]] = True
    preference = twins.firsts[rows] + len(twins.classes) * ~is_attractor[rows]
    is_chosen = preference == np.minimum.reduceat(preference, flow.starts[:-1])[columns]
    linked = is_chosen | (is_attractor[rows] & is_attractor[columns])
    roots = np.arange(len(flow.peaks))
    _join(roots, columns[linked], rows[linked])
    is_alone = (flow.surplus > 0.5)[twins.classes]
    is_alone[twins.firsts] = False
    return np.where(is_alone, np.arange(len(is_alone)), twins.firsts[roots][twins.classes])


@kernel
def _join(parents: np.ndarray, ones: np.ndarray, others: np.ndarray) -> None:
    """Union-find: leave in `parents` the lowest member of each connected component."""
    for link in range(len(ones)):
        one, other = ones[link], others[link]
        while parents[one] != parents[other]:
            if parents[one] < parents[other]:
                one, other = other, one
            parents[one], one = parents[other], parents[one]
    for member in range(len(parents)):
        parents[member] = parents[parents[member]]
