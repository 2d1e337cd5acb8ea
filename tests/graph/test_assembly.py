import pytest
from chispa import assert_df_equality

from commfind.graph import assembly
from commfind.graph.seeds import filters, find_seeds
from commfind.graph.slices import slice_citations
from commfind.settings.graph import GraphSettings
from tests.frames import frame, rows, same

RECORDS = "article_id string, year int, type string, language string, subjects array<string>"


@pytest.fixture
def records(spark):
    return frame(
        spark,
        RECORDS,
        ("a", 1990, "Article", "en", ["2403", "1312"]),
        ("b", 1996, "Article; Early Access", None, ["2403"]),
        ("c", 1990, "review", "de", ["1312"]),
        ("d", None, None, "en", None),
    )


@pytest.mark.parametrize(
    ("settings", "listed", "seeds"),
    [
        ({}, None, "abcd"),
        ({"subjects": 2403}, None, "ab"),
        ({"years": "1985-1995"}, None, "ac"),
        ({"types": "article"}, None, "ab"),
        ({"languages": "en"}, None, "abd"),
        ({"subjects": "2403,1312", "years": 1990, "languages": "en"}, None, "a"),
        ({"languages": "en"}, "acx", "ax"),
    ],
)
def test_a_seed_passes_every_filter(spark, records, settings, listed, seeds):
    checked = GraphSettings(**settings)
    ids = listed and frame(spark, "article_id string", *zip(listed))
    assert rows(find_seeds(records, filters(checked, checked.languages), ids)) == list(zip(seeds))


def test_each_dropped_citation_has_one_reason(spark):
    citations = frame(spark, "citing string, cited string", *map(tuple, ["sa", "as", "ab", "ss", "sg", "ag"]))
    seeds, barred = (frame(spark, "article_id string", (id_,)) for id_ in "sg")
    expected = frame(
        spark,
        "citing string, cited string, reason string",
        ("s", "a", None),
        ("a", "s", None),
        ("a", "b", assembly.OUTSIDE),
        ("s", "s", assembly.SELF),
        ("s", "g", assembly.FOREIGN),
        ("a", "g", assembly.FOREIGN),
    )
    same(assembly.judge_citations(citations, seeds, barred), expected)


def test_repeats_go_and_a_mutual_pair_keeps_both_directions(spark):
    citations = frame(spark, "citing string, cited string", *map(tuple, ["ab", "ab", "ba", "ca", "cd", "cd"]))
    expected = [("a", "b", True), ("b", "a", True), ("c", "a", False), ("c", "d", False)]
    assert rows(assembly.distinct_citations(citations)) == expected


def test_the_roster_holds_seeds_without_citations_and_nodes_that_are_no_seeds(spark):
    citations = frame(spark, "citing string, cited string", *map(tuple, ["sa", "bs", "sb"]))
    seeds = frame(spark, "article_id string", ("s",), ("t",))
    expected = frame(
        spark,
        "article_id string, seed boolean, cited_by int, cites int",
        ("a", False, 1, 0),
        ("b", False, 1, 1),
        ("s", True, 1, 2),
        ("t", True, 0, 0),
    )
    found = assembly.seeds_and_nodes(citations, seeds, all_seeds=False)
    assert_df_equality(found, expected, ignore_row_order=True, ignore_nullable=True)


@pytest.mark.parametrize(("keep_outside", "extra"), [(False, []), (True, [(1990, "x", "y"), (1990, "t", "x")])])
def test_a_slice_holds_the_citations_of_its_years_seeds(spark, keep_outside, extra):
    articles = frame(
        spark,
        "article_id string, year int, seed boolean",
        *[("s", 1990, True), ("t", 1991, True), ("u", None, True), ("x", 1990, False), ("y", 1980, False)],
    )
    pairs = ["ts", "sx", "sy", "tx", "xy", "uy"]
    citations = frame(spark, "citing string, cited string, mutual boolean", *((*pair, False) for pair in pairs))
    expected = [(1990, "t", "s"), (1990, "s", "x"), (1990, "s", "y"), (1991, "t", "s"), (1991, "t", "x"), *extra]
    expected += [(1991, "s", "x")] if keep_outside else []
    assert rows(slice_citations(citations, articles, keep_outside).drop("mutual")) == sorted(expected)
