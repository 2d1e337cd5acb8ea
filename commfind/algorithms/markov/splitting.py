"""Splitting the clusters that are too large. They lie at the centre of a field, around its most cited articles."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from commfind.algorithms.graph import with_edges

INFLATION_FACTORS = (1.06, 1.12, 1.25, 1.5, 2, 3)
"""Each round's inflation, as a multiple of the whole graph's."""
HUB_SHARE = 0.25
HUB_FACTOR = 3
"""A hub is linked to over HUB_SHARE of its cluster, and has over HUB_FACTOR times the mean number of links in it."""

Run = Callable[[csr_array, float], np.ndarray]
"""From a graph and an inflation to labels."""


def split_clusters(
    adjacency: csr_array, labels: np.ndarray, inflation: float, size_range: tuple[int, int], run: Run
) -> np.ndarray:
    """Cluster again inside each cluster above the size range, at a rising inflation. The others stay as they are.

    A split counts only if it gives a piece in the range, or two that are not below it. Otherwise the cluster stays
    whole for the next round, so that one which cannot be split is not worn down to crumbs.
    """
    (least, most), labels = size_range, labels.astype(np.int64)
    for factor in INFLATION_FACTORS:
        nodes = np.flatnonzero(np.bincount(labels)[labels] > most)
        if not len(nodes):
            break
        wholes = np.unique_inverse(labels[nodes]).inverse_indices
        edges = adjacency[nodes][:, nodes].tocoo()
        inner = with_edges(edges, wholes[edges.row] == wholes[edges.col])
        pieces = _pieces(inner, _find_hubs(inner, wholes), inflation * factor, run)
        _, firsts, sizes = np.unique(pieces, return_index=True, return_counts=True)
        in_range, not_below = (
            np.bincount(wholes[firsts], fits) for fits in ((sizes >= least) & (sizes <= most), sizes >= least)
        )
        is_split = ((in_range > 0) | (not_below > 1))[wholes]
        labels[nodes[is_split]] = labels.max() + 1 + pieces[is_split]
    return labels


def split_facts(before: np.ndarray, after: np.ndarray, most: int) -> dict[str, int]:
    """How many clusters were split and into how many pieces, and how many are still too large."""
    sizes = np.bincount(after)
    was_split = sizes[after] != np.bincount(before)[before]
    return {
        "clusters": len(np.unique(before[was_split])),
        "articles": int(was_split.sum()),
        "pieces": len(np.unique(after[was_split])),
        "too_large": int((sizes > most).sum()),
        "too_large_articles": int(sizes[sizes > most].sum()),
    }


def _find_hubs(inner: csr_array, wholes: np.ndarray) -> np.ndarray:
    degrees, sizes = np.diff(inner.indptr), np.bincount(wholes)
    return degrees > np.maximum(HUB_SHARE * sizes, HUB_FACTOR * np.bincount(wholes, degrees) / sizes)[wholes]


def _pieces(inner: csr_array, is_hub: np.ndarray, inflation: float, run: Run) -> np.ndarray:
    """Hubs draw all the flow at any inflation, so MCL runs without them.

    Each then joins the piece that it is most linked to, and the nodes that are linked only to hubs follow them.
    """
    edges = inner.tocoo()
    rest = with_edges(edges, ~is_hub[edges.row] & ~is_hub[edges.col])
    pieces, is_placed = run(rest, inflation), np.diff(rest.indptr) > 0
    for joining, leading in ((is_hub, is_placed), (~is_hub & ~is_placed, is_hub)):
        counted = joining[edges.row] & leading[edges.col]
        ends = edges.row[counted], pieces[edges.col[counted]]
        links = csr_array((edges.data[counted].astype(np.float64), ends), shape=inner.shape)
        linked = np.flatnonzero(np.diff(links.indptr))
        if len(linked):
            pieces[linked] = links[linked].argmax(axis=1)
    return pieces
