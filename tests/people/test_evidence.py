"""Who is who by evidence, without Spark. All names and ids here are invented."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commfind.people.identity import rounds
from commfind.people.identity.usual_names import with_usual_names
from commfind.people.name_fit import Fit, agreement, readings
from tests.people.invented import Paper, identified, people, unrelated

POLITICS = {"about": "Coalitions and voter turnout", "at": "Dept Political Science, Univ Harwick, Norway"}
MEDICINE = {"about": "Measles incidence among infants", "at": "School Public Health, Tolland College, Canada"}


@pytest.fixture(params=[[], unrelated()], ids=["alone", "among others"])
def others(request):
    return request.param


def test_initials_a_nickname_and_a_typing_error_are_one_person(others):
    names = ["Patter, P", "Patter, P. E.", "Patter, Philippa", "Patter, Pip", "Patter, Phillipa E."]
    papers = [Paper(str(n), f"{name}; Quill, Ana; Tarn, Cy", "Moss on slate roofs") for n, name in enumerate(names)]
    assert people(papers + others, "Patter") == ["0 1 2 3 4"]
    assert "Patter, Philippa" in with_usual_names(identified(papers))["author_name"].to_pylist()


def test_transliterations_who_cite_each_other_are_one_person(others):
    papers = [
        Paper("a", "Sorel, Dmitri", "Branes"),
        Paper("b", "Sorel, Dmitrij", "Twistors", cites="a"),
        Paper("c", "Sorel, D.", "Solitons", cites="b"),
    ]
    assert people(papers + others, "Sorel") == ["a b c"]


@pytest.mark.parametrize("her_initial", ["Wald, H=orcid:1", "Wald, H"])
def test_an_id_passes_only_on_evidence(others, her_initial):
    papers = [
        Paper("a", "Wald, H", **POLITICS),
        Paper("c", "Wald, Helen=orcid:1", **MEDICINE),
        Paper("d", her_initial, **MEDICINE),
        *others,
    ]
    assert people(papers, "Wald") == ["a", "c d"]
    found = identified([*papers, Paper("b", "Wald, Hugh", "Party finance", POLITICS["at"])]).to_pylist()
    ids = {row["article_id"]: row["author_id"] for row in found}
    assert [ids[article] for article in "abcd"] == ["name:wald.hugh", "name:wald.hugh", "orcid:1", "orcid:1"]


@pytest.mark.parametrize("places", [("Dept Sociology, Univ Harwick", "Dept Psychiatry, Tolland College"), (None, None)])
def test_the_only_full_name_that_fits_is_not_enough(others, places):
    papers = [
        Paper("a", "Coe, JM", "Social capital in schools", places[0], "w1 w2"),
        Paper("b", "Coe, Joan M.", "Lithium in bipolar disorder", places[1], "w3 w4"),
    ]
    assert people(papers + others, "Coe") == ["a", "b"]


@pytest.mark.parametrize("also_cites", ["", "classic 0-0 1-1"], ids=["strangers", "rivals"])
def test_seven_laboratories_are_seven_people(others, also_cites):
    cities = ["Arden", "Brill", "Corvo", "Dunmore", "Elst", "Farrow", "Gault"]
    papers = [
        Paper(
            f"{n % 7}-{n}",
            f"Zhang, Y; {city}son, A; {city}berg, {'BC'[n % 2]}",
            f"Growth of {city}ella cells",
            f"Dept Biology, Univ {city}, China",
            f"{city}1 {city}{n} {also_cites}",
        )
        for n, city in enumerate((cities * 5)[:30])
    ]
    found = people(papers + others, "Zhang")
    assert [{article[0] for article in person.split()} for person in found] == [{str(n)} for n in range(7)]


def test_names_that_contradict_each_other_stay_apart_whatever_they_share(others):
    papers = [
        Paper("a", "Huebler, Jonas; Zhuo, Xiaoqing; Doe, John", "Algae in stone troughs"),
        Paper("b", "Hubler, J. Dexter; Zhuo, XM; Doe, Jack", "Algae in iron troughs", cites="a"),
    ]
    assert [people(papers + others, surname) for surname in ("bler", "Zhuo", "Doe")] == [["a", "b"]] * 3


def test_two_authors_of_one_article_are_two_people(others):
    papers = [Paper(id_, "Li, Y; Li, Y; Quill, Ana", **MEDICINE) for id_ in "abc"]
    assert people(papers + others, "Li, Y") == ["a b c", "a b c"]


def test_an_author_who_moves_and_cites_their_own_work_is_one_person(others):
    papers = [
        Paper("a", "Smith, K; Quill, Ana", "Glacier retreat", "Univ Harwick, Norway", "w1", 2001),
        Paper("b", "Smith, K; Quill, Ana", "Glacier mass", "Univ Harwick, Norway", "a w1", 2003),
        Paper("c", "Smith, K; Tarn, Cy", "Andean rivers", "Tolland College, Chile", "a b", 2008),
        Paper("d", "Smith, K; Tarn, Cy", "Andean lakes", "Tolland College, Chile", "b c", 2010),
    ]
    assert people(papers + others, "Smith") == ["a b c d"]


def test_an_email_address_joins_a_common_name_unless_many_surnames_give_it():
    papers = [Paper("a", "Wang, Y", **POLITICS), Paper("b", "Wang, Y", **MEDICINE), *unrelated()]
    assert people(papers, "Wang") == ["a", "b"]
    papers[0].email = papers[1].email = "key"
    assert people(papers, "Wang") == ["a b"]
    for paper in papers:
        paper.email = "everybody's"
    assert people(papers, "Wang") == ["a", "b"]


def test_a_rare_full_name_needs_no_more_evidence(others):
    papers = [Paper("a", "Vole, Edda", **POLITICS), Paper("b", "Vole, Edda K.", **MEDICINE)]
    assert people(papers + others, "Vole") == ["a b"]


def test_a_surname_of_two_words_is_one_person_however_the_source_cuts_it(others):
    names = ["Roe-Poe, Ana Ines", "Poe, Ana Ines Roe", "Roe, Ana", "Ines Roe Poe, Ana", "Roe Moe, Ana"]
    papers = [Paper(str(n), f"{name}; Quill, Bo", **MEDICINE) for n, name in enumerate(names)]
    assert people(papers[:4] + others, "Ana") == ["0 1 2 3"]
    assert people([papers[0], papers[4], *others], "Ana") == ["0", "4"]


def test_ids_of_two_schemes_merge_on_evidence_under_every_surname():
    papers = [
        Paper("a", "Roe, Ann=orcid:1", **MEDICINE),
        Paper("b", "Roe, A=scopus:5", **MEDICINE),
        Paper("c", "Poe, Ann=scopus:5", **POLITICS),
        Paper("d", "=scopus:6; [Anonymous]"),
    ]
    found = identified(papers).sort_by("article_id")
    assert found["author_id"].to_pylist() == ["orcid:1", "orcid:1", "orcid:1", "scopus:6"]


def test_a_close_decision_is_recorded_as_a_doubt():
    papers = [Paper("a", "Coe, JM", "Schools"), Paper("b", "Coe, Joan M.", "Lithium")]
    papers += [Paper("c", "Vole, E", "Ferns"), Paper("d", "Vole, E", "Canals")]
    a, b, c, d = identified(papers).sort_by("article_id").to_pylist()
    assert (a["rival"], b["rival"]) == (b["byline"], a["byline"])
    assert c["author_id"] == d["author_id"]
    assert (c["part"] is None) != (d["part"] is None)


def test_the_pairs_of_a_block_grow_with_its_bylines_and_not_with_their_square(monkeypatch):
    scored, log_odds = [], rounds.log_odds
    monkeypatch.setattr(rounds, "log_odds", lambda pairs: scored.append(len(pairs.one)) or log_odds(pairs))
    papers = [
        Paper(f"{n % 300}-{n}", "Wang, Y", at=f"Lab{n % 300} China", cites=f"w{n % 300} classic", year=1990 + n % 31)
        for n in range(3000)
    ]
    found = people(papers, "Wang")
    assert sorted(len({id_.split("-")[0] for id_ in person.split()}) for person in found) == [1] * 300
    assert sum(scored) < 50 * len(papers)


AUTHOR = st.sampled_from(["Roe, A", "Roe, Ann", "Roe, Al", "Roe-Poe, Ann", "Poe, A", "Roe, Ann=1", "Poe, Ann=2"])
PAPER = st.tuples(st.lists(AUTHOR, min_size=1, max_size=3, unique=True), st.sampled_from([POLITICS, MEDICINE, {}]))


@given(st.lists(PAPER, min_size=1, max_size=7))
def test_the_rules_hold_in_any_order_of_rows(drawn):
    papers = [Paper(str(n), ";".join(authors), **more) for n, (authors, more) in enumerate(drawn)]
    found = identified(papers).sort_by("byline").to_pylist()
    assert identified(papers, seed=1).sort_by("byline").to_pylist() == found
    assert len({(row["article_id"], row["author_id"]) for row in found}) == sum(len(a) for a, _ in drawn)
    assert all(row["source_id"] in (None, row["author_id"]) for row in found)


@pytest.mark.parametrize(
    ("one", "other", "fit"),
    [
        ("Wang, Jian-Hua", "Wang, Jianhua", Fit.SAME),
        ("DOE, IAN", "Doe, Ian", Fit.SAME),
        ("Doe, John", "Doe, John A.", Fit.MIDDLE_NAME),
        ("Lee, Ki-Myeong", "Lee, Kimyeong M.", Fit.MIDDLE_NAME),
        ("Doe, John", "Doe, JA", Fit.INITIAL),
        ("Roe, A. Ben", "Roe, AB", Fit.INITIAL),
        ("Zhuo, Xiaoqing", "Zhuo, XQ", Fit.INITIAL),
        ("Doe, Bill", "Doe, William", Fit.LOOSE),
        ("Doe, Andy", "Doe, Andrew", Fit.LOOSE),
        ("Doe, W. Derek", "Doe, Derek", Fit.LOOSE),
        ("Doe, Juerg", "Doe, Jürg", Fit.LOOSE),
        ("Doe, John A.", "Doe, John B.", None),
        ("Doe, Paul", "Doe, Paula", None),
        ("Doe, John", "Doe, Joan", None),
        ("Wang, Jian", "Wang, Jian-Hua", None),
        ("Kim, Yong-Wan", "Kim, Yongduk", None),
    ],
)
def test_how_names_agree(one, other, fit):
    found = agreement(readings(one)[0], readings(other)[0])
    assert found == agreement(readings(other)[0], readings(one)[0])
    assert (found and found.fit) == fit
