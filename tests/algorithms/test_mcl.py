import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import triu
from scipy.sparse.csgraph import connected_components

from benchmarks.clustering import agreement
from commfind.algorithms.graph import numbered_by_size, simple_graph
from commfind.algorithms.markov import process
from commfind.algorithms.markov.inflation import choose_inflation
from commfind.algorithms.markov.twins import find_twins
from commfind.ingest.edges import read_edges
from commfind.ingest.paths import find_files
from commfind.settings.inputs import InputSettings
from commfind.settings.methods import MclSettings
from tests.algorithms.graphs import citation_like, cluster, edge_lists, graph, members, ring_of_cliques, weighted


def dense_mcl(adjacency, inflation, cutoff=1e-4, select=1100, recover=1400):
    """The textbook process on a dense matrix."""
    flow = adjacency.toarray().astype(float)
    flow += np.diag(np.where(flow.any(axis=0), flow.max(axis=0), 1))
    flow /= flow.sum(axis=0)
    chaos = 1
    while chaos >= 1e-4:
        flow = flow @ flow
        for column in flow.T:
            ranked, kept = np.sort(column)[::-1], column >= cutoff
            if kept.sum() > select and (kept.sum() >= recover or column[kept].sum() >= 0.9):
                kept = column >= ranked[select - 1] * (1 - 1e-9)
            if kept.sum() < recover and column[kept].sum() < 0.9:
                kept = column >= ranked[min(recover, len(ranked)) - 1] * (1 - 1e-9)
            column *= kept / column[kept].sum()
        chaos = ((flow.max(axis=0) - (flow**2).sum(axis=0)) * (flow > 0).sum(axis=0)).max()
        flow = flow**inflation / (flow**inflation).sum(axis=0)
    attractors = np.flatnonzero(flow.diagonal())
    systems = connected_components(flow[np.ix_(attractors, attractors)] > 0)[1]
    return numbered_by_size(systems[(flow[attractors] > 0).argmax(axis=0)])


def test_two_triangles_part_at_their_bridge():
    found = cluster("mcl", graph([(0, 1), (1, 2), (0, 2), (2, 3), (3, 4), (4, 5), (3, 5)]), inflation=2)
    assert members(found.labels) == [[0, 1, 2], [3, 4, 5]]


def test_a_node_torn_between_two_clusters_joins_the_lower():
    path = graph([(node, node + 1) for node in range(4)])
    assert members(cluster("mcl", path, inflation=2).labels) == [[0, 1, 2], [3, 4]]


@pytest.mark.parametrize("inflation", [1.4, 2, 4])
@pytest.mark.parametrize("pruning", [{}, {"cutoff": 0.002, "select": 12, "recover": 20}])
def test_without_skipping_it_is_the_textbook_process(inflation, pruning):
    adjacency = citation_like(400, seed=1)
    assert len(find_twins(adjacency).sizes) < 330
    found = cluster("mcl", adjacency, inflation=inflation, skip=0, **pruning)
    assert members(found.labels) == members(dense_mcl(adjacency, inflation, **pruning))


@pytest.mark.parametrize("inflation", [1.4, 2])
def test_with_weights_it_is_the_textbook_process(inflation):
    adjacency = weighted(citation_like(400, seed=1), seed=1)
    adjacency.data = np.where(adjacency.data > 1, 2.5, 0.5)
    assert len(find_twins(adjacency.astype(bool)).sizes) < len(find_twins(adjacency).sizes) < 380
    found = cluster("mcl", adjacency, inflation=inflation, skip=0)
    assert members(found.labels) == members(dense_mcl(adjacency, inflation))


def test_twins_that_keep_their_own_flow_are_separate_clusters():
    three_by_three = graph([(a, b) for a in range(3) for b in range(3, 6)])
    assert members(cluster("mcl", three_by_three, inflation=4).labels) == [[node] for node in range(6)]


@given(edge_lists, st.sampled_from([1.1, 1.5, 2, 30]))
def test_no_cluster_spans_two_components(edges, inflation):
    adjacency = graph(edges)
    components = connected_components(adjacency)[1]
    for nodes in members(cluster("mcl", adjacency, inflation=inflation).labels):
        assert len(set(components[nodes])) == 1


@pytest.mark.parametrize("large_expansion", [0, 10**12])
def test_skipping_barely_changes_the_clusters(monkeypatch, large_expansion):
    monkeypatch.setattr(process, "LARGE_EXPANSION", large_expansion)
    adjacency = citation_like(4000, seed=2)
    exact, quick = (cluster("mcl", adjacency, inflation=2, **options).labels for options in ({"skip": 0}, {}))
    assert agreement(exact, quick) >= 0.999


def test_a_flow_that_skipping_holds_still_goes_on_without_it_and_settles():
    path = graph([(node, node + 1) for node in range(13)])
    labels, iterations = process.markov_clusters(path, find_twins(path), 1.3, 1e-3, MclSettings(), 1, lambda _: None)
    assert iterations > process.SKIPPING_ITERATIONS
    assert numbered_by_size(labels).tolist() == dense_mcl(path, 1.3).tolist()


def test_threads_and_buffers_do_not_change_the_result(monkeypatch):
    adjacency = citation_like(3000, seed=3)
    alone = cluster("mcl", adjacency, inflation=1.7)
    monkeypatch.setattr(process, "BUFFER_ENTRIES", 1)
    shared = cluster("mcl", adjacency, {"threads": 3}, inflation=1.7)
    assert (alone.labels.tolist(), alone.facts) == (shared.labels.tolist(), shared.facts)


def test_each_iteration_is_reported():
    said = []
    found = cluster("mcl", ring_of_cliques(4, 5), {"progress": said.append}, inflation=2)
    assert len(said) == found.facts["iterations"]
    assert said[1].startswith("inflation 2, iteration 2")


def test_a_hub_takes_its_leaves_and_leaves_triangles_alone():
    leaves, triangles = 100_000, 30_000
    first = 1 + leaves + 3 * np.arange(triangles)
    edges = [(0 * first, first), (first, first + 1), (first + 1, first + 2), (first, first + 2)]
    edges.append((np.zeros(leaves, int), 1 + np.arange(leaves)))
    found = cluster("mcl", graph(np.vstack([np.column_stack(ends) for ends in edges])), inflation=2)
    assert np.bincount(found.labels)[1:].tolist() == [leaves + 1] + [3] * triangles


@pytest.mark.parametrize(
    ("percentages", "best", "tried"),
    [
        ([40, 50, 50, 50, 50], 2.0, 1),
        ([2, 8, 27, 38, 45], 1.4, 4),
        ([2, 20, 10, 30, 30], 1.7, 3),
        ([0, 0, 0, 10, 20], 1.3, 5),
        ([0, 0, 0, 0, 0], 2.0, 5),
    ],
)
def test_the_inflation_steps_down_while_it_helps(percentages, best, tried):
    settings, runs = MclSettings(), []
    in_range = dict(zip(settings.auto_inflations, percentages, strict=True))

    def run(inflation, skip):
        runs.append((inflation, skip))
        return np.maximum(np.arange(100), in_range[inflation] - 1), inflation

    chosen, shares, (_, result) = choose_inflation(run, settings, (2, 100))
    assert chosen == result == best
    assert shares == {inflation: in_range[inflation] / 100 for inflation in settings.auto_inflations[:tried]}
    assert runs.count((best, settings.skip_at(best))) == 1


def test_the_automatic_result_is_that_of_the_chosen_inflation():
    adjacency = citation_like(1500, seed=4)
    found = cluster("mcl", adjacency, {"size_range": (50, 350)})
    assert found.facts["inflation"] < 2
    assert found.labels.tolist() == cluster("mcl", adjacency, inflation=found.facts["inflation"]).labels.tolist()


@pytest.mark.slow
def test_kernels_run_where_nothing_can_be_cached():
    script = (
        "from tests.algorithms.graphs import *; print(cluster('mcl', ring_of_cliques(3, 4), inflation=2).labels.max())"
    )
    # This locator finds no place for a plain file's cache, as all do on a read-only system.
    nowhere = os.environ | {"NUMBA_CACHE_LOCATOR_CLASSES": "IPythonCacheLocator"}
    assert subprocess.check_output([sys.executable, "-c", script], env=nowhere, text=True) == "3\n"


def mcl_program(adjacency, inflation):
    """The clusters that the `mcl` program finds, in a graph in which every node has an edge."""
    edges = triu(adjacency).astype(float)
    rows = "".join(f"{one}\t{other}\t{weight}\n" for one, other, weight in zip(*edges.coords, edges.data, strict=True))
    command = ["mcl", "-", "--abc", "-I", str(inflation), "-o", "-"]
    printed = subprocess.run(command, input=rows, capture_output=True, text=True, check=True).stdout
    theirs = {int(node): number for number, line in enumerate(printed.splitlines()) for node in line.split()}
    return np.array([theirs[node] for node in range(adjacency.shape[0])])


needs_mcl = pytest.mark.skipif(not shutil.which("mcl"), reason="needs the mcl program")


@needs_mcl
@pytest.mark.parametrize("has_weights", [False, True])
@pytest.mark.parametrize("inflation", [2, 1.4])
def test_it_agrees_with_the_mcl_program(inflation, has_weights):
    adjacency = citation_like(2000, seed=5)
    linked = np.flatnonzero(np.diff(adjacency.indptr))
    adjacency = adjacency[linked][:, linked]
    adjacency = weighted(adjacency, seed=5) if has_weights else adjacency
    reference = mcl_program(adjacency, inflation)
    assert reference.max() > 20
    assert agreement(cluster("mcl", adjacency, inflation=inflation).labels, reference) >= 0.999


@pytest.mark.slow
@needs_mcl
@pytest.mark.parametrize("inflation", [2, 1.4])
def test_it_agrees_with_the_mcl_program_on_cora(real_data, inflation):
    edges = read_edges(find_files(real_data / "cora" / "edges.tsv.gz"), InputSettings())
    _, adjacency = simple_graph(edges["citing"], edges["cited"])
    reference = mcl_program(adjacency, inflation)
    assert agreement(cluster("mcl", adjacency, inflation=inflation).labels, reference) >= 0.999
    if inflation == 2:
        assert agreement(cluster("mcl", adjacency, inflation=2, skip=0).labels, reference) == 1
