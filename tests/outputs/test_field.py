"""Topics and areas in the terminal and on the exported maps."""

import json

import networkx as nx
import pytest

from commfind.errors import CommfindError
from tests.field_run import field_run
from tests.tiny_run import FORMULA, SCRIPT, commfind, tiny_run


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return field_run(tmp_path_factory.mktemp("run")).folder


def network(path):
    return json.loads(path.read_bytes())["network"]


def test_the_summary_leads_with_the_areas(folder):
    said = commfind("show", folder)
    assert said.startswith("Areas area records topics growth label 1 11 2 steady ×1.0 strings")
    assert "3 topics in 2 areas hold 14 of 15 records." in said
    assert "Emerging topics topic records area growth label 1 7 1 emerging ×4.0 holography" in said


def test_the_summary_names_what_stays_too_large(tmp_path):
    said = commfind("show", field_run(tmp_path, max_size=4).folder)
    assert "Too large for a community: 1 cluster cluster stage size years IENR label 1 too large 5" in said


def test_a_topic_shows_its_area_growth_communities_and_outside_works(folder):
    said = commfind("show", folder, "--topic", 1)
    assert "Topic 1, in area 1 (strings)" in said
    assert "80.00% of the records since 2004, against 20.00% in 2001–2003" in said
    assert "Its communities cluster stage size label 1 convergent 5" in said
    assert "4 Roe J, 1901, TIDES" in said
    assert "Leading funders (3 of 7 records name one) records against the corpus name 3 ×2.0 Tide Trust" in said


def test_an_area_lists_its_topics_and_a_cluster_names_its_topic(folder):
    assert "The first 1 of its 2 topics" in commfind("show", folder, "--area", 1, "--limit", 1)
    assert "topic 1 holography (100% of its articles)" in commfind("show", folder, "--cluster", 1)


def test_the_map_of_topics_carries_the_runs_numbers_and_places(folder, tmp_path):
    commfind("export", folder, "--map", "topics", "--colour", "topic", "--out", tmp_path)
    found = network(tmp_path / "topics.json")
    assert [item["cluster"] for item in found["items"]] == [1, 2, 4]
    assert found["items"][0]["x"] == -found["items"][2]["x"] < 0
    assert found["clusters"][0] == {"cluster": 1, "label": "1: holography"}
    assert [tuple(link.values()) for link in found["links"]] == [(1, 2, 2.5), (1, 3, 0.25), (2, 3, 0.5)]
    assert "<img" not in found["items"][1]["description"]
    nodes = nx.read_graphml(tmp_path / "topics.graphml").nodes.values()
    assert [(node["topic"], node["area_label"]) for node in nodes] == [(1, "strings"), (2, "strings"), (4, FORMULA)]


def test_a_limited_map_of_articles_keeps_the_best_of_every_topic(folder, tmp_path):
    said = commfind("export", folder, "--map", "articles", "--limit", 5, "--out", tmp_path)
    assert "5 nodes; without 9 less cited records" in said
    assert [item["cluster"] for item in network(tmp_path / "articles.json")["items"]] == [1, 1, 1, 1, 2]
    graph = nx.read_graphml(tmp_path / "articles.graphml")
    graph = nx.relabel_nodes(graph, dict(graph.nodes(data="key")))
    assert sorted(graph.edges) == [("a2", "a1"), ("b2", "a1"), ("b2", "b1")]
    assert graph.nodes["b2"]["topic_label"] == SCRIPT


def test_every_command_works_without_communities(tmp_path):
    field_run(tmp_path, communities=False)
    assert "From articles to communities" not in commfind("show", tmp_path)
    assert "neighbour 2 its best-connected topic:" in commfind("show", tmp_path, "--topic", 1)
    assert "no communities, since they need references" in commfind("export", tmp_path)
    assert len(network(tmp_path / "exports" / "articles.json")["items"]) == 14
    assert "topic1_neighbour.json (11 nodes)" in commfind("export", tmp_path, "--topic", 1)
    commfind("report", tmp_path)
    assert (tmp_path / "topics.csv").exists()


def test_a_run_without_topics_says_so(tmp_path):
    tiny_run(tmp_path)
    assert "This run has no topics" in commfind("export", tmp_path)
    for arguments in (["show", "--area", 1], ["export", "--map", "articles"], ["export", "--topic", 1]):
        with pytest.raises(CommfindError, match=r"since commfind 0\.1\.0 stored it"):
            commfind(*arguments, tmp_path)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--topic", 1, "--cluster", 1], "Give one at a time"),
        (["--table", "articles", "--out", "all.json"], r"writes \.csv files"),
        (["--out", "map.csv"], "Add --table articles"),
    ],
)
def test_options_that_do_not_go_together_get_a_message(folder, arguments, message):
    with pytest.raises(CommfindError, match=message):
        commfind("export", folder, *arguments)
