"""A map of nested groups in two dimensions. Each group is a disc that holds its members and overlaps no sibling.

Discs are packed from the smallest level up, and then turned from the top down to face what they are related to.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.spatial import KDTree

from commfind.algorithms.graph import contract, without_loops
from commfind.algorithms.scaling import shares

GAP = 1.06
"""Discs are packed as if they were this much wider."""
PACKING_STEPS = 150
SMOOTHING_STEPS = 16
_NODES_AT_ONCE = 10_000
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


@dataclass(frozen=True)
class Discs:
    centres: np.ndarray
    """Points are complex numbers, here and throughout."""
    radii: np.ndarray


def nested_discs(links: csr_array, sizes: np.ndarray, levels: Sequence[np.ndarray]) -> Discs:
    """A disc for each node, with an area in proportion to its size. Together they fit in the unit circle.

    Each of the `levels` gives every node's group, from 0, and is coarser than the one before.
    """
    everything = np.zeros(len(sizes), np.int64)
    steps = list(zip([np.arange(len(sizes)), *levels], [*levels, everything], strict=True))
    radii, packed = [np.sqrt(sizes)], []
    for inner, outer in steps:
        graph, parents = without_loops(contract(links, inner)), np.zeros(inner.max() + 1, np.int64)
        parents[inner] = outer
        offsets = pack(graph, parents, radii[-1] * GAP, spread_out(graph, parents, np.zeros(len(parents), complex)))
        rims = abs(offsets) + radii[-1] * GAP
        radii.append(rims[_highest(rims, parents)])
        packed.append((graph, parents, offsets))

    centres = np.zeros(1, complex)
    for graph, parents, offsets in reversed(packed):
        pulls = _pulls(graph, parents, centres)
        for members in _members(parents):
            offsets[members] = _facing(offsets[members], pulls[members])
        centres = centres[parents] + offsets
    return Discs(centres / radii[-1][0], radii[0] / radii[-1][0])


def fill_discs(graph: csr_array, groups: np.ndarray, discs: Discs) -> np.ndarray:
    """A point for each node in the disc of its group: near its neighbours there, and towards those elsewhere."""
    spread = spread_out(graph, groups, _pulls(graph, groups, discs.centres))
    return discs.centres[groups] + discs.radii[groups] * spread


def spread_out(graph: csr_array, groups: np.ndarray, start: np.ndarray) -> np.ndarray:
    """Points that fill the unit disc evenly, once for each group, with the neighbours in a group near each other.

    Each step moves every point towards the mean of its neighbours, and keeps its group from collapsing.
    """
    inside, even = shares(_inside(graph, groups)).astype(np.float64), _sunflowers(groups)
    slots = even[_in_strips(even, groups)]
    points = _whitened(start, groups) + even / 10
    for step in range(1, SMOOTHING_STEPS + 1):
        points = _whitened(points / 2 + inside @ points.real + 1j * (inside @ points.imag), groups)
        if step % (SMOOTHING_STEPS // 2) == 0:
            points[_in_strips(points, groups)] = slots
    return points


def pack(links: csr_array, groups: np.ndarray, radii: np.ndarray, start: np.ndarray) -> np.ndarray:
    """Centres for discs that overlap no other of their group, close around the origin, with related ones near."""
    points, towards = start * np.sqrt(np.bincount(groups, radii**2))[groups] * 1.3, shares(_inside(links, groups))
    has_links = np.diff(towards.indptr) > 0
    for heat in np.linspace(1, -0.3, PACKING_STEPS).clip(0):
        points += heat * (0.1 * (towards @ points - points * has_links) - 0.05 * points)
        for _ in range(2):
            first, second, apart, needed = _close_pairs(points, groups, radii)
            push = apart / abs(apart) * np.maximum(needed - abs(apart), 0) / (radii[first] ** 2 + radii[second] ** 2)
            np.add.at(points, first, 0.8 * push * radii[second] ** 2)
            np.subtract.at(points, second, 0.8 * push * radii[first] ** 2)
    first, _, apart, needed = _close_pairs(points, groups, radii)
    widening = np.ones(groups.max() + 1)
    np.maximum.at(widening, groups[first], needed / abs(apart))
    points *= widening[groups]
    # Stepping towards the farthest rim, by less each time, finds the centre of the smallest enclosing circle.
    for step in range(3, 100):
        farthest = _highest(abs(points) + radii, groups)[groups]
        points -= (points[farthest] + radii[farthest] * np.exp(1j * np.angle(points[farthest]))) / step
    return points * (np.bincount(groups) > 1)[groups]


def _close_pairs(
    points: np.ndarray, groups: np.ndarray, radii: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """The pairs of one group that may overlap, the step from the second to the first, and the distance they need."""
    # Each group lies on a plane of its own, and is measured in its largest diameter.
    relative = points / (2 * radii[_highest(radii, groups)])[groups]
    first, second = KDTree(np.c_[relative.real, relative.imag, 2 * groups]).query_pairs(1, output_type="ndarray").T
    apart = points[first] - points[second]
    return first, second, np.where(apart == 0, 1e-9, apart), radii[first] + radii[second]


def _highest(values: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """For each group, the member with the highest value."""
    return np.lexsort((values, groups))[np.cumsum(np.bincount(groups)) - 1]


def _inside(graph: csr_array, groups: np.ndarray) -> csr_array:
    """The graph without the edges between groups."""
    kept = np.flatnonzero(np.repeat(groups, np.diff(graph.indptr)) == groups[graph.indices])
    starts = np.searchsorted(kept, graph.indptr).astype(graph.indptr.dtype)
    return csr_array((graph.data[kept], graph.indices[kept], starts), shape=graph.shape)


def _pulls(graph: csr_array, groups: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """For each node, the sum of the directions to the groups of its neighbours in other groups."""
    pulls, own = np.empty(len(groups), complex), centres.astype(np.complex64)[groups]
    for start in range(0, len(groups), _NODES_AT_ONCE):
        edges = graph[some := slice(start, start + _NODES_AT_ONCE)]
        steps = own[edges.indices] - np.repeat(own[some], np.diff(edges.indptr))
        edges.data = steps * (edges.data / np.maximum(abs(steps), 1e-20))
        pulls[some] = edges.sum(axis=1)
    return pulls


def _facing(offsets: np.ndarray, pulls: np.ndarray) -> np.ndarray:
    """The points, turned and perhaps mirrored so that they lie in the directions of their pulls."""
    best = max((offsets, offsets.conj()), key=lambda points: abs(np.vdot(points, pulls)))
    return best * np.exp(1j * np.angle(np.vdot(best, pulls)))


def _whitened(points: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each group centred, with x and y uncorrelated and spread as widely as in the unit disc."""
    sizes = np.bincount(groups)

    def mean(values: np.ndarray) -> np.ndarray:
        return (np.bincount(groups, values) / sizes)[groups]

    def standard(values: np.ndarray) -> np.ndarray:
        return values / np.sqrt(mean(values**2) + 1e-18)

    x, y = standard(points.real - mean(points.real)), points.imag - mean(points.imag)
    return (x + 1j * standard(y - x * mean(x * y))) / 2


def _sunflowers(groups: np.ndarray) -> np.ndarray:
    """For the members of each group, evenly spaced points in the unit disc."""
    rank = _ranks(np.argsort(groups, kind="stable"), groups)
    return np.sqrt((rank + 0.5) / (np.bincount(groups)[groups] + 0.5)) * np.exp(1j * _GOLDEN_ANGLE * rank)


def _in_strips(points: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """The order by group, by vertical strip, and by height. Two sets of points in this order correspond."""
    strips = _ranks(np.lexsort((points.real, groups)), groups) // np.ceil(np.sqrt(np.bincount(groups)))[groups]
    return np.lexsort((points.imag, strips, groups))


def _ranks(order: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Each node's place within its group, for an order that goes group by group."""
    sizes, places = np.bincount(groups), np.empty(len(order), np.int64)
    places[order] = np.arange(len(order))
    return places - (np.cumsum(sizes) - sizes)[groups]


def _members(groups: np.ndarray) -> list[np.ndarray]:
    return np.split(np.argsort(groups, kind="stable"), np.cumsum(np.bincount(groups))[:-1])
