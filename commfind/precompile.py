"""`python -m commfind.precompile` does once what would otherwise slow the first run, or the start of every run."""

import subprocess
import sys
import tempfile
from itertools import product

import numpy as np

from commfind.algorithms.divergence import mean_divergences
from commfind.algorithms.graph import adjacency_of
from commfind.algorithms.methods import METHODS, Context, cluster_graph
from commfind.algorithms.nearest import heaviest, nearest
from commfind.algorithms.shuffle import shuffle_citations
from commfind.algorithms.tokens import hash_tokens
from commfind.settings import Settings
from commfind.spark.class_archive import ARCHIVE


def precompile() -> None:
    """Compile the kernels into their disk cache."""
    citing, cited = np.random.default_rng(0).integers(0, 400, (2, 4000), dtype=np.int32)
    context = Context(threads=1, progress=lambda text: None, reference_sizes={40: 10})
    for method, weights in product(METHODS, (None, np.ones(len(citing)))):
        cluster_graph(method, adjacency_of(citing, cited, 400, weights), getattr(Settings(), method), context)
    vectors = adjacency_of(citing, cited, 400)
    nearest(vectors, np.arange(400), heaviest(vectors, 10), 5)
    shuffle_citations(citing, cited, attempts=10, seed=0)
    # Arrow's buffers are read-only, and numba compiles for that.
    mean_divergences(np.arange(3), np.frombuffer(bytes(16), np.uint64), np.arange(2), [2])
    hash_tokens(np.arange(2), np.frombuffer(bytes(1), np.uint8))


def run_demo() -> None:
    """A first run compiles the remaining kernels, and leaves the archive of Java classes."""
    ARCHIVE.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", "commfind", "demo", "--out", folder], capture_output=True)


if __name__ == "__main__":
    precompile()
    run_demo()
