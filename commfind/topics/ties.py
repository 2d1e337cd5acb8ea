"""From how near each record finds some others to the graph that is clustered.

Records are numbered in the order of their ids, and every matrix here has a row and a column for each.
"""

import operator
from functools import reduce

import numpy as np
from scipy.sparse import csr_array

from commfind.algorithms.scaling import scaled, shares
from commfind.topics.weighting import sureness

BASES = {"citations": 1.0, "references": 1.0, "text": 1.5}
"""The ways of being related, and the weight of each."""

type Relations = dict[str, csr_array]
"""For each basis, how near each record finds some others."""


def ties_of(relations: Relations) -> Relations:
    """The weight that each record gives to others on each basis. A record that very many choose gets less from each."""
    ties = {}
    for basis, near in relations.items():
        if basis == "citations":
            near = near.maximum(near.T).tocsr()
        given = sureness(basis, near) if basis == "citations" else near.sum(axis=1)
        chosen = shares(near).sum(axis=0)
        ties[basis] = scaled(shares(scaled(near, columns=(chosen + 0.5) ** -0.5)), rows=BASES[basis] * given)
    return ties


def related_graph(ties: Relations) -> csr_array:
    """The symmetric graph to cluster. On average, a record that has any ties gives out a weight of 1."""
    given = reduce(operator.add, ties.values())
    graph = (given + given.T).tocsr()
    if graph.nnz:
        graph.data *= np.count_nonzero(np.diff(graph.indptr)) / given.data.sum(dtype=np.float64)
    return graph


def bases_of(ties: Relations, topics: np.ndarray) -> np.ndarray:
    """For each record, the bases that tie it to others of its topic, strongest first and joined by `+`."""
    names, strengths = list(ties), np.zeros((len(topics), len(ties)))
    for place, given in enumerate(matrix.tocoo() for matrix in ties.values()):
        inside = given.data * (topics[given.row] == topics[given.col])
        strengths[:, place] = sum(np.bincount(end, inside, len(topics)) for end in given.coords)
    order = np.argsort(-strengths, axis=1, kind="stable")
    order[np.take_along_axis(strengths, order, axis=1) == 0] = len(names)
    kinds = np.unique_all(order @ (len(names) + 1) ** np.arange(len(names)))
    joined = ["+".join(names[basis] for basis in order[row] if basis < len(names)) for row in kinds.indices]
    return np.array(joined, object)[kinds.inverse_indices]
