from pyspark.sql import functions as F

from commfind.clustering.imported import adopt
from commfind.clustering.measures import measure_clusters
from commfind.groups import links
from commfind.schema import tables
from tests.frames import citations, frame, memberships, rows, same

# A triangle with a mutual pair, a star around d, and h alone: 9 edges, so the whole volume is 18.
GRAPH = "ab ba bc ca ed fd gd cd ah eh"
CLUSTERS = ("defg", "abc", "h")


def test_measures_of_a_graph_scored_by_hand(spark):
    expected = frame(
        spark,
        tables.CLUSTERS.ddl,
        ("mcl", 1, 4, 3, 2, 8, 2 / 8, 3 / 4, 1.0),
        ("mcl", 2, 3, 3, 2, 8, 2 / 8, 1.0, 2 / 3),
        ("mcl", 3, 1, 0, 2, 2, 1.0, 0.0, None),
    )
    same(measure_clusters(citations(spark, GRAPH), memberships(spark, *CLUSTERS)), expected)


def test_a_cluster_measures_the_same_without_the_others_and_one_without_an_edge_has_a_row(spark):
    found = measure_clusters(citations(spark, GRAPH), memberships(spark, "defg", "xy"))
    assert rows(found) == [("mcl", 1, 4, 3, 2, 8, 2 / 8, 3 / 4, 1.0), ("mcl", 2, 2, 0, 0, 0, None, 0.0, None)]


def test_ids_match_whether_they_are_numbers_or_text(spark):
    numbered = frame(spark, "citing int, cited bigint, mutual boolean", (1, 2, False), (2, 3, False))
    found = measure_clusters(numbered, memberships(spark, "12", "3"))
    assert rows(found.select("cluster", "internal_edges", "boundary")) == [(1, 1, 1), (2, 0, 1)]


def test_conductance_uses_the_smaller_side_and_is_null_for_the_whole_graph(spark):
    path = citations(spark, "ab bc cd")
    both = memberships(spark, "abc", "d").union(memberships(spark, "abcd", clustering="all"))
    graphs = path.withColumn("clustering", F.explode(F.array(F.lit("mcl"), F.lit("all"))))
    found = measure_clusters(graphs, both).select("clustering", "cluster", "volume", "conductance")
    assert rows(found) == [("all", 1, 6, None), ("mcl", 1, 5, 1.0), ("mcl", 2, 1, 1.0)]


def test_links_singletons_and_neighbours(spark):
    graph, members = citations(spark, GRAPH + " db"), memberships(spark, *CLUSTERS)
    between = links.cluster_links(graph, members)
    assert rows(between) == [(1, 2, 1), (1, 3, 1), (2, 1, 1), (2, 3, 1)]
    assert rows(links.best_neighbours(between)) == [(1, 2, 2), (2, 1, 2), (3, 1, 1)]
    assert rows(links.cited_singletons(between, members, measure_clusters(graph, members))) == [("h", 2, 2)]


def test_an_imported_clustering_is_numbered_by_size_then_lowest_id(spark):
    labelled = frame(
        spark, "article_id string, label string", *zip("abcdefg", [None, "y", "y", "x", "x", "x", None], strict=True)
    )
    same(adopt("mcl", labelled), memberships(spark, "def", "bc", "a", "g"))
