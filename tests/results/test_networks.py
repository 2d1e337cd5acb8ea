import pytest

from commfind.results.networks import cluster_networks
from tests.tiny_run import bare_run, tiny_run


def named(edges, names):
    return {(names[source], names[target]): weight for source, target, weight in edges.tolist()}


def test_author_networks_stay_inside_their_cluster(tmp_path):
    # zoe and oneil write in both clusters, and b2 cites a1.
    second, first = cluster_networks(tiny_run(tmp_path), [2, 1], closest=10)
    people = first.authors["author_id"].to_pylist()
    assert people == ["wang", "zoe", "oneil"]
    assert named(first.coauthorships, people) == {("wang", "zoe"): 1}
    assert named(first.author_citations, people) == {
        ("wang", "wang"): 1,
        ("wang", "zoe"): 1,
        ("oneil", "wang"): 2,
        ("oneil", "zoe"): 1,
    }
    assert named(second.coauthorships, second.authors["author_id"].to_pylist()) == {("eq", "x/#1"): 1, ("eq", "zoe"): 1}


def test_bylines_keep_their_order_against_the_authors_ranks(tmp_path):
    (found,) = cluster_networks(tiny_run(tmp_path), [1], closest=10)
    people = found.authors["author_id"].to_pylist()
    assert [people[author] for article, author in found.bylines if article == 0] == ["zoe", "wang"]


def test_the_neighbour_is_numbered_after_the_cluster(tmp_path):
    (found,) = cluster_networks(tiny_run(tmp_path), [3], closest=10)
    ids = found.articles["article_id"].to_pylist() + found.neighbour.articles["article_id"].to_pylist()
    assert ids[3:] == ["b1", "b2", "b3", "b4"]  # Cluster 2 ties with cluster 5.
    assert set(named(found.citations, ids)) == {("c2", "c1"), ("c3", "c1")}
    pair = set(named(found.neighbour.citations, ids))
    assert {ends for ends in pair if ends[0][0] != ends[1][0]} == {("c2", "b1")}
    assert len(pair) == 1 + 6


@pytest.mark.parametrize("clusters", [[1], [1, 2]])
@pytest.mark.parametrize(
    ("closest", "shown", "citations"),
    [
        (1, "b2", "b2 a1"),
        (2, "b2 b3", "b2 a1, b3 a2, b3 b2"),
        (3, "b1 b2 b3", "b2 a1, b3 a2, b3 b2, b2 b1, b3 b1"),
    ],
)
def test_a_large_neighbour_shows_its_closest_and_then_its_best(tmp_path, clusters, closest, shown, citations):
    found = next(cluster_networks(tiny_run(tmp_path), clusters, closest))
    theirs = found.neighbour.articles["article_id"].to_pylist()
    assert (found.neighbour.size, found.neighbour.crossing, theirs) == (4, 2, shown.split())
    drawn = named(found.neighbour.citations, found.articles["article_id"].to_pylist() + theirs)
    assert drawn == {tuple(pair.split()): 1 for pair in citations.split(", ")}


def test_citations_that_only_the_tiers_count_are_drawn(tmp_path):
    counted = [(3, "c2", "c1"), (3, "c3", "c1"), (3, "c3", "c2")]
    (found,) = cluster_networks(tiny_run(tmp_path, cluster_citations=counted), [3], closest=10)
    assert found.citations.tolist() == [[1, 0, 1], [2, 0, 1], [2, 1, 1]]


def test_a_singleton_without_authors_has_empty_networks(tmp_path):
    (found,) = cluster_networks(bare_run(tmp_path), [5], closest=10)
    assert found.articles["article_id"].to_pylist() == ["s1"]
    assert len(found.citations) == len(found.authors) == len(found.author_citations) == len(found.coauthorships) == 0
