"""Small invented graphs, and a short way to cluster one."""

from itertools import combinations

import numpy as np
from hypothesis import strategies as st
from scipy.sparse import triu

from commfind.algorithms.graph import adjacency_of
from commfind.algorithms.methods import Context, cluster_graph
from commfind.settings import Settings

edge_lists = st.lists(st.tuples(st.integers(0, 24), st.integers(0, 24)), min_size=1, max_size=60)


def graph(edges):
    ones, others = np.array(edges, np.int32).T
    return adjacency_of(ones, others, max(ones.max(), others.max()) + 1)


def ring_of_cliques(count, size):
    """Clique c holds the nodes from c x size on, and one edge leads to the next."""
    inside = [(c * size + a, c * size + b) for c in range(count) for a, b in combinations(range(size), 2)]
    return graph([*inside, *((c * size, (c + 1) % count * size + 1) for c in range(count))])


def citation_like(nodes, seed):
    """A tenth of the nodes cite within topics, so there are hubs, leaves and other twins."""
    random = np.random.default_rng(seed)
    citing = random.integers(0, nodes // 10, 2 * nodes) * 10
    cited = (citing + (random.standard_t(2, len(citing)) * 15).astype(int)) % nodes
    cited[::25] = 0
    return graph(np.column_stack([citing, cited]))


def weighted(adjacency, seed):
    """The same edges, with weights that differ by a factor of a hundred or so."""
    upper = triu(adjacency, format="csr").astype(float)
    upper.data = np.random.default_rng(seed).lognormal(size=upper.nnz)
    return (upper + upper.T).tocsr()


def cluster(method, adjacency, context=None, **settings):
    """MCL splits no cluster unless it is asked to."""
    settings = {"split": False} | settings if method == "mcl" else settings
    section = getattr(Settings.model_validate({method: settings}), method)
    context = Context(**{"threads": 1, "progress": lambda text: None, **(context or {})})
    return cluster_graph(method, adjacency, section, context)


def members(labels):
    return [np.flatnonzero(labels == label).tolist() for label in np.unique(labels)]
