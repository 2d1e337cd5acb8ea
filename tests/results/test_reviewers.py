"""Reviewer finding on a corpus small enough to check by eye. Every title and name is invented."""

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

from commfind import CommfindError
from commfind.algorithms.relevance import Space
from commfind.opening import open_run
from commfind.results.reviewers import narrowing
from commfind.results.reviewers.ranking import suggest_reviewers
from tests.tiny_run import commfind, tiny_run

NAMES = {
    "ann": "Roe, Ann", "bo": "Poe, Bo", "cy": "Moe, Cyrus", "di": "Doe, Dinah", "ed": "Coe, Edda", "flo": "Loe, Flora",
    "b2": "Poe, B.", "old": "Noe, Olga", "g1": "Zoe, Gita", "g2": "Zoe, Gita",
}  # fmt: skip
ARTICLES = {
    "k1": (2020, "Pottery kilns of the valley", "ann bo"),
    "k2": (2012, "Firing pottery in kilns", "ann cy"),
    "k3": (2021, "Kilns and their fuel", "cy"),
    "k4": (2021, "Pottery kilns again", "di"),
    "k5": (2019, "Glazed pottery", "b2"),
    "k6": (2001, "Pottery kilns", "old"),
    "k7": (2020, "Pottery wheels", "g1"),
    "s1": (2021, "Shipwrecks and hulls", "ed"),
    "s2": (2021, "Hulls of sewn boats", "flo g2"),
}
KILNS = {"id": "p", "title": "Pottery kilns"}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return tiny_run(
        tmp_path_factory.mktemp("run"),
        articles=[(id_, year, title, None, f"10.1000/{id_}") for id_, (year, title, _) in ARTICLES.items()],
        authorships=[
            (id_, person, NAMES[person], place)
            for id_, (_, _, team) in ARTICLES.items()
            for place, person in enumerate(team.split(), 1)
        ],
        authors=[(person, name, 1, 0) for person, name in NAMES.items()],
        affiliations=[("k1", 1, "Valley University"), ("k4", 1, "Valley University"), ("k3", 1, "Hill College")],
        citations=[("s2", "s1", False)],
    )


def ask(run, proposal, **options):
    found = suggest_reviewers(run, pd.DataFrame([proposal]), **options)
    return found, found.suggestions["author_id"].tolist(), dict(found.conflicts[["author_id", "conflict"]].to_numpy())


def test_active_people_are_ranked_by_their_closest_articles(run):
    found, ranked, _ = ask(run, KILNS)
    assert ranked[0] == "di"
    assert set(ranked) == {"ann", "bo", "cy", "di", "b2", "g1"}
    first = found.suggestions.iloc[0]
    assert first[["closest_articles", "institution", "last_year"]].tolist() == [
        "Pottery kilns again (2021)", "Valley University", 2021,
    ]  # fmt: skip
    assert "old" in ask(run, KILNS, active_years=30)[1]


def test_references_alone_find_who_wrote_or_cites_them(run):
    found, ranked, _ = ask(run, {"id": "p", "references": "https://doi.org/10.1000/S1; 10.1000/unknown"})
    assert (ranked[0], set(ranked)) == ("ed", {"ed", "flo", "g2"})
    assert "The corpus knows 1 of the proposals' 2 references." in found.notes


def test_conflicts_are_left_out_with_their_reasons_and_a_namesake_is_flagged(run):
    found, ranked, conflicts = ask(run, KILNS | {"applicants": "Ann Roe; Nobody Known"})
    assert conflicts == {
        "ann": "is the applicant Ann Roe",
        "bo": "wrote with Ann Roe in 2020",
        "di": "is at Valley University, like Ann Roe",
    }
    assert set(ranked) == {"cy", "b2", "g1"}
    assert found.suggestions["rank"].tolist() == [1, 2, 3]
    cautions = found.suggestions.set_index("author_id")["caution"].dropna()
    assert cautions.to_dict() == {"b2": "may be the Poe, Bo who wrote with Ann Roe"}
    assert any("not in the corpus" in note and "Nobody Known" in note for note in found.notes)
    assert "cy" in ask(run, KILNS | {"applicants": "Ann Roe"}, conflict_months=120)[2]


def test_authors_without_a_position_keep_their_own_institutions(tmp_path):
    teams = {"k1": "ann bo", "k2": "cy di", "k3": "ed flo", "k4": "old"}
    unordered = tiny_run(
        tmp_path,
        articles=[(id_, 2021, "Pottery kilns") for id_ in teams] + [("s1", 2021, "Hulls")],
        authorships=[(id_, who, NAMES[who], None, NAMES[who]) for id_, team in teams.items() for who in team.split()],
        authors=[(person, name, 1, 0) for person, name in NAMES.items()],
        affiliations=[
            (id_, None, "Valley University", None, NAMES.get(who))
            for id_, who in (("k1", "ann"), ("k2", "di"), ("k3", None), ("k4", None))
        ],
    )
    _, ranked, conflicts = ask(unordered, KILNS | {"applicants": "ann"})
    assert conflicts["di"] == conflicts["old"] == "is at Valley University, like ann"
    assert set(ranked) == {"cy", "ed", "flo"}


def test_an_applicant_with_a_namesake_rules_out_the_co_authors_of_both(run):
    found, _, conflicts = ask(run, {"id": "p", "title": "Pottery hulls", "applicants": "Gita Zoe"})
    assert conflicts.keys() == {"g1", "g2", "flo"}
    assert any("Gita Zoe (2 people)" in note for note in found.notes)


def test_a_panel_is_ranked_once_a_member_and_whoever_is_unsure_is_named(run):
    panel = pd.DataFrame({"author_name": ["Olga Noe", "Zoe, Gita", "Poe, Bo", "Missing, Max"]})
    found, ranked, conflicts = ask(run, KILNS | {"applicants": "ann"}, panel=panel, top=1)
    assert (ranked, list(conflicts)) == (["old"], ["bo"])
    assert all(any(named in note for note in found.notes) for named in ("Missing, Max", "Zoe, Gita (2 people)"))
    found, ranked, _ = ask(run, KILNS, panel=panel)
    assert ranked == ["old", "bo", "g1"]
    assert found.suggestions["caution"].notna().tolist() == [False, False, True]


@pytest.mark.parametrize("whole_corpus", [narrowing.WHOLE_CORPUS, 0])
def test_a_proposal_that_is_close_to_nothing_is_named(run, monkeypatch, whole_corpus):
    monkeypatch.setattr(narrowing, "WHOLE_CORPUS", whole_corpus)
    found, ranked, _ = ask(run, {"id": "p", "title": "Quasars", "applicants": "ann"})
    assert not ranked
    assert "Nobody without a conflict has written anything close to these proposals: p." in found.notes


def test_a_large_corpus_is_narrowed_to_the_closest_articles(run, monkeypatch):
    monkeypatch.setattr(narrowing, "WHOLE_CORPUS", 0)
    monkeypatch.setattr(narrowing, "PER_PROPOSAL", 2)
    assert set(ask(run, {"id": "p", "title": "Sewn boats", "references": "k5"})[1]) == {"flo", "g2", "b2"}
    assert ask(run, KILNS, panel=pd.DataFrame({"author_id": ["g1"]}))[1] == ["g1"]


@pytest.mark.parametrize("whole_corpus", [narrowing.WHOLE_CORPUS, 0])
def test_stored_terms_give_the_same_suggestions_as_terms_made_from_the_text(demo_run, monkeypatch, whole_corpus):
    monkeypatch.setattr(narrowing, "WHOLE_CORPUS", whole_corpus)
    monkeypatch.setattr(narrowing, "PER_PROPOSAL", 50)
    with_terms, without = open_run(demo_run), open_run(demo_run)
    del without.manifest["tables"]["terms"]
    proposal = {"id": "p", "title": "Dairy lipids in pottery residues"}
    expected = ask(without, proposal)[0].suggestions
    monkeypatch.delattr("commfind.results.reviewers.terms._made")
    assert len(expected) == 10
    pd.testing.assert_frame_equal(ask(with_terms, proposal)[0].suggestions, expected)


def test_closeness_without_themes_is_the_weighted_cosine():
    words, references = csr_array([[1.0, 0], [0, 1], [1, 0]]), csr_array([[1.0, 0], [0, 1], [0, 1]])
    assert Space(words, references, documents=2).closeness(slice(0, 1), np.arange(2))[0] == pytest.approx([0.2, 0.6])


def test_the_command_reads_a_table_as_excel_saves_it_and_writes_text_as_text(run, tmp_path):
    (tmp_path / "in.csv").write_text('ID;Title;Applicants;Budget\r\n=1;Pottery kilns;"Roe, Ann; Coe, Edda";5\r\n')
    said = commfind("reviewers", run.folder, "--proposals", tmp_path / "in.csv", "--out", tmp_path / "out.csv")
    assert "Only this corpus was searched" in said
    assert "not used: Budget" in said
    assert set(pd.read_csv(tmp_path / "out.csv")["proposal"]) == {"'=1"}
    assert len(pd.read_csv(tmp_path / "out.conflicts.csv")) == 3


@pytest.mark.parametrize(
    ("rows", "message"), [([KILNS, KILNS], "Several proposals have the id 'p'"), ([{"id": "p"}], "needs the columns")]
)
def test_unusable_proposals_are_refused(run, rows, message):
    with pytest.raises(CommfindError, match=message):
        suggest_reviewers(run, pd.DataFrame(rows))
