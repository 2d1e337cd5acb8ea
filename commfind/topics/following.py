"""Starting from the topics or areas of an earlier run, and keeping their numbers."""

import numpy as np
import pandas as pd
from scipy.sparse import block_array, csr_array

from commfind.algorithms.nearest import heaviest
from commfind.algorithms.succession import continuations

BONUS = 0.1
"""What a record gains by staying with its earlier group. Its ties to other records weigh 2 on average."""
KEPT = "earlier run"
"""The basis of a record that only this bonus holds in its topic."""


def overlaps(groups: np.ndarray, old: np.ndarray) -> csr_array:
    """The records in each group (a row) that had each earlier number (a column). An `old` of 0 stands for none."""
    had = old > 0
    return csr_array((np.ones(had.sum(), np.float32), (groups[had], old[had])), (groups.max() + 1, old.max() + 1))


def staying(graph: csr_array, sizes: np.ndarray, earlier: csr_array) -> tuple[csr_array, np.ndarray, np.ndarray]:
    """The graph with a weightless node for each earlier group, tied to its members; all weights; and first clusters."""
    nodes, anchors = earlier.shape
    start, main = np.arange(nodes + anchors), heaviest(earlier, 1)
    start[:nodes][np.diff(main.indptr) > 0] = nodes + main.indices
    bonus = (BONUS * earlier).astype(graph.dtype)
    return block_array([[graph, bonus], [bonus.T, None]], format="csr"), np.append(sizes, np.zeros(anchors)), start


def followed_numbers(earlier: csr_array, highest: int) -> np.ndarray:
    """Each group's number: that of the earlier group which it carries on, or else the next above `highest`."""
    shared, numbers = earlier.tocoo(), np.zeros(earlier.shape[0], np.int32)
    kept = continuations(pd.DataFrame({"old": shared.col, "new": shared.row, "shared": shared.data}))
    numbers[kept["new"]] = kept["old"]
    numbers[numbers == 0] = highest + 1 + np.arange(len(numbers) - len(kept))
    return numbers
