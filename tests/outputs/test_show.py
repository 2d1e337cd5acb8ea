import subprocess
import sys

import pytest

from commfind.errors import CommfindError
from commfind.results.article_search import find_articles
from commfind.results.author_search import find_authors
from tests.runs import COMMFIND, call, clean_environment
from tests.tiny_run import ACCENTED, FORMULA, bare_run, commfind, empty_run, tiny_run


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return tiny_run(tmp_path_factory.mktemp("run"))


def test_the_summary_has_the_funnel_the_notes_and_the_top_communities(run):
    text = commfind("show", run.folder)
    for part in ("convergent 2 9 60.0%", "25 of 40 references (62.5%)", "keeps 1 of 3", "No abstracts", "synthetic"):
        assert part in text
    assert text.index("2 selected 4 2001–2004 1.5") < text.index("1 convergent 5 2001–2005 1.2 holography")


def test_a_run_without_communities_says_what_to_try(tmp_path):
    assert "Widen selection.min_size" in commfind("show", empty_run(tmp_path).folder)


def test_a_cluster_shows_names_without_markup_or_control_characters(run):
    text = commfind("show", run.folder, "--cluster", 2)
    assert "1 3 2001 b1 =SUM(A1)" in text
    assert "[bold]O'Neil[/bold] <i> [31m" in text


def test_a_singleton_shows_its_article(run):
    assert "A handbook of methods" in commfind("show", run.folder, "--cluster", 5)


def test_an_author_shows_their_tier_in_each_cluster(run):
    text = commfind("show", run.folder, "--author", "nunez")
    assert text.index("1 2 1 1 convergent") < text.index("2 3 1 2 selected") < text.index("2 1 1 4 out of range")


def test_an_article_shows_its_cluster_and_tier(run):
    assert "2 1 1 convergent 5 holography" in commfind("show", run.folder, "--article", "a4")
    assert "10 articles match" in commfind("show", run.folder, "--article", "study")


def test_an_article_shows_its_authors_in_the_order_of_its_byline(run):
    assert f"{ACCENTED}; {FORMULA}" in commfind("show", run.folder, "--article", "b2")


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("7", ["7"]),
        ("MULLER, J.", ["1"]),
        ("Jörg Müller", ["2"]),
        ("Julia Mu\u0308ller", ["1"]),
        ("muller", ["2", "1"]),
        ("Muller Jorg", ["2"]),
        ("Joerg K. Mueller", ["2", "1"]),
        ("mull", ["3", "2", "1"]),
        ("James Coe", ["8"]),
        ("https://orcid.org/0000-0000-0000-000X", ["orcid:0000-0000-0000-000X"]),
        ("小明", ["7"]),
    ],
)
def test_authors_are_found_by_id_or_by_name_as_people_type_it(tmp_path, query, expected):
    names = {"1": "Müller, J.", "2": "Muller, Jorg", "3": "Mullerova, A.", "4": "Schmuller, J.", "7": "王小明"}
    names |= {"8": "Coe, JS", "9": "Roe, James C.", "10": "James, C.", "orcid:0000-0000-0000-000X": "Poe, Al"}
    authors = [(key, name, 1, cited, 0, 1, 0, 0, 0, 0) for cited, (key, name) in enumerate(names.items())]
    run = tiny_run(tmp_path, authors=authors)
    assert find_authors(run, query)["author_id"].tolist() == expected


@pytest.mark.parametrize(
    ("query", "expected"), [(" c1 ", "c1"), ("https://doi.org/10.1000/A<1>#x", "b1"), ("revisited TIDAL", "c1")]
)
def test_articles_are_found_by_id_doi_or_title(run, query, expected):
    assert find_articles(run, query)["article_id"].tolist() == [expected]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--author", "nobody ("], "No author has the id or name 'nobody \\('"),
        (["--author", ""], "No author has"),
        (["--article", ".*"], "No article has"),
        (["--cluster", 9], "no cluster 9"),
    ],
)
def test_a_question_without_an_answer_gets_a_message(run, arguments, message):
    with pytest.raises(CommfindError, match=message):
        commfind("show", run.folder, *arguments)


def test_a_run_without_authors_says_so(tmp_path):
    with pytest.raises(CommfindError, match="has no authors"):
        commfind("show", bare_run(tmp_path).folder, "--author", "zoe")


def test_a_terminal_without_unicode_still_gets_the_summary(run):
    shown = call(*COMMFIND, "show", run.folder, env=clean_environment(PYTHONIOENCODING="ascii")).stdout
    assert "Jaccard ? 0.36" in shown


def test_show_loads_neither_spark_nor_the_chart_libraries(run):
    code = (
        "import sys; from commfind.cli.show import show; show([sys.argv[1]], standalone_mode=False);"
        "print(sorted({'pyspark', 'matplotlib', 'numba'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, run.folder], text=True).splitlines()[-1] == "[]"


def test_every_question_is_answered(run):
    said = commfind("show", run.folder, "--article", "a2", "--article", "b3", "--author", "zoe")
    assert all(heading in said for heading in ("Article a2", "Article b3", "Author zoe"))
