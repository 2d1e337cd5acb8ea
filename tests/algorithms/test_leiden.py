import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from pydantic import ValidationError

from commfind.algorithms import leiden, resolution
from commfind.algorithms.graph import size_counts
from commfind.algorithms.moving import move_nodes
from commfind.algorithms.resolution import log_size_gaps
from commfind.errors import CommfindError
from tests.algorithms.graphs import citation_like, cluster, edge_lists, graph, members, ring_of_cliques


@pytest.fixture(params=["small", "large"])
def _either_size(request, monkeypatch):
    if request.param == "large":
        monkeypatch.setattr(leiden, "LARGE_EDGES", 1)
        monkeypatch.setattr(resolution, "SAMPLE_EDGES", 1500)


@pytest.mark.usefixtures("_either_size")
@pytest.mark.parametrize("engine", ["igraph", "leidenalg"])
def test_cliques_are_found_and_scored(engine):
    found = cluster("leiden", ring_of_cliques(6, 5), resolution=0.5, engine=engine)
    assert found.labels.tolist() == np.repeat(np.arange(1, 7), 5).tolist()
    assert found.facts["quality"] == 6 * (10 - 0.5 * 10)


@pytest.mark.usefixtures("_either_size")
def test_clusters_are_connected_and_depend_only_on_the_seed():
    adjacency = citation_like(2000, seed=1)
    first, again, other = (cluster("leiden", adjacency, resolution=0.02, seed=seed).labels for seed in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()
    network = nx.from_scipy_sparse_array(adjacency)
    assert all(nx.is_connected(network.subgraph(nodes)) for nodes in members(first))


@pytest.mark.usefixtures("_either_size")
def test_stopping_early_costs_next_to_nothing():
    adjacency = citation_like(5000, seed=2)
    early, full = (
        cluster("leiden", adjacency, resolution=0.005, **options).facts for options in ({}, {"tolerance": 0})
    )
    assert early["iterations"] < full["iterations"] == 10
    assert 0.995 * full["quality"] < early["quality"] <= full["quality"]


def test_more_starts_keep_the_best():
    adjacency = citation_like(1000, seed=3)
    qualities = [cluster("leiden", adjacency, resolution=0.02, starts=n).facts["quality"] for n in range(1, 9)]
    assert qualities == sorted(qualities)
    assert qualities[-1] > qualities[0]


def test_leidenalg_caps_the_size():
    found = cluster("leiden", ring_of_cliques(3, 10), resolution=0.01, engine="leidenalg", max_size=4)
    assert np.bincount(found.labels).max() == 4


@pytest.mark.parametrize("quality", ["modularity", "rber", "significance", "surprise"])
def test_further_quality_functions_find_the_cliques(quality):
    found = cluster("leiden", ring_of_cliques(5, 6), {"reference_sizes": {6: 5}}, engine="leidenalg", quality=quality)
    assert size_counts(found.labels) == {6: 5}


def test_the_options_of_leidenalg_are_not_ignored_by_igraph():
    with pytest.raises(ValidationError, match=r"set leiden\.engine to leidenalg"):
        cluster("leiden", ring_of_cliques(3, 3), resolution=0.1, max_size=4)


def test_size_gaps_count_each_node():
    # Sorted by size, the nodes pair up as 1-2, 1-2, 4-2, 4-2, 4-2 and 4-2.
    assert log_size_gaps({1: 2, 4: 1}, {2: 30}) == pytest.approx((math.log(2), math.log(2) / 3))


@pytest.mark.usefixtures("_either_size")
@pytest.mark.parametrize("hidden", [0.004, 0.06])
def test_matching_recovers_a_resolution_from_sizes_alone(hidden):
    adjacency = citation_like(4000, seed=4)
    sizes = size_counts(cluster("leiden", adjacency, resolution=hidden).labels)
    found = cluster("leiden", adjacency, {"reference_sizes": sizes})
    assert hidden / 1.6 < found.facts["resolution"] < hidden * 1.6
    assert len(found.facts["probes"]) <= 8
    assert found.labels.tolist() == cluster("leiden", adjacency, resolution=found.facts["resolution"]).labels.tolist()


def test_matching_ends_where_no_resolution_reaches_the_sizes():
    found = cluster("leiden", graph([(0, 1), (2, 3)]), {"reference_sizes": {4: 1}})
    assert members(found.labels) == [[0, 1], [2, 3]]


def test_matching_needs_a_reference():
    with pytest.raises(CommfindError, match="Give a number"):
        cluster("leiden", ring_of_cliques(3, 3))


@given(edge_lists)
def test_after_local_moving_no_single_move_gains(edges):
    adjacency = graph(edges)
    nodes = np.arange(adjacency.shape[0])
    labels = move_nodes(adjacency, nodes * 0, 0.25, nodes, sweeps=100)
    quality = leiden.cpm_quality(adjacency, labels, 0.25)
    for node in nodes:
        for target in {*labels, len(nodes)}:
            assert leiden.cpm_quality(adjacency, np.where(nodes == node, target, labels), 0.25) <= quality
