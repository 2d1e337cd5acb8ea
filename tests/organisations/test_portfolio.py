import openpyxl
import pandas as pd
import pytest

from commfind.errors import CommfindError
from commfind.results.portfolio import portfolio
from commfind.results.selection import select_articles
from tests.tiny_run import FORMULA, commfind, tiny_run


def test_a_funders_share_of_each_group(run):
    found = portfolio(run, funder="NSF")
    assert found.articles["article_id"].tolist() == ["b1", "b2", "s1"]
    topics = found.topics.set_index("topic")
    assert topics["articles"].to_dict() == {2: 2, 1: 0, 4: 0}
    # Two of the topic's four records against three of all fifteen; and two of three against three of six with a funder.
    measures = ["share", "lift", "expected", "share_of_portfolio", "lift_among_known"]
    assert topics.loc[2, measures].tolist() == pytest.approx([0.5, 2.5, 0.8, 2 / 3, 4 / 3])
    assert found.areas[["area", "articles", "records"]].to_numpy().tolist() == [[1, 2, 11], [2, 0, 3]]
    assert found.communities[["community", "articles"]].to_numpy().tolist() == [[2, 2], [1, 0], [3, 0]]
    assert "Articles of the portfolio that have no topic: 1." in found.notes


def test_gaps_are_the_emerging_topics_without_an_article(run):
    assert portfolio(run, funder="NSF").gaps["topic"].tolist() == [1]
    assert portfolio(run, funder=["NSF", "SNSF"]).gaps.empty


def test_a_leader_is_supported_by_an_article_in_any_group(run):
    def supported(**chosen):
        leaders = portfolio(run, **chosen).leaders.query("kind == 'topic'")
        return dict(zip(leaders["author_id"], leaders["portfolio_articles"], strict=True))

    assert supported(funder="NSF") == {"eq": 2, "wang": 0}
    assert supported(funder="SNSF") == {"eq": 0, "wang": 1}


def test_names_that_are_unknown_or_unclear_are_refused(run):
    with pytest.raises(CommfindError, match=r"Did you mean 'Halden Medical Trust \(HMT\)'"):
        select_articles(run, funder="Halden")
    with pytest.raises(CommfindError, match=r"may be .*\(Canada\).*\(Ireland\)"):
        select_articles(run, institution="Trinity Hall College")
    with pytest.raises(CommfindError, match="in one way"):
        select_articles(run, funder="NSF", country="US")


def test_like_names_are_pointed_out_and_campuses_are_taken_together(run):
    assert (
        "Swiss National Science Foundation (1)" in select_articles(run, funder="National Science Foundation").notes[0]
    )
    assert select_articles(run, institution="University of California").article_ids == ["a2", "a3"]


@pytest.mark.parametrize(
    "content",
    [
        "# ours\n\na1\nhttps://doi.org/10.1000/A<1>#X\nearly-a2\n10.1000/lost;1,2\na1\n",
        '\ufeffid\r\na1\r\n"10.1000/a<1>#x"\r\nearly-a2\r\n"10.1000/lost;1,2"\r\n',
        'Our grants\nGrant;DOI;Article ID\n7;;a1\n8;doi:10.1000/a<1>#x;\n9;;early-a2\n9;"10.1000/lost;1,2";\n',
    ],
)
def test_a_list_is_read_as_users_save_it(run, tmp_path, content):
    (path := tmp_path / "ours.csv").write_bytes(content.encode())
    chosen = select_articles(run, articles=path)
    assert (chosen.name, chosen.article_ids) == ("ours.csv", ["a1", "a2", "b1"])
    assert [(each.entry.strip('"'), each.reason) for each in chosen.not_found] == [
        ("10.1000/lost;1,2", "not in the corpus")
    ]


def test_a_row_without_an_id_is_listed(run, tmp_path):
    pd.DataFrame({"Title": ["Tides", "Kelp"], "DOI": [None, "a1"]}).to_excel(path := tmp_path / "a.xlsx", index=False)
    found = portfolio(run, articles=path)
    assert found.not_found.to_numpy().tolist() == [[2, "Tides", "the row has no DOI or id"]]


def test_the_command_writes_csv_files_and_lists_what_it_did_not_find(run, tmp_path):
    (listed := tmp_path / "ids.txt").write_text("b1\nb2\nlost\n")
    printed = commfind("portfolio", run.folder, "--articles", listed, "--out", tmp_path / "p.csv")
    assert "2 of 3 entries found" in printed
    assert "Emerging topics without it" in printed
    assert pd.read_csv(tmp_path / "p.csv")[["topic", "articles"]].to_numpy().tolist() == [[2, 2], [1, 0], [4, 0]]
    assert pd.read_csv(tmp_path / "p.not-found.csv")["entry"].tolist() == ["lost"]
    assert not any(str(tmp_path) in path.read_text() for path in tmp_path.glob("p.*csv"))


def test_a_list_of_which_nothing_is_found_has_no_lift(run):
    found = portfolio(run, articles=["lost"])
    assert found.topics["lift"].isna().all()
    assert found.not_found["entry"].tolist() == ["lost"]


def test_a_workbook_keeps_names_as_text(run, tmp_path):
    commfind("portfolio", run.folder, "--funder", FORMULA, "--out", tmp_path / "p.xlsx")
    book = openpyxl.load_workbook(tmp_path / "p.xlsx")
    assert book.sheetnames == ["Topics", "Areas", "Communities", "Leaders", "Articles", "Not found", "About"]
    assert (book["About"]["B2"].value, book["About"]["B2"].data_type) == (FORMULA, "s")


def test_a_run_in_the_first_format_serves_a_list_and_says_what_it_lacks(tmp_path):
    old = tiny_run(tmp_path / "old")
    found = portfolio(old, articles=["b1"])
    assert found.communities["articles"].tolist() == [1, 0, 0]
    assert "This run has no topics" in found.notes[0]
    with pytest.raises(CommfindError, match=r"no funders, since commfind 0\.1\.0 stored it"):
        portfolio(old, funder="NSF")
