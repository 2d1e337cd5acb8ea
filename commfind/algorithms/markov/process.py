"""The MCL process: iterate until the flow settles, then read the clusters from it."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, pairwise

import numpy as np
from scipy.sparse import csr_array

from commfind.algorithms.markov.attractors import read_clusters
from commfind.algorithms.markov.columns import ENTRY, Flow, Rules, iterate_columns, new_scratch
from commfind.algorithms.markov.twins import Twins, first_flow
from commfind.algorithms.memory import LARGE_EXPANSION, shape_of
from commfind.errors import CommfindError
from commfind.settings.methods import MclSettings

MAX_ITERATIONS = 10_000
SKIPPING_ITERATIONS = 300
"""Skipping can keep a few columns from settling. Most flows settle long before this, and the rest go on without it."""
UNDERFLOW = 1e-15
"""Entries below this share of their peak go even without skipping, since their products would round to zero."""
HEAD = 30
"""After a large first expansion, only entries of HEAD times the skipping share are stored."""
GREAT_HUB = 5000
BUFFER_ENTRIES = 1 << 20
MAX_GROWTH = 32
PACKED = np.uint64
"""An entry as one number, which NumPy copies much faster than a record."""

_thread = threading.local()


def markov_clusters(
    adjacency: csr_array,
    twins: Twins,
    inflation: float,
    skip: float,
    settings: MclSettings,
    threads: int,
    progress: Callable[[str], None],
) -> tuple[np.ndarray, int]:
    """Each node's cluster, and the number of iterations.

    The first iterate is by far the largest, and mostly tails of tiny entries. A tail counts in its own column's next
    step and hardly in any other's. So on a large graph it is not stored, but computed again for that step.
    """
    flow = origin = first_flow(adjacency, twins)
    drop_tails = skip > 0 and _has_large_expansion(adjacency)
    with ThreadPoolExecutor(threads, initializer=_equip, initargs=(twins.sizes,)) as pool:
        for iteration in range(1, MAX_ITERATIONS + 1):
            least = max(skip, UNDERFLOW) if iteration <= SKIPPING_ITERATIONS else UNDERFLOW
            rules = _rules(inflation, least, settings)
            heads_only = drop_tails and iteration == 1
            blocks = 8 * threads + len(twins.sizes) // 2048
            flow, chaos = _iterate(pool, blocks, flow, origin, rules, least * HEAD if heads_only else least)
            origin = origin if heads_only else flow
            progress(f"iteration {iteration}, chaos {chaos:.3g}")
            if chaos < settings.chaos and not heads_only:
                return read_clusters(flow, twins), iteration
    raise CommfindError(f"MCL has not settled after {MAX_ITERATIONS:,} iterations. Raise mcl.chaos or mcl.inflation.")


def _rules(inflation: float, skip: float, settings: MclSettings) -> Rules:
    return Rules(
        np.float32(inflation),
        np.float32(settings.cutoff),
        settings.select,
        settings.recover,
        settings.recover_mass,
        skip=np.float32(skip),
        faint=np.float32(skip ** (1 / inflation)),
    )


def _has_large_expansion(adjacency: csr_array) -> bool:
    """One great hub is enough: at a low inflation, each of its neighbours keeps an entry for every other."""
    return shape_of(adjacency).sum_squared_degrees > LARGE_EXPANSION or np.diff(adjacency.indptr).max() > GREAT_HUB


def _equip(sizes: np.ndarray) -> None:
    _thread.scratch = new_scratch(sizes)
    _thread.buffer = np.empty(len(sizes) + BUFFER_ENTRIES, PACKED)


def _iterate(
    pool: ThreadPoolExecutor, blocks: int, flow: Flow, origin: Flow, rules: Rules, keep: float
) -> tuple[Flow, float]:
    """The next iterate and its greatest chaos. A column's result does not depend on its block or thread."""
    result = Flow(np.zeros_like(flow.starts), np.empty(0, ENTRY), np.empty_like(flow.peaks), np.empty_like(flow.peaks))

    def compute(bounds: tuple[int, int]) -> list[tuple[int, np.ndarray, float]]:
        (column, stop), parts = bounds, []
        target = result._replace(entries=_thread.buffer.view(ENTRY))
        while column < stop:
            column, length, chaos = iterate_columns(
                column, stop, flow, origin, origin is not flow, rules, np.float32(keep), _thread.scratch, target
            )
            parts.append((column, _thread.buffer[:length].copy(), chaos))
        return parts

    # Joining the parts at the end would hold every entry twice. Spare room costs nothing until it is written to.
    columns, entries, stored, worst = len(flow.peaks), np.empty(0, PACKED), 0, 0.0
    bounds = pairwise(np.linspace(0, columns, blocks + 1, dtype=int).tolist())
    for done, part, chaos in chain.from_iterable(pool.map(compute, bounds)):
        end = stored + len(part)
        if end > len(entries):
            entries, filled = np.empty(min(2 * end * columns // done, MAX_GROWTH * end), PACKED), entries[:stored]
            entries[:stored] = filled
            del filled
        entries[stored:end] = part
        stored, worst = end, max(worst, chaos)
    return result._replace(starts=np.cumsum(result.starts), entries=entries[:stored].view(ENTRY)), worst
