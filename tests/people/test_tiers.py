import pytest

from commfind.groups.tiers import article_tiers
from commfind.people import careers, community_pairs, summaries
from commfind.people.coauthors import coauthors
from commfind.people.roles import author_tiers
from commfind.schema import tables
from tests.frames import frame, memberships, rows, same


@pytest.mark.parametrize(
    ("received", "tiers"),
    [
        ([5, 3, 1] + [0] * 17, [1, 1, 2] + [3] * 17),
        ([5, 3, 3] + [0] * 17, [1, 2, 2] + [3] * 17),
        ([2, 2] + [0] * 8, [2, 2] + [3] * 8),
        ([1] + [0] * 19, [1] + [3] * 19),
        ([8] + [0] * 8, [2] + [3] * 8),
        ([0] * 10, []),
    ],
    ids=["top tenth", "a tie across the edge", "a tie at the top", "few cited", "under ten", "no internal edge"],
)
def test_article_tiers(spark, received, tiers):
    ids = [f"{n:02}" for n in range(len(received))]
    inside = frame(spark, "cited string", *((id_,) for id_, n in zip(ids, received, strict=True) for _ in range(n)))
    found = article_tiers(memberships(spark, ids), inside).select("article_id", "tier", "rank")
    assert rows(found) == [(ids[n], tier, n + 1) for n, tier in enumerate(tiers)]


TEAMS = {"a": "PQ", "b": "P", "c": "R", "d": "PS", "e": "TUVW", "z": "PT"}


@pytest.fixture
def authorships(spark):
    return frame(
        spark,
        tables.AUTHORSHIPS.ddl,
        *((id_, who, who.lower(), None, None) for id_, team in TEAMS.items() for who in team),
    )


@pytest.fixture
def inside(spark):
    return frame(spark, tables.CLUSTER_CITATIONS.ddl, *((1, *pair) for pair in ["ba", "da", "ca", "db", "ec", "fc"]))


@pytest.fixture
def roles(spark, authorships, inside):
    members = frame(
        spark,
        "article_id string, cluster int, tier int, year int",
        *[("a", 1, 1, 1990), ("b", 1, 2, 1992), ("c", 1, 2, None), ("d", 1, 3, 1995), ("e", 1, 3, 1996)],
        *[("f", 1, 3, 1997), ("z", 2, None, 2000)],
    )
    members = members.selectExpr("*", "CAST(NULL AS int) AS times_cited")
    return lambda **rules: author_tiers(authorships, members, inside, max_team=3, **rules)


def test_author_tiers_scored_by_hand(spark, roles):
    expected = frame(
        spark,
        tables.AUTHOR_TIERS.ddl,
        (1, "Q", "q", 1, 1, 1, 3, 3, 1990, 1, 1.5, 0.5),
        (1, "P", "p", 1, 2, 3, 4, 1, 1995, 1, 0.5, 2.0),
        (1, "R", "r", 2, 3, 1, 2, 2, None, 2, 2.0, 1.0),
        (1, "S", "s", 3, 4, 1, 0, 0, 1995, 1, 0.0, 0.5),
        *((1, who, who.lower(), 3, 5 + n, 1, 0, 0, 1996, 3 + n, 0.0, 0.25) for n, who in enumerate("TUVW")),
        (2, "P", "p", None, 1, 1, 0, 0, 2000, 1, 0.0, 0.5),
        (2, "T", "t", None, 2, 1, 0, 0, 2000, 1, 0.0, 0.5),
    )
    same(roles(), expected)


def test_the_papers_ranking_counts_self_citations(roles):
    assert rows(
        roles(without_self_citations=False, fractional=False).where("tier = 1").select("author_id", "rank")
    ) == [
        ("P", 1),
        ("Q", 2),
    ]


@pytest.mark.parametrize(("fractional", "order"), [(True, "ZDABC"), (False, "ABCDZ")])
def test_one_paper_with_a_large_team_makes_no_leader(spark, fractional, order):
    teams = {"trial": "DBCA", "solo": "Z"}
    written = [(id_, who, who, place, who) for id_, team in teams.items() for place, who in enumerate(team, 1)]
    columns = "article_id string, cluster int, tier int, year int, times_cited int"
    members = frame(spark, columns, *((id_, 1, 1, 2000, None) for id_ in teams))
    cited = [(1, citing, "trial") for citing in "xyz"] + [(1, citing, "solo") for citing in "xy"]
    inside = frame(spark, tables.CLUSTER_CITATIONS.ddl, *cited)
    found = author_tiers(frame(spark, tables.AUTHORSHIPS.ddl, *written), members, inside, fractional=fractional)
    assert "".join(who for _, who in rows(found.select("rank", "author_id"))) == order


def test_figures_per_cluster_per_author_and_per_level(spark, authorships, roles):
    ranked = roles().localCheckpoint()
    assert rows(summaries.cluster_authors(ranked))[0] == (1, 8, 2, 1, 5, 10 / 8, 7, 0, 9 / 8, 6, 3)

    facts = [("a", 7, 1990, 9), ("b", 1, 1992, 1), ("c", 2, None, None), ("d", 0, 1995, 0), ("e", 0, 1996, 0)]
    articles = frame(spark, "article_id string, cited_by int, year int, times_cited int", *facts, ("z", 1, 2000, 2))
    pairs = coauthors(authorships, articles, max_team=3).localCheckpoint()
    assert rows(pairs) == [("P", "Q", 1, 1990, 1990), ("P", "S", 1, 1995, 1995), ("P", "T", 1, 2000, 2000)]
    authors = careers.author_profiles(authorships, articles, pairs, ranked).localCheckpoint()
    assert rows(authors.where("author_id IN ('P', 'R', 'T', 'U')")) == [
        ("P", "p", 4, 9, 3, 2, 1, 0, 0, 1, 1990, 2000, 12),
        ("R", "r", 1, 2, 0, 1, 0, 1, 0, 0, None, None, None),
        ("T", "t", 2, 1, 1, 2, 0, 0, 1, 1, 1996, 2000, 2),
        ("U", "u", 1, 0, 0, 1, 0, 0, 1, 0, 1996, 1996, 0),
    ]
    without_clusters = careers.author_profiles(authorships, articles, pairs, None)
    assert rows(without_clusters.where("author_id = 'P'")) == [("P", "p", 4, 9, 3, 0, 0, 0, 0, 0, 1990, 2000, 12)]

    communities = frame(spark, "cluster int, convergent boolean, selected boolean", (1, True, False), (2, True, True))
    summary = summaries.author_summary(authors, ranked, communities).where("measure = 'clusters'")
    assert rows(summary) == [
        ("all", "clusters", 8, 1, 1.0, 1.25, 2, 0.75, 0.25, 0.0),
        ("convergent", "clusters", 8, 1, 1.0, 1.25, 2, 0.75, 0.25, 0.0),
        ("selected", "clusters", 2, 1, 1.0, 1.0, 1, 1.0, 0.0, 0.0),
    ]


def test_a_large_team_links_nobody(spark, authorships, inside):
    written = authorships.join(memberships(spark, "abcdef", "z"), "article_id")
    assert rows(community_pairs.coauthorships(written, max_team=3)) == [
        (1, "P", "Q", 1),
        (1, "P", "S", 1),
        (2, "P", "T", 1),
    ]
    assert rows(community_pairs.author_citations(written, inside, max_team=3).drop("cluster")) == [
        ("P", "P", 3),
        ("P", "Q", 2),
        ("R", "P", 1),
        ("R", "Q", 1),
        ("S", "P", 2),
        ("S", "Q", 1),
    ]


def test_a_giant_community_gives_up_its_place_among_the_stored_networks(spark):
    columns = "cluster int, size int, selected boolean, convergent boolean, ienr double"
    given = [(1, 100_001, True, True, 9.0), (2, 100_000, False, True, 1.0), (3, 40, False, False, 5.0)]
    assert rows(community_pairs.best_communities(frame(spark, columns, *given), 1).select("cluster")) == [(2,)]
