"""The threads that Leiden's steps share their work among."""

from collections.abc import Callable
from concurrent.futures import Executor
from itertools import pairwise
from queue import SimpleQueue

import numpy as np

from commfind.algorithms.leiden.kernels import Tally

RANGES_PER_THREAD = 8
SMALLEST_RANGE = 200


class Workers:
    """Threads with one tally each, for a network of at most this many nodes."""

    def __init__(self, pool: Executor, threads: int, nodes: int) -> None:
        tallies = [Tally(np.zeros(nodes, np.float32), np.empty(nodes + 1, np.uint32)) for _ in range(threads)]
        self.tally = tallies[0]
        """For the calling thread, while no work is shared."""
        self._pool, self._threads, self._free = pool, threads, SimpleQueue[Tally]()
        for tally in tallies:
            self._free.put(tally)

    def share(self, kernel: Callable[..., None], count: int, *arguments: object) -> None:
        """Call `kernel(first, stop, tally, *arguments)` on ranges that together run from 0 up to `count`."""
        ranges = min(RANGES_PER_THREAD * self._threads, count // SMALLEST_RANGE)
        if self._threads == 1 or ranges <= 1:
            kernel(0, count, self.tally, *arguments)
            return

        def work(bounds: tuple[int, int]) -> None:
            tally = self._free.get()
            try:
                kernel(*bounds, tally, *arguments)
            finally:
                self._free.put(tally)

        list(self._pool.map(work, pairwise(count * step // ranges for step in range(ranges + 1))))
