"""Markov clustering."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array, eye_array
from scipy.sparse.csgraph import connected_components


def markov_clusters(adjacency: csr_array, inflation: float) -> tuple[np.ndarray, dict[str, Any]]:
    flow = csr_array(adjacency + eye_array(adjacency.shape[0]), dtype=np.float32)
    flow.data /= np.repeat(flow.sum(axis=1), np.diff(flow.indptr))
    iterations, chaos = 0, 1.0
    while chaos > 1e-4:
        flow = flow @ flow
        flow.data[flow.data < 1e-4] = 0
        flow.eliminate_zeros()
        flow.data /= np.repeat(flow.sum(axis=1), np.diff(flow.indptr))
        chaos = (flow.max(axis=1).toarray() - flow.power(2).sum(axis=1)).max()
        flow.data **= inflation
        flow.data /= np.repeat(flow.sum(axis=1), np.diff(flow.indptr))
        iterations += 1
    return connected_components(flow)[1], {"inflation": inflation, "iterations": iterations, "probes": []}
