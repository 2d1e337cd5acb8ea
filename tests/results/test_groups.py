import pytest

from commfind.api.results import Results
from commfind.errors import CommfindError
from commfind.results.articles import article_table
from commfind.results.groups import articles_by_year, group_table, kinds
from commfind.results.neighbours import relatedness
from commfind.schema.table import GroupKind
from tests.field_run import field_run
from tests.tiny_run import CHINESE, FORMULA, SCRIPT, tiny_run

AREA, TOPIC, COMMUNITY = GroupKind.AREA, GroupKind.TOPIC, GroupKind.COMMUNITY


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return field_run(tmp_path_factory.mktemp("run"))


def listed(table, columns):
    return table[columns.split()].astype(object).where(table.notna(), None).to_numpy().tolist()


def test_a_topic_has_all_that_a_community_has(run):
    topics = group_table(run.of_kind(TOPIC))
    assert listed(topics, "cluster label area area_label size growth") == [
        [1, "holography", 1, "strings", 7, "emerging"],
        [2, SCRIPT, 1, "strings", 4, "steady"],
        [4, "Tidal pools, revisited", 2, FORMULA, 3, None],
    ]
    assert topics["outside_works"][0] == "Roe J, 1901, TIDES | 10.1000/old"
    assert topics["leading_articles"][0].startswith(f"{CHINESE} (2001) | Study a2")


def test_an_area_adds_up_its_topics(run):
    assert listed(group_table(run.of_kind(AREA)), "cluster topics size") == [[1, 2, 11], [2, 1, 3]]
    assert relatedness(run.of_kind(AREA)).to_numpy().tolist() == [[1, 2, 0.75]]


def test_a_topic_without_citations_gets_its_most_related_neighbour(run):
    assert group_table(run.of_kind(TOPIC))["neighbour"].tolist() == [2, 1, 2]


def test_a_community_names_its_topic(run):
    assert listed(group_table(run), "cluster topic topic_label") == [
        [2, 2, SCRIPT],
        [1, 1, "holography"],
        [3, None, None],
    ]


def test_a_cluster_that_stays_too_large_is_listed_last(tmp_path):
    table = group_table(field_run(tmp_path, max_size=4))
    assert listed(table, "rank cluster stage") == [[1, 2, "selected"], [2, 3, "in range"], [None, 1, "too large"]]
    assert table["label"][2] == f"holography; {CHINESE}"


def test_a_years_share_is_of_that_years_records(run):
    found = articles_by_year(run.of_kind(TOPIC), [2])
    assert listed(found, "year articles share") == [
        [2001, 1, 1 / 5],
        [2002, 1, 1 / 4],
        [2003, 1, 1 / 3],
        [2004, 1, 1 / 2],
    ]


def test_every_record_is_listed_placed_or_not(run):
    rows = {row[0]: row[1:] for row in listed(article_table(run), "article_id area topic community community_stage")}
    assert len(rows) == 15
    assert (rows["b1"], rows["d1"], rows["s1"]) == ([1, 2, 2, "selected"], [1, 1, None, None], [None] * 4)
    assert article_table(run, limit=6)["article_id"].tolist() == ["a1", "a2", "a3", "a4", "a5", "b1"]


def test_a_kind_that_the_run_lacks_has_no_rows_and_says_why(tmp_path):
    old, textual = tiny_run(tmp_path / "old"), field_run(tmp_path / "text", communities=False)
    assert (kinds(old), kinds(textual)) == ([COMMUNITY], [AREA, TOPIC])
    assert group_table(old.of_kind(TOPIC)).empty
    assert group_table(textual).empty
    with pytest.raises(CommfindError, match=r"no topics, since commfind 0\.1\.0 stored it"):
        group_table(old.of_kind(TOPIC), [1])
    with pytest.raises(CommfindError, match="no communities, since they need references"):
        group_table(textual, [1])
    with pytest.raises(CommfindError, match="no topic 3"):
        group_table(textual.of_kind(TOPIC), [3])


def test_python_gives_the_tables_and_each_group(run):
    results = Results(run)
    assert (results.topics["topic"].tolist(), results.areas["area"].tolist()) == ([1, 2, 4], [1, 2])
    topic = results.topic(1)
    assert repr(topic) == "<topic 1: holography (7 articles)>"
    assert topic.articles["article_id"].tolist() == ["a1", "a2", "a3", "a4", "a5", "d1", "d2"]
    assert listed(topic.neighbours, "other citations label") == [[2, 2, SCRIPT]]
    assert results.community(2).authors["author_id"].tolist() == ["eq", "x/#1", "zoe", "oneil"]
    assert "80.00% of the records since 2004" in topic._repr_html_()
    assert "<img" not in results.topic(2)._repr_html_()


def test_python_works_without_communities(tmp_path):
    results = Results(field_run(tmp_path, communities=False))
    assert repr(results).endswith(": 2 areas, 3 topics>")
    assert "3 topics in 2 areas hold 14 of 15 records." in results._repr_html_()
    assert results.funnel.empty
