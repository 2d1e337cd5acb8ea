from collections import Counter, defaultdict

import networkx as nx
import pytest

from commfind.demo import make_corpus
from tests.runs import manifest, table


def members(demo_run, clustering):
    rows = table(demo_run, "memberships").query("clustering == @clustering")
    return rows.groupby("cluster")["article_id"].agg(set).to_dict()


def test_every_planted_community_is_found_and_named(demo_run):
    planted = defaultdict(set)
    for article in make_corpus():
        planted[article.planted].add(article.id)
    del planted[None]
    clusters, labels = members(demo_run, "mcl"), table(demo_run, "labels").set_index("cluster")["label"]
    for theme, articles in planted.items():
        best = max(clusters, key=lambda number: len(clusters[number] & articles))
        assert len(clusters[best] & articles) / len(clusters[best] | articles) > 0.7, theme
        assert theme.lower() in labels[best].lower()
    assert len(planted) == len(table(demo_run, "communities")) == 24
    assert manifest(demo_run)["synthetic"]


@pytest.mark.parametrize("clustering", ["mcl", "leiden"])
def test_clusters_are_numbered_by_size_and_measure_as_networkx_says(demo_run, clustering):
    graph = nx.from_pandas_edgelist(table(demo_run, "citations"), "citing", "cited")
    clusters = members(demo_run, clustering)
    assert Counter(node for articles in clusters.values() for node in articles) == Counter(graph.nodes.keys())
    assert sorted(clusters, key=lambda n: (-len(clusters[n]), min(clusters[n]))) == list(range(1, len(clusters) + 1))
    for row in table(demo_run, "clusters").query("clustering == @clustering").itertuples():
        inside = clusters[row.cluster]
        assert (row.internal_edges, row.boundary) == (graph.subgraph(inside).size(), nx.cut_size(graph, inside))
        assert row.conductance == pytest.approx(nx.conductance(graph, inside))


def test_planted_communities_are_coherent(demo_run):
    scores = table(demo_run, "coherence").query("clustering == 'mcl'").merge(table(demo_run, "communities"))
    assert len(scores) == 24
    assert scores["coherence"].min() > 0.1


def test_coauthor_groups_are_the_components_of_the_stored_network(demo_run):
    authors, pairs = table(demo_run, "author_tiers"), table(demo_run, "coauthorships")
    for cluster in table(demo_run, "communities")["cluster"]:
        here = authors[authors["cluster"] == cluster]
        graph = nx.from_pandas_edgelist(pairs[pairs["cluster"] == cluster], "author_id", "coauthor_id")
        graph.add_nodes_from(here["author_id"])
        groups = here.groupby("coauthor_group")["author_id"].agg(sorted)
        assert sorted(groups) == sorted(map(sorted, nx.connected_components(graph)))
