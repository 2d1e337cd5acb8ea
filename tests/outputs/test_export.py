import json

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from commfind.errors import CommfindError
from commfind.outputs.exports.vosviewer import vosviewer_json
from commfind.results import graphs, networks
from commfind.results.graphs import Graph
from tests.tiny_run import ACCENTED, FORMULA, MARKUP, SCRIPT, bare_run, commfind, tiny_run


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    tiny_run(folder)
    commfind("export", folder, "--stage", "all")
    commfind("export", folder, "--cluster", 2)
    return folder / "exports"


def test_the_map_opens_in_an_independent_graphml_reader(exports):
    graph = nx.read_graphml(exports / "communities.graphml")
    graph = nx.relabel_nodes(graph, dict(graph.nodes(data="key")))
    assert graph.is_directed()
    assert sorted(graph.edges(data="weight")) == [(2, 1, 2), (3, 2, 1)]
    assert [graph.nodes[2][name] for name in ("label", "articles", "ienr", "stage")] == [SCRIPT, 4, 1.5, "selected"]
    assert "coherence" not in graph.nodes[3]


def test_names_stay_whole_but_for_what_xml_forbids(exports):
    graph = nx.read_graphml(exports / "cluster2_coauthors.graphml")
    assert not graph.is_directed()
    assert [label for _, label in graph.nodes(data="label")] == [FORMULA, SCRIPT, ACCENTED, MARKUP.replace("\x1b", "")]


@pytest.mark.parametrize(
    "name", ["communities", *(f"cluster2_{n}" for n in ("citations", "neighbour", "authors", "coauthors"))]
)
def test_vosviewer_files_keep_its_rules(exports, name):
    network = json.loads((exports / f"{name}.json").read_bytes())["network"]
    items = network["items"]
    assert [item["id"] for item in items] == list(range(1, len(items) + 1))
    assert len({(item["x"], item["y"]) for item in items}) == len(items)
    assert {item["cluster"] for item in items} == {cluster["cluster"] for cluster in network["clusters"]}
    assert all(weight >= 0 for item in items for weight in item["weights"].values())
    assert network["links"]
    assert all(1 <= link["source_id"] < link["target_id"] <= len(items) for link in network["links"])


def test_vosviewer_gets_at_most_1000_clusters_and_undirected_links():
    nodes = pd.DataFrame({"key": range(1200), "label": "node", "size": 1})
    edges = np.array([[0, 1, 2], [1, 0, 3], [2, 2, 9]])
    network = json.loads(vosviewer_json(Graph(nodes, edges, True, [f"g{n}" for n in range(1200)], ("size",))))[
        "network"
    ]
    assert {item["cluster"] for item in network["items"]} == set(range(1, 1001))
    assert network["links"] == [{"source_id": 1, "target_id": 2, "strength": 5}]


def test_one_file_takes_its_format_from_its_name_and_is_the_same_every_time(exports, tmp_path):
    commfind("export", exports.parent, "--cluster", 2, "--network", "authors", "--out", tmp_path / "people.json")
    assert (tmp_path / "people.json").read_bytes() == (exports / "cluster2_authors.json").read_bytes()


def test_impossible_exports_get_a_message_and_harm_nothing(tmp_path):
    bare_run(tmp_path)
    record = (tmp_path / "run.json").read_bytes()
    for arguments, message in (
        (["--cluster", 2, "--network", "authors"], "has no authors network"),
        (["--network", "authors"], "Add --cluster"),
        (["--cluster", 77], "no cluster 77"),
        (["--format", "graphml", "--out", tmp_path / "map.json"], "writes .graphml files"),
        (["--out", tmp_path / "run.json"], "own record"),
    ):
        with pytest.raises(CommfindError, match=message):
            commfind("export", tmp_path, *arguments)
    assert (tmp_path / "run.json").read_bytes() == record


def test_a_giant_cluster_is_refused(tmp_path, monkeypatch):
    tiny_run(tmp_path)
    monkeypatch.setattr(networks, "MOST_ARTICLES", 4)
    commfind("export", tmp_path, "--cluster", 2)
    with pytest.raises(CommfindError, match="Cluster 1 has 5 articles, and networks are drawn for at most 4"):
        commfind("export", tmp_path, "--cluster", 1)


def test_a_trimmed_neighbour_is_announced(tmp_path, monkeypatch):
    tiny_run(tmp_path)
    assert "(9 nodes)" in commfind("export", tmp_path, "--cluster", 1, "--network", "neighbour")
    monkeypatch.setattr(graphs, "NEIGHBOUR_ARTICLES", 1)
    said = commfind("export", tmp_path, "--cluster", 1, "--network", "neighbour")
    assert "(6 nodes; without the neighbour's 3 farthest)" in said
