"""Plain tables whose columns are chosen by their ids, and what a run says about its input."""

import pyarrow as pa
import pytest

from commfind.errors import CommfindError
from commfind.ingest.linking.rivals import Slot, choose_columns
from commfind.ingest.readings import input_lines
from commfind.ingest.side_tables import read_authorships
from commfind.settings.inputs import InputSettings
from tests.frames import rows
from tests.ingest.samples import WOS, zipped


def lines(corpus):
    return input_lines({"reading": corpus.facts, "readings": corpus.readings})


def titles(corpus):
    return dict(rows(corpus.describe(corpus.records)[0].select("article_id", "title")))


def choose(links, **papers):
    """The column of the articles that is chosen, for links that name the ids 1 to 10."""
    columns = [set(range(1, 11)), set(range(1, 11)), *map(set, papers.values())]
    overlaps = {}
    for one in set().union(*columns):
        having = frozenset(number for number, ids in enumerate(columns) if one in ids)
        overlaps[having] = overlaps.get(having, 0) + 1
    names = dict(enumerate(papers, 2))
    slots = [Slot("links", "citing", {0: links}), Slot("links", "cited", {1: "cited"}), Slot("papers", "id", names)]
    return names[choose_columns(slots, overlaps, alike=[])[2]]


def test_the_column_that_joins_wins_and_a_tie_goes_to_the_name_that_the_links_use():
    assert choose("citing", id=range(6, 16), pmid=range(1, 11)) == "pmid"
    assert choose("citing_pmid", id=range(1, 11), pmid=range(6, 16)) == "id"
    assert choose("paper_id", id=range(1, 11), paper_id=range(1, 11)) == "paper_id"
    with pytest.raises(CommfindError, match=r"papers, the columns id and pmid .* input\.columns\.id=pmid"):
        choose("citing", id=range(1, 11), pmid=range(1, 11))


def test_titles_are_not_joined_on_the_number_of_the_row(read):
    corpus = read(
        {"links.csv": "paper_id,cited_id\n2,1\n3,1\n", "papers.csv": "id,paper_id,title\n1,3,C\n2,1,A\n3,2,B\n"}
    )
    assert titles(corpus) == {"1": "A", "2": "B", "3": "C"}
    assert lines(corpus) == [
        "Citations (comma-separated text, links.csv): 2 rows. There is a record for 3 of 3 citing or cited works "
        "(100.0%). Columns: citing = paper_id, cited = cited_id.",
        "Articles (comma-separated text, papers.csv): 3 records. Columns: id = paper_id, title. Columns not used: id.",
    ]


def test_links_by_doi_find_articles_that_other_tables_know_by_id(read):
    papers = pa.table({"id": [1, 2, 3], "doi": ["10.5555/A", "10.5555/b", None], "title": ["A", "B", "C"]})
    corpus = read(
        {
            "links.csv": "citing,cited\n10.5555/b,doi:10.5555/a\n",
            "papers.parquet": papers,
            "same.parquet": papers,
            "people.csv": "paper,author\n1,Roe\n",
        }
    )
    assert titles(corpus) == {"10.5555/a": "A", "10.5555/b": "B", "3": "C"}
    assert rows(corpus.describe(corpus.records)[1].select("article_id", "author_name")) == [("10.5555/a", "Roe")]
    assert corpus.notes == ["Skipped: same.parquet has the same content as papers.parquet, which is read."]


def test_authorships_join_on_the_column_that_names_the_articles(spark, keep):
    table = spark.sql("values ('x', 'a', 'Roe'), ('y', 'b', 'Doe')").toDF("paper_id", "doi", "author")
    found = read_authorships(spark, table, InputSettings(), keep, spark.sql("select 'a' as article_id"))
    assert rows(found.bylines.select("article_id", "author_name")) == [("a", "Roe")]
    assert input_lines({"reading": {}, "readings": found.readings}) == [
        "Authorships (DataFrame): 2 rows. 1 of 2 rows (50.0%) matched an article of the run. "
        "Columns: article_id = doi, author_name = author. Columns not used: paper_id."
    ]


def test_a_column_of_references_gives_citations_and_outside_references(read):
    corpus = read(
        {
            "papers.csv": "id,Paper DOI,Paper Title,References\n"
            "a,10.5555/a,Moss,\nb,10.5555/b,Ferns,10.5555/A\nc,,Lichen,a;10.5555/b;10.5555/elsewhere\n"
        }
    )
    assert rows(corpus.citations) == [("b", "a"), ("c", "a"), ("c", "b")]
    assert rows(corpus.unmatched.select("citing", "cited")) == [("c", "10.5555/elsewhere")]
    assert "3 records. 3 of 4 references (75.0%) matched a record." in lines(corpus)[0]
    assert corpus.dropped == {}


def test_records_given_twice_count_once_and_a_table_s_orcids_agree_with_an_export_s(read):
    corpus = read(
        {
            "a.txt": WOS,
            "overlap.txt": WOS[: WOS.rindex("PT J")],
            "again.zip": zipped({"savedrecs.txt": WOS}),
            "people.csv": "paper,orcid\nWOS:3,https://orcid.org/0000-0000-0000-0001\n",
        }
    )
    assert lines(corpus)[0].endswith("2 files): 3 records. 2 of 5 references (40.0%) matched a record.")
    assert (corpus.facts["references"], corpus.facts["matched_references"]) == (5, 2)
    assert corpus.notes == ["Skipped: savedrecs.txt has the same content as a.txt, which is read."]
    known = corpus.describe(corpus.records)[1].dropna(subset="author_id").select("article_id", "author_id")
    assert rows(known) == [(article, "orcid:0000-0000-0000-0001") for article in ("WOS:1", "WOS:3")]


def test_a_run_of_format_1_tells_its_match_rate():
    assert input_lines({"reading": {"references": 8, "matched_references": 2}}) == [
        "2 of 8 references (25.0%) matched a record."
    ]


def test_neither_a_total_nor_a_sentence_of_a_readme_is_a_record(read):
    readme = "Each id has a title here\nAsk the library if anything is missing from it.\n"
    papers = "id,title,times_cited\na,Pots,3\nb,Pans,4\nTotal,,7\n"
    corpus = read({"papers.csv": papers, "links.csv": "citing,cited\na,b\n", "README.txt": readme})
    assert titles(corpus) == {"a": "Pots", "b": "Pans"}
    assert corpus.dropped == {"article rows that lack an id": 1}
    assert "README.txt is no export" in corpus.notes[0]
