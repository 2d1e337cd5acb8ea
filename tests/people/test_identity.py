"""Author identity in Spark. The names and ids written here are invented."""

from collections import Counter
from math import comb

import pytest

from commfind.errors import CommfindError
from commfind.ingest.decoding.streams import Source
from commfind.ingest.formats.wos import read_plain_text
from commfind.ingest.records import Tally
from commfind.people.identity import identify_authors

BYLINES = "article_id string, author_id string, author_name string"


def identify(spark, rows, aliases=(), partitions=1, note=print):
    bylines = spark.createDataFrame(rows, BYLINES).selectExpr("*", "1 AS position").repartition(partitions)
    return sorted(map(tuple, identify_authors(bylines, aliases, note).drop("position").collect()))


@pytest.mark.parametrize(
    ("aliases", "expected"),
    [([], {"Zoe, Zed": 1, "Roe, Ann": 2, "Doe, Jo": 4}), ([("Zoe, Zed", "Doe, Jo")], {"Doe, Jo": 1, "Roe, Ann": 2})],
)
def test_an_author_keeps_their_first_place_in_the_byline(spark, aliases, expected):
    rows = [("a", None, name, place) for place, name in enumerate(["Zoe, Zed", "Roe, Ann", "Roe, A", "Doe, Jo"], 1)]
    found = identify_authors(spark.createDataFrame(rows, f"{BYLINES}, position int"), aliases, print)
    assert sorted(map(tuple, found["author_name", "position"].collect())) == sorted(expected.items())


def test_ids_stand_as_given_and_each_gets_one_name(spark):
    rows = [
        ("a", "007", "Doe, J."),
        ("a", "007", "Doe, J."),
        ("b", "007", "Doe, J."),
        ("c", "007", "Doe, John"),
        ("c", "8", "Doe, John"),
        ("d", "9", None),
        ("e", None, " "),
    ]
    assert identify(spark, rows) == [
        ("a", "007", "Doe, John"),
        ("b", "007", "Doe, John"),
        ("c", "007", "Doe, John"),
        ("c", "8", "Doe, John"),
        ("d", "9", "9"),
    ]


def test_mixed_bylines_give_the_same_people_in_any_order(spark):
    rows = [
        ("a", "orcid:1", "Roe, A. Ben"),
        ("a", "scopus:5", "Roe, A.B."),
        ("b", None, "ROE, AB"),
        ("c", "scopus:5", "Roe-Poe, A.B."),
        ("c", None, "[Anonymous]"),
        ("d", None, "Jack Doe"),
        ("e", "scopus:6", None),
    ]
    expected = [
        *((article, "orcid:1", "Roe, A. Ben") for article in "abc"),
        ("d", "name:doe.jack", "Jack Doe"),
        ("e", "scopus:6", "scopus:6"),
    ]
    assert identify(spark, rows) == expected
    assert identify(spark, rows[::-1], partitions=3) == expected


def test_aliases_have_the_last_word(spark):
    rows = [
        ("a", None, "Poe, Jane"),
        ("b", None, "Poe, J"),
        ("c", "1", "Doe, Jane"),
        ("c", "2", "Doe, Janey"),
        ("d", None, "Roe, Ann"),
        ("e", None, "Roe, A"),
        ("f", "3", "Moe, M"),
    ]
    aliases = [("JANE POE", "2"), ("2", "1"), ("Roe, A.", "Roe, Abe"), ("Absent, Al", "1"), ("3", "Moe, May")]
    notes = []
    assert identify(spark, rows, aliases, note=notes.append) == [
        *((article, "1", "Doe, Jane") for article in "abc"),
        ("d", "name:roe.ann", "Roe, Ann"),
        ("e", "name:roe.abe", "Roe, Abe"),
        ("f", "3", "Moe, May"),
    ]
    assert notes == ["1 alias(es) in authors.aliases match no author, such as 'Absent, Al'. Check their spelling."]


@pytest.mark.parametrize(
    ("aliases", "message"),
    [([("1", "2"), ("2", "1")], "back to itself"), ([("1", "2"), ("1", "3")], "both '2' and '3'")],
)
def test_contradictory_aliases_are_refused(spark, aliases, message):
    with pytest.raises(CommfindError, match=message):
        identify(spark, [("a", "1", "Doe, J")], aliases)


def test_no_bylines(spark):
    assert identify(spark, []) == []


def pairwise(found, truth):
    """Precision and recall over the pairs of bylines that are given to one person."""
    right, claimed, true = (
        sum(comb(count, 2) for count in Counter(labels).values())
        for labels in (zip(found, truth, strict=True), found, truth)
    )
    return right / claimed, right / true


@pytest.mark.slow
def test_hidden_orcids_are_found_again(spark, archaeology):
    records = (
        record for path in archaeology.rglob("*.txt") for record in read_plain_text(Source(str(path)), Tally(), False)
    )
    bylines = [byline for authors in {record.id: record.authors for record in records}.values() for byline in authors]
    # Each spelling stands in for an article, so that the result says who it was taken for.
    found = {
        name: who for name, who, _ in identify(spark, [(name, None, name) for name in {name for _, name in bylines}])
    }
    orcids, names = zip(*(byline for byline in bylines if byline[0]), strict=True)
    exact, ours = pairwise(names, orcids), pairwise([found[name] for name in names], orcids)
    print(f"{len(orcids)} of {len(bylines)} bylines, {len(set(orcids))} people; exact names {exact}, commfind {ours}")
    assert ours[0] >= 0.98
    assert ours[1] >= 0.90 > exact[1]
