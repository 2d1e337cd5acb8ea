import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError
from scipy.sparse import csr_array, diags_array

from commfind.algorithms.graph import cpm_quality, size_counts
from commfind.algorithms.leiden import leiden_clusters, resolution, workers
from commfind.algorithms.leiden.resolution import log_size_gaps
from commfind.errors import CommfindError
from commfind.settings.methods import LeidenSettings
from tests.algorithms.graphs import citation_like, cluster, edge_lists, graph, members, ring_of_cliques, weighted

ENGINES = ["native", "igraph", "leidenalg"]


@pytest.fixture(params=["whole", "sampled"])
def _either_size(request, monkeypatch):
    if request.param == "sampled":
        monkeypatch.setattr(resolution, "LARGE_EDGES", 1)
        monkeypatch.setattr(resolution, "SAMPLE_EDGES", 1500)


@pytest.mark.parametrize("engine", ENGINES)
def test_cliques_are_found_and_scored(engine):
    found = cluster("leiden", ring_of_cliques(6, 5), resolution=0.5, engine=engine)
    assert found.labels.tolist() == np.repeat(np.arange(1, 7), 5).tolist()
    assert found.facts["quality"] == 6 * (10 - 0.5 * 10)


def test_clusters_are_connected_and_depend_only_on_the_seed():
    adjacency = citation_like(2000, seed=1)
    first, again, other = (cluster("leiden", adjacency, resolution=0.02, seed=seed).labels for seed in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()
    network = nx.from_scipy_sparse_array(adjacency)
    assert all(nx.is_connected(network.subgraph(nodes)) for nodes in members(first))


def test_stopping_early_costs_next_to_nothing(monkeypatch):
    monkeypatch.setattr("commfind.algorithms.leiden.FULL_TOLERANCE_EDGES", 1)
    adjacency = citation_like(5000, seed=2)
    early, full = (cluster("leiden", adjacency, resolution=0.005, tolerance=each).facts for each in (0.003, 0))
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


def test_the_options_of_leidenalg_are_not_ignored_by_another_engine():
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


@given(edge_lists, st.sampled_from([0.01, 0.25, 0.9, 3]), st.integers(1, 4))
def test_from_any_start_clusters_are_connected_and_no_worse(edges, price, count):
    adjacency = weighted(graph(edges), seed=0)
    start = np.arange(adjacency.shape[0]) % count
    found = leiden_clusters(adjacency, price, LeidenSettings(iterations=1), start=start)
    network = nx.from_scipy_sparse_array(adjacency)
    assert all(nx.is_connected(network.subgraph(nodes)) for nodes in members(found.labels))
    assert found.quality == pytest.approx(cpm_quality(adjacency, found.labels, price), abs=1e-4)
    assert found.quality >= cpm_quality(adjacency, start, price) - 1e-4


@given(edge_lists)
def test_in_the_end_no_single_move_gains(edges):
    adjacency = graph(edges)
    nodes, found = np.arange(adjacency.shape[0]), leiden_clusters(adjacency, 0.25, LeidenSettings(tolerance=0))
    for node in nodes:
        for target in {*found.labels, len(nodes)}:
            assert cpm_quality(adjacency, np.where(nodes == node, target, found.labels), 0.25) <= found.quality


@pytest.mark.parametrize("has_weights", [False, True])
@pytest.mark.parametrize("reference", ["igraph", "leidenalg"])
def test_the_quality_is_that_of_the_libraries(reference, has_weights):
    adjacency = weighted(citation_like(3000, seed=5), seed=5) if has_weights else citation_like(3000, seed=5)
    ours, theirs = (cluster("leiden", adjacency, resolution=0.01, engine=each) for each in ("native", reference))
    assert theirs.facts["quality"] == pytest.approx(cpm_quality(adjacency, theirs.labels, 0.01))
    assert cpm_quality(adjacency, ours.labels, 0.01) == pytest.approx(theirs.facts["quality"], rel=0.005)


def test_threads_do_not_change_the_result(monkeypatch):
    monkeypatch.setattr(workers, "SMALLEST_RANGE", 1)
    adjacency = weighted(citation_like(5000, seed=6), seed=6)
    found = [leiden_clusters(adjacency, 0.01, threads=threads) for threads in (1, 2, 5)]
    assert len({(each.labels.tobytes(), each.quality) for each in found}) == 1


@pytest.mark.parametrize("scale", [2.0**-150, 2.0**150])
def test_neither_the_scale_of_the_weights_nor_loops_matter(scale):
    adjacency = weighted(citation_like(1000, seed=7), seed=7)
    changed = csr_array((adjacency + diags_array(np.ones(adjacency.shape[0]))) * scale)
    assert leiden_clusters(changed, 0.01 * scale).labels.tolist() == leiden_clusters(adjacency, 0.01).labels.tolist()


def test_a_heavy_node_stays_out_and_a_weightless_one_links_others():
    path = graph([(0, 1), (1, 2), (2, 3)])
    found = leiden_clusters(path, 0.5, node_weights=np.array([1, 0, 1, 10]))
    assert members(found.labels) == [[0, 1, 2], [3]]
    assert found.quality == 2 - 0.5 * 1 * 1


def test_the_start_decides_between_equally_good_clusterings():
    ring = graph([(node, (node + 1) % 6) for node in range(6)])
    for start in ([7, 7, 3, 3, 9, 9], [1, 2, 2, 3, 3, 1]):
        assert sorted(members(leiden_clusters(ring, 0.75, start=np.array(start)).labels)) == sorted(members(start))
