"""What a stored run says of a person. All names here are invented."""

import pytest

from commfind.ingest.side_files import read_rows
from commfind.outputs.spreadsheet import csv_bytes
from commfind.people.name_fit import Fit
from commfind.results import people
from commfind.results.author_search import namesakes, people_named
from commfind.results.doubtful_authors import doubtful_authors
from tests.field_run import field_run
from tests.tiny_run import commfind, tiny_run

USUAL = {"ann": "Roe, Ann", "name:roe.a": "Roe, A", "al": "Roe, Al", "bo": "O'Poe, Bo"}
WRITTEN = [
    ("a1", "bo", 1, "O'Poe, Bo"),
    ("a1", "ann", 2, "Roe, A."),
    ("a3", "ann", 1, "Roe, Ann"),
    ("a3", "bo", 2, "O'Poe, B"),
    ("a4", "ann", 1, "Moe, Ann"),
    ("a5", "ann", 1, "Roe, Ann"),
    ("b1", "name:roe.a", 1, "Roe, A"),
    ("b2", "al", 1, "Roe, Al"),
]
"""An article's year is 2000 plus its digit."""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return tiny_run(
        tmp_path_factory.mktemp("run"),
        authorships=[(article, who, USUAL[who], place, name) for article, who, place, name in WRITTEN],
        authors=[(who, name, 1, 0, 0, 1, 0, 0, 0, 0) for who, name in USUAL.items()],
        author_tiers=[(1, "ann", "Roe, Ann", 1, 1, 4, 3, 3, 2005, 1), (2, "al", "Roe, Al", 2, 1, 1, 2, 2, 2002, 1)],
        bylines=[
            *(("a1", None, name, place) for place, name in ((3, "[Anonymous]"), (2, "Roe, A."), (1, "O'Poe, Bo"))),
            ("a1", None, None, None),
        ],
        affiliations=[
            ("a1", 1, "His College", "Peru"),
            ("a1", 2, "Old School", "Norway"),
            ("a3", 1, "Old School", "Norway"),
            ("a3", None, "Anybody's", "Chad"),
            ("a5", None, "New School", None),
        ],
        author_doubts=[("ann", None, ["a4"], 0.55), ("ann", "name:roe.a", None, 0.38), ("al", "bo", None, 0.4)],
    )


def listed(frame):
    return [tuple(row) for row in frame.astype(object).where(frame.notna(), None).to_numpy()]


def test_a_person_has_their_coauthors_and_institutions_over_time(run):
    assert listed(people.coauthors_of(run, ["ann"])) == [("ann", "bo", "O'Poe, Bo", 2, 2001, 2003)]
    assert people.coauthors_of(run, ["ann"], max_team=1).empty
    assert listed(people.institutions_of(run, ["ann"])) == [
        ("ann", "New School", None, 1, 2005, 2005),
        ("ann", "Old School", "Norway", 2, 2001, 2003),
    ]


def test_a_profile_has_spellings_articles_and_namesakes(run):
    assert namesakes(run, "ann")["author_id"].tolist() == ["al", "name:roe.a"]
    text = commfind("show", run.folder, "--author", "Ann Moe")
    assert "Signs as Roe, Ann (2); Moe, Ann (1); Roe, A. (1)" in text
    assert "2001–2003 2 Old School Norway" in text
    assert "0 2005 a5 Study a5" in text
    assert "2 2001–2003 O'Poe, Bo bo" in text
    assert "Roe, A name:roe.a" in text.partition("Namesakes")[2]


@pytest.mark.parametrize(
    ("query", "said"), [("A. Roe", "2 authors match"), ("Po", "1 author matches"), ("Bo X. OPoe", "the only author")]
)
def test_a_search_says_when_it_is_unsure(run, query, said):
    assert said in commfind("show", run.folder, "--author", query)


@pytest.mark.parametrize("strangers", [0, 40])
def test_many_names_are_found_at_once(run, strangers):
    names = ["Al Roe", "B. O'Poe", "ann", *(f"Stranger{'x' * n}, Cy" for n in range(strangers))]
    assert listed(people_named(run, names)) == [
        ("Al Roe", "al", Fit.SAME),
        ("Al Roe", "ann", Fit.INITIAL),
        ("Al Roe", "name:roe.a", Fit.INITIAL),
        ("B. O'Poe", "bo", Fit.SAME),
        ("ann", "ann", Fit.SAME),
    ]


def test_an_article_shows_its_whole_byline_as_printed(run):
    assert "O'Poe, Bo; Roe, A.; [Anonymous] In the graph" in commfind("show", run.folder, "--article=a1", "--limit=1")


@pytest.mark.parametrize("communities", [True, False])
def test_an_article_shows_its_area_and_topic(tmp_path, communities):
    folder = field_run(tmp_path, communities).folder
    text = commfind("show", folder, "--article", "a2")
    assert "2 0 1 11 strings" in text.partition("Its area")[2]
    assert "2 0 1 7 holography" in text.partition("Its topic")[2]
    assert ("Its cluster" in text) == communities
    assert "to have a topic" in commfind("show", folder, "--article", "s1")


def test_the_doubts_about_leaders_are_rows_of_an_alias_file(run, tmp_path):
    found = doubtful_authors(run)
    assert listed(found[["effect", "name", "articles", "other_name", "other_articles"]]) == [
        ("split", "Moe, Ann", 1, "Roe, Ann", 3),
        ("merge", "Roe, A", 1, "Roe, Ann", 4),
    ]
    (path := tmp_path / "aliases.csv").write_bytes(csv_bytes(found))
    split, merge = read_rows(path, ["alias", "author"]).to_pylist()
    assert split["alias"] == "ann @ a4"
    assert split["author"].startswith("name:moe.ann~")
    assert merge == {"alias": "name:roe.a", "author": "ann"}


def test_a_run_without_doubts_gives_the_header_alone(tmp_path):
    assert csv_bytes(doubtful_authors(tiny_run(tmp_path))).decode("utf-8-sig").count("\n") == 1
