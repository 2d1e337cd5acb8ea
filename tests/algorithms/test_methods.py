import json
import subprocess
import sys

import numpy as np
import pytest

from commfind.algorithms.graph import adjacency_of
from commfind.algorithms.methods import METHODS, needs_reference
from commfind.settings.methods import GraclusSettings, LeidenSettings, MclSettings
from tests.algorithms.graphs import citation_like, cluster, graph, members, ring_of_cliques, weighted


@pytest.mark.parametrize("method", METHODS)
def test_defaults_give_int32_labels_and_json_facts(method):
    found = cluster(method, ring_of_cliques(3, 40), {"reference_sizes": {40: 3}})
    assert found.labels.dtype == np.int32
    assert found.labels.tolist() == [1] * 40 + [2] * 40 + [3] * 40
    assert json.loads(json.dumps(found.facts, allow_nan=False)) == found.facts


@pytest.mark.parametrize("method", METHODS)
def test_nodes_without_edges_are_singletons(method):
    assert cluster(method, graph([(2, 2)]), {"reference_sizes": {1: 3}}).labels.tolist() == [1, 2, 3]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("scale", [1e-60, 1, 1e60])
def test_weights_part_a_complete_graph_at_any_scale(method, scale):
    ones, others = np.triu_indices(6, 1)
    adjacency = adjacency_of(ones, others, 6, np.where(ones % 2 == others % 2, 100, 0.001) * scale)
    assert members(cluster(method, adjacency, {"reference_sizes": {3: 2}}).labels) == [[0, 2, 4], [1, 3, 5]]


@pytest.mark.parametrize("method", METHODS)
def test_weights_that_differ_beyond_single_precision_do_no_harm(method):
    adjacency = weighted(citation_like(1000, seed=1), seed=1)
    adjacency.data **= 30
    found = cluster(method, adjacency, {"reference_sizes": {10: 300}})
    heaviest = np.unravel_index(adjacency.argmax(), adjacency.shape)
    assert found.labels[heaviest[0]] == found.labels[heaviest[1]]
    assert np.bincount(found.labels)[1:].all()
    assert method != "graclus" or found.labels.max() == 300


def test_only_match_needs_a_reference():
    assert needs_reference(LeidenSettings())
    assert needs_reference(GraclusSettings())
    assert not needs_reference(MclSettings())
    assert not needs_reference(LeidenSettings(resolution=0.1))
    assert not needs_reference(LeidenSettings(engine="leidenalg", quality="surprise"))


def test_the_driver_side_loads_no_heavy_library():
    script = (
        "import sys, commfind.algorithms.methods; print({'numba', 'igraph', 'pyspark', 'pandas'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
