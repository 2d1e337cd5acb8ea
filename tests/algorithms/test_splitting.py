from itertools import combinations

import numpy as np
import pytest
from hypothesis import given

from commfind.algorithms.graph import size_counts
from tests.algorithms.graphs import citation_like, cluster, edge_lists, graph, members, ring_of_cliques, weighted


def split(adjacency, size_range, inflation=2):
    return cluster("mcl", adjacency, {"size_range": size_range}, inflation=inflation, split=True)


def test_groups_that_hang_on_one_hub_come_apart():
    # Each group is a star of ten nodes, or twelve for the last. The hub, 102, is linked to them all and to a leaf.
    centres = np.minimum(np.arange(102) // 10, 9) * 10
    adjacency = graph([*enumerate(centres), *((102, node) for node in range(104))])
    assert cluster("mcl", adjacency, inflation=2).labels.max() == 1
    found = split(adjacency, (5, 20))
    assert members(found.labels) == [list(range(90, 104)), *np.arange(90).reshape(9, 10).tolist()]
    assert found.facts["split"] == {
        "clusters": 1, "articles": 104, "pieces": 10, "too_large": 0, "too_large_articles": 0,
    }  # fmt: skip


def test_a_cluster_without_hubs_is_split_by_a_higher_inflation():
    ring = ring_of_cliques(4, 5)
    assert cluster("mcl", ring, inflation=1.1).labels.max() == 1
    assert size_counts(split(ring, (5, 5), inflation=1.1).labels) == {5: 4}


@pytest.mark.parametrize(
    "edges",
    [
        list(combinations(range(41), 2)),
        [(0, leaf) for leaf in range(1, 41)],
        [*((0, leaf) for leaf in range(1, 41)), (1, 2), (3, 4), (5, 6)],
    ],
    ids=["clique", "star", "star with a few pairs"],
)
def test_what_has_no_parts_stays_whole_and_is_counted(edges):
    found = split(graph(edges), (5, 20))
    assert found.labels.max() == 1
    assert found.facts["split"] == {
        "clusters": 0, "articles": 0, "pieces": 0, "too_large": 1, "too_large_articles": 41,
    }  # fmt: skip


def assert_only_large_clusters_changed(adjacency, size_range, inflation):
    before, found = cluster("mcl", adjacency, inflation=inflation).labels, split(adjacency, size_range, inflation)
    for nodes in members(found.labels):
        (whole,) = set(before[nodes])
        assert (before == whole).sum() > size_range[1] or (before == whole).sum() == len(nodes)
    return found.facts["split"]


@given(edge_lists)
def test_pieces_lie_inside_clusters_that_were_too_large(edges):
    assert_only_large_clusters_changed(graph(edges), (2, 4), 1.5)


def test_a_weighted_graph_is_split_too():
    facts = assert_only_large_clusters_changed(weighted(citation_like(2000, seed=1), seed=1), (10, 40), 1.3)
    assert facts["pieces"] > facts["clusters"] > 0
