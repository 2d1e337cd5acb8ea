import pytest

from commfind.clustering.matching import best_matches, match_through_slices
from commfind.clustering.selection import compare_with_shuffled, select_communities, stability
from commfind.settings.optional import NullModelSettings
from commfind.settings.selection import Convergence, SelectionSettings, SizeRange
from tests.frames import frame, memberships, rows, same

CLUSTERS = "cluster int, size int, ienr double, conductance double, hub_share double"


def test_ties_go_to_the_higher_jaccard_index_and_then_to_the_lower_cluster(spark):
    primary = memberships(spark, "abcd", "efgh", "ijk")
    secondary = memberships(spark, "abijk", "cd", "ef", "gh")
    expected = [(1, 2, 2, 2 / 4), (2, 3, 2, 2 / 4), (3, 1, 3, 3 / 5)]
    same(
        best_matches(primary, secondary),
        frame(spark, "cluster int, match int, shared bigint, jaccard double", *expected),
    )


def test_most_shared_articles_win_over_the_jaccard_index(spark):
    found = best_matches(memberships(spark, "abcde"), memberships(spark, "abcmnopqrs", "de"))
    assert rows(found) == [(1, 1, 3, 3 / 12)]


def test_the_slice_protocol_checks_a_proxy_in_its_own_slice(spark):
    def of_slice(year, *clusters):
        return memberships(spark, *clusters).selectExpr("*", f"{year} AS year")

    proxies = of_slice(1990, "abc", "de").union(of_slice(1991, "abcd", "ef"))
    checks = of_slice(1990, "abcde").union(of_slice(1991, "abcd", "e", "f"))
    found = match_through_slices(memberships(spark, "abcd", "ef"), proxies, checks, jaccard=0.9)
    assert rows(found) == [(1, 1991, 1, 1.0, 1, 1.0, True), (2, 1991, 2, 1.0, 2, 0.5, False)]


@pytest.fixture
def select(spark):
    clusters = frame(
        spark,
        CLUSTERS,
        (1, 351, 9.0, 0.1, 0.1),
        (2, 350, 5.0, 0.6, 0.1),
        (3, 90, 4.0, 0.5, 0.1),
        (4, 60, 1.0, 0.2, 0.95),
        (5, 40, 2.0, 0.3, 0.1),
        (6, 30, 3.0, 0.4, 0.1),
        (7, 29, 8.0, 0.1, 0.1),
    )
    indexes = [0.9, 0.5, 0.05, 0.8, 0.1, 0.3, 0.9]
    matches = frame(spark, "cluster int, match int, jaccard double", *((n, n, j) for n, j in enumerate(indexes, 1)))

    def flags(matches=matches, **settings):
        found = select_communities(clusters, matches, SelectionSettings(**settings)).orderBy("cluster").collect()
        assert [row.cluster for row in found] == [2, 3, 4, 5, 6]
        passed = ([row.cluster for row in found if row[flag]] for flag in ("convergent", "selected"))
        return (*passed, found[0].jaccard_threshold, pytest.approx(found[0].ienr_threshold))

    return flags


def test_the_papers_selection_takes_both_percentiles_over_the_size_range(select):
    assert select(jaccard_floor=0, drop_stars=False) == ([2, 4, 5, 6], [2], 0.1, 4.96)


def test_by_default_a_low_index_and_a_star_are_not_convergent(select):
    assert select() == ([2, 6], [2], 0.2, 4.96)


def test_fixed_thresholds_and_a_conductance_range(select):
    assert select(jaccard=0.05, ienr=3, max_conductance=0.5) == ([2, 3, 5, 6], [3, 6], 0.05, 3)


def test_without_a_secondary_clustering_only_stars_fail(select):
    assert select(matches=None, ienr="p50") == ([2, 3, 5, 6], [2, 3, 6], None, 3)


def test_stability_is_the_share_of_convergent_reruns(spark):
    clusters = frame(spark, CLUSTERS, (1, 4, 1.0, 0.1, 0.5), (2, 4, 1.0, 0.1, 0.5))
    reruns = [memberships(spark, "abcd", "efgh"), memberships(spark, "abcd", "e", "f", "g", "h")]
    found = stability(memberships(spark, "abcd", "efgh"), clusters, reruns, Convergence(min_size=2, jaccard=0.5))
    assert rows(found) == [(1, 1.0), (2, 0.5)]


def test_the_null_model_samples_each_side_within_the_size_range(spark):
    sides = ("mcl@1990", "mcl@shuffled", "mcl@1991")
    clusters = frame(
        spark,
        "clustering string, cluster int, size int, conductance double",
        *((side, n, 10 * n, 0.5) for side in sides for n in range(1, 9)),
    )
    found = compare_with_shuffled(
        clusters, None, "mcl@1990", "mcl@shuffled", SizeRange(), NullModelSettings(sample=4)
    ).collect()
    assert (
        sorted((row.clustering, row.shuffled) for row in found)
        == [("mcl@1990", False)] * 4 + [("mcl@shuffled", True)] * 4
    )
    assert min(row.size for row in found) >= 30
