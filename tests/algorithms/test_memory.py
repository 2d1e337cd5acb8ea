import subprocess
import sys

import numpy as np
import pytest

from benchmarks.corpus import write_corpus
from commfind.algorithms.graph import adjacency_of
from commfind.algorithms.memory import PROCESS_BYTES, GraphShape, forecast_bytes, require_memory, shape_of
from commfind.algorithms.methods import load_method
from commfind.errors import CommfindError
from commfind.settings.loading import load_settings
from commfind.settings.methods import LeidenSettings, MclSettings
from tests.algorithms.graphs import citation_like, cluster, graph

LARGE = GraphShape(nodes=2_000_000, edges=7_000_000, sum_squared_degrees=10**9, leaves=1_000_000)


def mcl_bytes(shape=LARGE, **settings):
    return forecast_bytes("mcl", MclSettings(**settings), shape)


PEAKS = """
import re, sys
from commfind.cli.cluster import cluster

*options, tiny, large = sys.argv[1:]
for edges in (tiny, large):
    cluster.main([edges, *options], standalone_mode=False)
    print(1024 * int(re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1]))
"""


@pytest.fixture(scope="module")
def edge_list(tmp_path_factory):
    write_corpus(folder := tmp_path_factory.mktemp("graph"), scale=0.06, seed=1, graph_only=True)
    return folder / "graph.tsv"


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
@pytest.mark.parametrize("setting", ["mcl.inflation=2", "leiden.resolution=0.002", "graclus.clusters=8000"])
def test_the_forecast_covers_the_measured_peak_and_grows_as_it_does(edge_list, tmp_path, setting):
    method = setting.split(".")[0]
    settings, ends = getattr(load_settings(None, [setting]), method), np.loadtxt(edge_list, np.int32).T
    forecast = forecast_bytes(method, settings, shape_of(adjacency_of(*ends, ends.max() + 1)))
    load_method(method, settings)  # Compiling takes memory too, so it is done here.
    (tiny := tmp_path / "tiny.tsv").write_text("1\t2\n2\t3\n")
    options = ["--method", method, "--set", setting, "--threads", "2", "--out", tmp_path / "clusters.tsv"]
    printed = subprocess.check_output([sys.executable, "-c", PEAKS, *options, tiny, edge_list], text=True)
    idle, peak = map(int, printed.split())
    assert peak <= forecast
    assert 0.4 < (peak - idle) / (forecast - PROCESS_BYTES) < 2.5


def test_a_hub_counts_with_a_capped_degree():
    star = graph([(0, leaf) for leaf in range(1, 5001)])
    assert shape_of(star) == GraphShape(5001, 5000, sum_squared_degrees=1000**2 + 5000, leaves=5000)


def test_the_refusal_gives_the_figure_and_a_setting_that_fits():
    needed, available = mcl_bytes(inflation=1.4), mcl_bytes(inflation=2)
    require_memory("mcl", MclSettings(inflation=1.4), LARGE, needed)
    with pytest.raises(CommfindError, match=rf"1\.4 needs about {needed / 1e9:.1f} GB.* set mcl\.inflation to 2\.0"):
        require_memory("mcl", MclSettings(inflation=1.4), LARGE, available)


def test_no_setting_is_named_where_none_would_do():
    with pytest.raises(CommfindError, match="or a smaller graph"):
        require_memory("leiden", LeidenSettings(engine="leidenalg"), LARGE, 10**9)


def test_the_automatic_inflation_stops_at_a_step_that_cannot_fit():
    adjacency = citation_like(1500, seed=4)
    context = {"size_range": (50, 350), "available_bytes": mcl_bytes(shape_of(adjacency))}
    with pytest.raises(CommfindError, match=r"inflation 1\.7 needs"):
        cluster("mcl", adjacency, context)
