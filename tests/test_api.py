import pytest

from commfind.api.results import Results
from commfind.errors import CommfindError
from tests.tiny_run import empty_run, tiny_run


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return Results(tiny_run(tmp_path_factory.mktemp("run")))


def test_tables_come_filtered_and_in_key_order(results):
    found = results.pandas("author_tiers", ["author_id", "tier"], cluster=2, tier=[2, 3])
    assert found.to_numpy().tolist() == [["oneil", 3], ["zoe", 2]]
    assert len(results.pandas("citations")) == 22
    assert results.communities["cluster"].tolist() == [2, 1, 3]


def test_a_wrong_name_or_value_gets_the_right_ones(results):
    with pytest.raises(CommfindError, match=r"no table 'tiers'. It has article_pagerank"):
        results.pandas("tiers")
    with pytest.raises(CommfindError, match=r"no column 'id'. It has citing, cited"):
        results.pandas("citations", id="a1")
    with pytest.raises(CommfindError, match="article_id holds values of type string"):
        results.pandas("articles", article_id=12)


def test_a_table_opens_in_spark(results, spark):
    assert results.spark("citations", spark).where("cited = 's1'").count() == 3


def test_the_notebook_summary_keeps_text_as_text(results, tmp_path):
    html = results._repr_html_()
    assert "&lt;/script&gt;" in html
    assert "<img" not in html
    assert "2 convergent, 1 selected" in repr(results)
    assert "No cluster lies in the size range" in Results(empty_run(tmp_path))._repr_html_()
