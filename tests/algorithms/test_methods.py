import json
import subprocess
import sys

import numpy as np
import pytest

from commfind.algorithms.methods import METHODS, needs_reference
from commfind.settings.methods import GraclusSettings, LeidenSettings, MclSettings
from tests.algorithms.graphs import cluster, graph, ring_of_cliques


@pytest.mark.parametrize("method", METHODS)
def test_defaults_give_int32_labels_and_json_facts(method):
    found = cluster(method, ring_of_cliques(3, 40), {"reference_sizes": {40: 3}})
    assert found.labels.dtype == np.int32
    assert found.labels.tolist() == [1] * 40 + [2] * 40 + [3] * 40
    assert json.loads(json.dumps(found.facts, allow_nan=False)) == found.facts


@pytest.mark.parametrize("method", METHODS)
def test_nodes_without_edges_are_singletons(method):
    assert cluster(method, graph([(2, 2)]), {"reference_sizes": {1: 3}}).labels.tolist() == [1, 2, 3]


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
