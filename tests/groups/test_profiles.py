from commfind.groups.growth import Periods
from commfind.groups.outside import candidate_works, outside_works
from commfind.groups.profiles import main_topics, years_and_growth
from commfind.groups.tiers import record_tiers
from tests.frames import frame, memberships, rows


def test_years_are_counted_in_their_periods(spark):
    members = frame(spark, "cluster int, year int", (1, 1990), (1, 2001), (1, 2003), (1, 2004), (1, None), (2, None))
    found = years_and_growth(members, Periods(2004, 2001, 1990, recent=10, before=10, all_earlier=100))
    assert rows(found.drop("growth_p")) == [
        (1, 1990, 2002.0, 2004, "steady", 0.5, 0.1, 0.2, 2004, 2001),
        (2, *[None] * 9),
    ]


def test_a_community_names_the_topic_that_holds_most_of_it(spark):
    members = frame(
        spark, "cluster int, article_id string, size int", *((1, id_, 4) for id_ in "abcx"), (2, "d", 2), (2, "e", 2)
    )
    assert rows(main_topics(members, memberships(spark, "ae", "bcd"))) == [(1, 2, 0.5), (2, 1, 0.5)]


def test_outside_works_are_those_that_several_members_cite(spark):
    references = frame(
        spark,
        "citing string, cited string, cited_as string",
        *[("a", "x", "Roe 1990"), ("b", "x", "ROE 1990"), ("c", "x", "Roe 1990"), ("d", "x", "ROE 1990")],
        *[("a", "w", None), ("b", "w", None), ("a", "once", None), ("stranger", "once", None)],
    )
    found = candidate_works(references, {"topic": memberships(spark, "abc", "d"), "area": memberships(spark, "bd")})
    assert rows(outside_works(found, "topic")) == [(1, 1, "x", "Roe 1990", 3), (1, 2, "w", None, 2)]
    assert rows(outside_works(found, "area")) == [(1, 1, "x", "ROE 1990", 2)]


def test_every_record_of_a_topic_is_ranked_whatever_is_known_of_it(spark):
    articles = frame(
        spark,
        "article_id string, times_cited int, cited_by int, year int",
        *[("a", None, 0, 2000), ("b", 90, 0, 2000), ("c", 5, 1, 2000), ("d", None, 0, 1999), ("e", None, 0, 2005)],
    )
    members, inside = memberships(spark, "abc", "de"), frame(spark, "cited string", ("c",))

    def ranks(inside, by_times_cited):
        return rows(record_tiers(members, inside, articles, by_times_cited, 34).select("article_id", "rank", "tier"))

    uncited = [("d", 2, None), ("e", 1, None)]
    assert ranks(inside, by_times_cited=False) == [("a", 3, 3), ("b", 2, 3), ("c", 1, 1), *uncited]
    assert ranks(inside.limit(0), by_times_cited=True) == [("a", 3, 3), ("b", 1, 1), ("c", 2, 2), *uncited]
