"""Author identity in Spark. The names and ids written here are invented."""

import pytest

from commfind.errors import CommfindError
from commfind.people import identity
from commfind.people.identity.by_evidence import identify_by_evidence
from commfind.people.identity.by_names import identify_by_names
from commfind.people.identity.doubts import author_doubts
from tests.frames import frame, rows

BYLINES = "article_id string, author_id string, author_name string, position int"


def keep(found):
    return found.localCheckpoint()


def by_names(spark, bylines, aliases=(), partitions=1, note=print, nodes="abcdef"):
    written = identity.written_bylines(frame(spark, BYLINES, *bylines).repartition(partitions))
    identified = identify_by_names(written, frame(spark, "article_id string", *zip(nodes)))
    return identity.authorships(identity.with_aliases(identified, aliases, note, keep))


def identify(spark, bylines, *arguments, **more):
    found = by_names(spark, [(*byline, 1) for byline in bylines], *arguments, **more)
    return rows(found.select("article_id", "author_id", "author_name"))


def by_evidence(spark, bylines, titles):
    unknown = {
        "email_key": "string",
        "affiliations": "array<struct<text: string, institution: string>>",
        "year": "int",
        "keywords": "array<string>",
        "abstract": "string",
    }
    nulls = [f"CAST(NULL AS {kind}) AS {name}" for name, kind in unknown.items()]
    written = identity.written_bylines(frame(spark, BYLINES, *bylines).selectExpr("*", *nulls[:2]))
    articles = frame(spark, "article_id string, title string", *titles.items()).selectExpr("*", *nulls[2:])
    return identify_by_evidence(written, articles, frame(spark, "citing string, cited string", ("b", "a")), keep)


@pytest.mark.parametrize(
    ("aliases", "expected"),
    [([], {"Zoe, Zed": 1, "Roe, Ann": 2, "Doe, Jo": 4}), ([("Zoe, Zed", "Doe, Jo")], {"Doe, Jo": 1, "Roe, Ann": 2})],
)
def test_an_author_keeps_their_first_place_in_the_byline(spark, aliases, expected):
    bylines = [("a", None, name, place) for place, name in enumerate(["Zoe, Zed", "Roe, Ann", "Roe, A", "Doe, Jo"], 1)]
    found = by_names(spark, bylines, aliases)
    assert sorted(map(tuple, found["author_name", "position"].collect())) == sorted(expected.items())


def test_ids_stand_as_given_and_each_gets_one_name(spark):
    bylines = [
        ("a", "007", "Doe, J."),
        ("a", "007", "Doe, J."),
        ("b", "007", "Doe, J."),
        ("c", "007", "Doe, John"),
        ("c", "8", "Doe, John"),
        ("d", "9", None),
        ("e", None, " "),
    ]
    assert identify(spark, bylines) == [
        ("a", "007", "Doe, John"),
        ("b", "007", "Doe, John"),
        ("c", "007", "Doe, John"),
        ("c", "8", "Doe, John"),
        ("d", "9", "9"),
    ]


def test_mixed_bylines_give_the_same_people_in_any_order(spark):
    bylines = [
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
    assert identify(spark, bylines) == expected
    assert identify(spark, bylines[::-1], partitions=3) == expected


def test_aliases_have_the_last_word(spark):
    bylines = [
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
    assert identify(spark, bylines, aliases, note=notes.append) == [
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


def test_bylines_outside_the_graph_do_not_change_who_is_who_inside_it(spark):
    inside = [("a", None, "Doe, John"), ("b", None, "Doe, J")]
    outside = [("x", None, "Doe, Jack"), ("y", None, "Doe, John A."), ("z", None, "Doe, John A.")]
    john = [(article, "name:doe.john", "Doe, John") for article in "abyz"]
    assert identify(spark, inside + outside) == sorted([*john, ("x", "name:doe.jack", "Doe, Jack")])


def test_evidence_decides_and_aliases_reverse_its_doubts(spark):
    teams = {
        "a": "Li, Y; Li, Y; Roe-Poe, Ana",
        "b": "Roe, Ana; [Anonymous]",
        "c": "Coe, JM",
        "d": "Coe, Joan M.",
        "e": "Vole, E",
        "f": "Vole, E",
    }
    ids = {"Roe-Poe, Ana": "orcid:1", "Coe, Joan M.": "orcid:2"}
    bylines = [
        (article, ids.get(name), name, position)
        for article, team in teams.items()
        for position, name in enumerate(team.split("; "), 1)
    ]
    titles = dict(zip(teams, ["Moss", "Lichen", "Schools", "Lithium", "Ferns", "Canals"], strict=True))
    identified = by_evidence(spark, [*bylines, ("f", "orcid:3", "Tarn, Cy", 2)], titles)

    first, second, *others = rows(identity.authorships(identified).select("article_id", "position", "author_id"))
    assert first[2] != second[2]
    assert first[2].startswith("name:li.y~")
    found = [who for *_, who in others]
    assert found == ["orcid:1", "orcid:1", "name:coe.j.m", "orcid:2", "name:vole.e", "name:vole.e", "orcid:3"]
    coe, vole = rows(author_doubts(identified))
    assert coe[:3] == ("name:coe.j.m", "orcid:2", None)
    assert vole[:3] in [("name:vole.e", None, [article]) for article in "ef"]
    assert coe[3] < 0.5 < vole[3]

    aliases = [("name:coe.j.m", "orcid:2"), (f"name:vole.e @ {vole[2][0]}", "name:vole.e~2"), ("Li, Y @ f", "orcid:3")]
    notes = []
    corrected = keep(identity.with_aliases(identified, aliases, notes.append, keep))
    assert rows(identity.authorships(corrected).where("article_id > 'b'").select("author_id", "author_name")) == [
        ("name:vole.e", "Vole, E"),
        ("name:vole.e~2", "Vole, E"),
        *[("orcid:2", "Coe, Joan M.")] * 2,
        ("orcid:3", "Tarn, Cy"),
    ]
    assert rows(author_doubts(corrected)) == []
    assert "such as 'Li, Y @ f'" in notes[0]
