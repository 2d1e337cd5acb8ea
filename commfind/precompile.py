"""`python -m commfind.precompile` compiles every kernel into the disk cache, so that the first run does not wait."""

import numpy as np

from commfind.algorithms.divergence import mean_divergences
from commfind.algorithms.graph import adjacency_of
from commfind.algorithms.methods import METHODS, Context, cluster_graph
from commfind.algorithms.shuffle import shuffle_citations
from commfind.settings import Settings


def precompile() -> None:
    citing, cited = np.random.default_rng(0).integers(0, 400, (2, 4000), dtype=np.int32)
    context = Context(threads=1, progress=lambda text: None, reference_sizes={40: 10})
    for method in METHODS:
        cluster_graph(method, adjacency_of(citing, cited, 400), getattr(Settings(), method), context)
    shuffle_citations(citing, cited, attempts=10, seed=0)
    # Arrow's buffers are read-only, and numba compiles for that.
    mean_divergences(np.arange(3), np.frombuffer(bytes(16), np.uint64), np.arange(2), [2])


if __name__ == "__main__":
    precompile()
