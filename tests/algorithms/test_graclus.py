import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from commfind.algorithms.graclus import normalised_association
from commfind.algorithms.graph import simple_graph, size_counts
from commfind.ingest.edges import read_edges
from commfind.ingest.paths import find_files
from commfind.settings.inputs import InputSettings
from tests.algorithms.graphs import citation_like, cluster, edge_lists, graph, ring_of_cliques


def test_cliques_are_found_and_scored():
    found = cluster("graclus", ring_of_cliques(8, 6), {"reference_sizes": {4: 4, 8: 4}})
    assert found.labels.tolist() == np.repeat(np.arange(1, 9), 6).tolist()
    assert found.facts == {"k": 8, "normalised_association": pytest.approx(8 * 30 / 32)}


@given(edge_lists, st.integers(1, 30))
def test_there_are_exactly_k_clusters_or_one_for_each_node(edges, k):
    adjacency = graph(edges)
    assert len(set(cluster("graclus", adjacency, clusters=k).labels)) == min(k, adjacency.shape[0])


def test_no_node_gains_by_joining_a_neighbour():
    adjacency = citation_like(300, seed=1)
    labels = cluster("graclus", adjacency, clusters=40, sweeps=100).labels
    score = normalised_association(adjacency, labels)
    for node, neighbour in zip(*adjacency.nonzero(), strict=True):
        moved = np.where(np.arange(len(labels)) == node, labels[neighbour], labels)
        assert normalised_association(adjacency, moved) <= score + 1e-12 or len(set(moved)) < 40


def test_a_hub_does_not_stall_the_coarsening():
    said = []
    cluster("graclus", graph([(0, leaf) for leaf in range(1, 5000)]), {"progress": said.append}, clusters=3)
    assert said == ["coarsening 5,000 nodes", "refining 5,000 nodes"]


def test_many_tiny_components_do_not_use_up_the_clusters():
    ring = np.column_stack(ring_of_cliques(4, 20).nonzero())
    found = cluster("graclus", graph([*ring, *((node, node + 1) for node in range(80, 100, 2))]), clusters=5)
    assert size_counts(found.labels) == {20: 5}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "k", "original"), [("cora/edges.tsv.gz", 3000, 1167.3), ("hepth/citations.csv.gz", 2774, 792.4)]
)
def test_it_scores_at_least_as_high_as_the_original_program(real_data, file, k, original):
    _, adjacency = simple_graph(*read_edges(find_files(real_data / file), InputSettings()).columns)
    assert cluster("graclus", adjacency, clusters=k).facts["normalised_association"] >= original
