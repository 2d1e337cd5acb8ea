import gzip
import json

import pyarrow as pa
import pytest

from commfind.errors import CommfindError
from commfind.files import File
from commfind.ingest import parsing
from commfind.ingest.columns import CITATIONS
from commfind.ingest.corpus import Inputs, read_corpus
from commfind.ingest.paths import find_files
from commfind.ingest.side_tables import read_authorships, read_clustering
from commfind.settings.inputs import InputSettings
from tests.frames import rows
from tests.ingest.samples import SCOPUS, WOS, json_lines, work

TEXT = ["article_id", "year", "title", "abstract", "doi"]
BYLINE = ["article_id", "author_id", "author_name", "position"]


def test_a_folder_of_untidy_tables(read):
    corpus = read(
        {
            "links.csv": "from,to\n01,2\n2,2\n2,9\n2,\n2,W4285719527\n",
            "papers.csv": "ID;Year;Title;Language;Subjects\n01;1995.0;Pots;English;2403, 2723\n2;1996-03-01;;;\n",
            "more.parquet": pa.table({"id": [2.0, None], "title": ["Pans", "Lost"], "subjects": [["a, b"], []]}),
            "README.txt": "Exported in May.\n",
        }
    )
    assert rows(corpus.citations) == [("01", "2"), ("2", "2"), ("2", "9")]
    assert rows(corpus.records) == [("01", 1995, None, "en", ["2403", "2723"]), ("2", 1996, None, None, ["a, b"])]
    articles, bylines = corpus.describe(corpus.citations.selectExpr("cited as article_id"))
    assert (rows(articles.where("article_id = '2'").select(TEXT)), bylines) == ([("2", 1996, "Pans", None, None)], None)
    assert corpus.dropped == {
        "article rows that lack an id": 1,
        "citation rows that lack an id": 1,
        "records merged with another of the same work": 1,
        "references to works that OpenAlex deleted": 1,
    }
    assert "README.txt" in corpus.notes[0]


def test_two_databases_merge_and_their_references_resolve(read):
    corpus = read({"wos.txt": WOS, "scopus.csv": SCOPUS})
    assert rows(corpus.citations) == [("2-s2.0-3", "2-s2.0-1"), ("WOS:2", "2-s2.0-1"), ("WOS:3", "2-s2.0-1")]
    assert [corpus.facts[f"matched_by_{rule}"] for rule in ("doi", "page", "title")] == [1, 1, 1]
    assert corpus.facts["match_rate"] == 3 / 7
    years = {"2-s2.0-1": 1997, "2-s2.0-2": 2000, "2-s2.0-3": 2005, "WOS:2": None, "WOS:3": 2001}
    articles, bylines = corpus.describe(corpus.records)
    assert rows(articles.select("article_id", "year")) == list(years.items())
    assert rows(bylines.select(BYLINE)) == [
        ("2-s2.0-1", "scopus:11", "Roe, A.B.", 1),
        ("2-s2.0-1", "scopus:12", "Doe, J.", 2),
        ("2-s2.0-3", "scopus:13", "Zoe, Z.", 1),
        ("WOS:3", None, "Moe, C", 1),
    ]


def test_unmatched_references_become_one_node_each_but_placeholders_none(read):
    cited = read({"wos.txt": WOS}, keep_unmatched=True).citations
    assert rows(cited) == [(citing, one) for citing in ("WOS:2", "WOS:3") for one in ("10.5555/elsewhere", "WOS:1")]


def test_early_access_yields_to_the_final_version_and_dois_find_their_records(read):
    early = "PT J\nTI Pots and pans of the lower valley\nDT Article; Early Access\nNR 0\nPY 1996\nDI 10.5555/pots\n"
    links = "citing,cited\n10.5555/x,https://doi.org/10.5555/POTS\n"
    corpus = read({"a.txt": WOS, "b.txt": early + "UT WOS:0\nER\n", "c.csv": links})
    assert rows(corpus.records.select("article_id", "year")) == [("WOS:1", 1997), ("WOS:2", None), ("WOS:3", 2001)]
    assert ("10.5555/x", "WOS:1") in rows(corpus.citations)


def test_fetched_works_need_no_seed_filter_and_the_newest_row_stands(read):
    old, new = work(1, [2], updated_date="2025"), work(1, [3], updated_date="2026")
    corpus = read({"works-1.jsonl.gz": gzip.compress(json_lines(old, new, work(2), work(3)).encode())})
    assert (rows(corpus.citations), corpus.records.count()) == ([("W1", "W3")], 3)


@pytest.mark.parametrize("as_parquet", [False, True])
def test_snapshot(read, as_parquet):
    people = [{"author": {"id": f"https://openalex.org/A{n}", "display_name": "Ann Roe"}} for n in (1, 9999999999)]
    index = {"a": [0, 2], "&amp;": [1]}
    newest = work(
        1,
        [2, 3, 4, 5, 4285719527],
        is_xpac=False,
        authorships=people,
        abstract_inverted_index=json.dumps(index) if as_parquet else index,
        primary_topic={"subfield": {"id": "https://openalex.org/subfields/2403"}},
    )

    def part(*works):
        return pa.Table.from_pylist(list(works)) if as_parquet else gzip.compress(json_lines(*works).encode())

    suffix = "parquet" if as_parquet else "gz"
    files = {
        f"works/updated_date=2025-01-01/part_0.{suffix}": part(work(1, [2], display_name="Old"), work(2), work(3)),
        f"works/updated_date=2026-01-01/part_0.{suffix}": part(newest, work(3, is_xpac=True), work(4)),
        "works/deleted_ids.csv": "work_id,deleted_date\nhttps://openalex.org/W4,2026-02-01\n",
        "works/manifest.json": "{}",
    }
    with pytest.raises(CommfindError, match="needs a seed filter"):
        read(files)
    corpus = read(files, has_seed_filter=True, keep_unmatched=as_parquet)
    assert rows(corpus.citations) == [("W1", "W2"), ("W1", "W5")][: 1 + as_parquet]
    assert rows(corpus.records) == [("W1", 2000, None, None, ["2403"]), ("W2", 2000, None, None, [])]
    articles, bylines = corpus.describe(corpus.records.where("article_id = 'W1'"))
    assert (rows(articles.select(TEXT)), rows(bylines.select(BYLINE))) == (
        [("W1", 2000, "Work 1", "a & a", None)],
        [("W1", "openalex:A1", "Ann Roe", 1)],
    )
    assert (corpus.facts["match_rate"], corpus.notes) == (1 / 4, [])


@pytest.mark.parametrize(
    "content",
    [gzip.compress(json_lines(work(1), work(2)).encode(), mtime=0)[:-20], gzip.compress(b'{"id": "W', mtime=0)],
)
def test_a_damaged_snapshot_part_is_named(read, content):
    with pytest.raises(CommfindError, match=r"part_0\.gz is cut short"):
        read({"updated_date=2026-01-01/part_0.gz": content}, has_seed_filter=True)


@pytest.mark.parametrize(
    ("ids", "year", "message"),
    [
        ("'0001001', '9'", "1995", "'1001' where the articles name '0001001'"),
        ("'0009', '1001'", "1995", "'9' where the articles name '0009'"),
        ("'x', 'y'", "1995", "share no id"),
        ("'8.5E+10', '9'", "1995", "a spreadsheet has rounded"),
        ("1001, 9", "'1/2/95'", "years such as '1/2/95'"),
    ],
)
def test_tables_that_disagree_are_refused(spark, keep, ids, year, message):
    inputs = Inputs(
        citations=spark.sql("select 1001 as source, 9.0d as target"),
        articles=spark.sql(f"select explode(array({ids})) as id, {year} as year"),
    )
    with pytest.raises(CommfindError, match=message):
        read_corpus(spark, inputs, InputSettings(), keep, False)


def test_ids_that_differ_in_case_are_refused_unless_both_tables_have_both(spark, keep):
    citations = spark.sql("values ('w1', 'W2'), ('A', 'z')").toDF("citing", "cited")

    def read(ids):
        return read_corpus(
            spark, Inputs([], citations, spark.sql(f"values {ids}").toDF("id")), InputSettings(), keep, False
        )

    with pytest.raises(CommfindError, match="'w1' where the articles name 'W1'"):
        read("'W1', 'W2'")
    assert read("'w1', 'W1', 'W2'").records.count() == 3


def test_abstracts_are_not_shuffled(read, spark):
    corpus = read({"links.csv": "citing,cited\n1,2\n", "a.parquet": pa.table({"id": [1, 2], "abstract": ["A", "B"]})})
    articles, _ = corpus.describe(spark.sql("select '1' as article_id"))
    assert articles.rdd.map(lambda row: row.abstract).collect() == ["A", "B"]
    assert b"Shuffled" not in articles.rdd.toDebugString()
    assert b"Shuffled" in articles.repartition(2).rdd.toDebugString()


def test_truncated_parquet_is_named(read):
    with pytest.raises(CommfindError, match=r"links\.parquet is cut short"):
        read({"links.parquet": b"PAR1 and no footer"})


def test_an_export_without_references_is_refused(read):
    with pytest.raises(CommfindError, match="Include references"):
        read({"scopus.csv": "Authors,Title,Year,EID\nRoe A.,Pots,1997,2-s2.0-1\n"})


def test_authorships_keep_their_ids_and_lose_placeholders(spark, keep):
    table = spark.sql(
        "values (1, '007', 'Roe, A'), (1, null, '[Anonymous]'), (1, 'A9999999999', 'X'), (2, '8', 'Doe, J')"
    ).toDF("paper", "who", "Author Name")
    settings = InputSettings(columns={"author_id": "who"})
    found = read_authorships(spark, table, settings, keep, spark.sql("select '1' as article_id"))
    assert (rows(found.bylines.select(BYLINE)), found.dropped) == (
        [("1", "007", "Roe, A", None)],
        {"authorship rows that name no author": 2},
    )


def test_positions_are_read_as_people_write_them(read):
    table = "paper,Author Order,name\n1,10,Ten\n1, 2.0 ,Two\n1,first,One\n1,middle,Word\n1,,Blank\n"
    corpus = read({"links.csv": "citing,cited\n2,1\n", "authors.csv": table})
    _, bylines = corpus.describe(corpus.citations.selectExpr("cited as article_id"))
    found = dict(rows(bylines.select("author_name", "position")))
    assert found == {"One": 1, "Two": 2, "Ten": 10, "Word": None, "Blank": None}


def test_author_ids_that_a_spreadsheet_rounded_are_refused(spark, keep):
    table = spark.sql("select 1 as article_id, '5.72E+10' as author_id")
    with pytest.raises(CommfindError, match=r"5\.72E\+10"):
        read_authorships(spark, table, InputSettings(), keep, spark.sql("select '1' as article_id"))


def test_an_imported_clustering_gives_each_article_one_cluster(spark, keep, tmp_path):
    path = tmp_path / "clusters"
    path.write_text("a\tb\tc\nd\n")
    clusters = read_clustering(spark, find_files(path), InputSettings(), keep)
    assert rows(clusters) == [("a", "1"), ("b", "1"), ("c", "1"), ("d", "2")]
    path.write_text("a,1\na,2\n")
    with pytest.raises(CommfindError, match="a in two clusters"):
        read_clustering(spark, find_files(path), InputSettings(), keep)


def test_files_that_spark_fetches_read_like_local_ones(spark, keep, tmp_path, monkeypatch):
    monkeypatch.setattr(parsing, "is_remote", lambda path: True)
    (tmp_path / "links [1].gz").write_bytes(gzip.compress(b"1 2\n"))
    parsed = parsing.parse_files(spark, [(find_files(tmp_path)[0], CITATIONS)], InputSettings(), keep).rows
    assert rows(parsed.where("kind = 'citations'").selectExpr("inline(citations)").drop("rivals")) == [("1", "2")]
    with pytest.raises(CommfindError, match="limit for a remote text file"):
        parsing.parse_files(spark, [(File("/large", 3 * 10**9, 0), CITATIONS)], InputSettings(), keep)


def test_seeds_authorships_and_clusterings_may_name_a_merged_record(read, spark, keep, tmp_path_factory):
    corpus = read({"wos.txt": WOS, "scopus.csv": SCOPUS})
    assert rows(corpus.merged) == [("WOS:1", "2-s2.0-1")]
    names = spark.sql("select explode(array('WOS:1', '10.5555/pots', 'WOS:3', 'other')) as article_id")
    assert rows(corpus.find(names)) == [("2-s2.0-1",), ("WOS:3",), ("other",)]
    table = spark.sql("select 'WOS:1' as article_id, 'Roe, Ann' as author_name")
    bylines = read_authorships(
        spark, table, InputSettings(), keep, corpus.records["article_id",], corpus.merged
    ).bylines
    assert rows(bylines.select(BYLINE)) == [("2-s2.0-1", None, "Roe, Ann", None)]
    (path := tmp_path_factory.mktemp("own") / "clusters.csv").write_text("id,cluster\nWOS:1,7\n")
    assert rows(read_clustering(spark, find_files(path), InputSettings(), keep, corpus.merged)) == [("2-s2.0-1", "7")]


def test_plain_tables_fill_the_declared_fields_and_no_address_stays_as_text(read):
    corpus = read(
        {
            "links.csv": "citing,cited\n2,1\n",
            "papers.csv": "id,title,abstract,Source title,Author Keywords,Times Cited,funders\n"
            '1,Pots,Write to ann@example.org.,J. Ex.,clay; kilns,"1,204",Fund A; Fund B\n',
            "authors.csv": "paper,name,email,affiliation,country\n1,Roe,Ann@Example.org,Uni A; Uni B,Peru; Chile\n"
            "1,Doe,,Uni C. Electronic address: ann@example.org.,\n",
        }
    )
    articles, bylines = corpus.describe(corpus.records)
    (article,), (doe, roe) = articles.collect(), bylines.orderBy("author_name").collect()
    assert (article.journal, article.keywords, article.times_cited) == ("J. Ex.", ["clay", "kilns"], 1204)
    assert [funder.name for funder in article.funders] == ["Fund A", "Fund B"]
    assert [(one.text, one.country) for one in roe.affiliations] == [("Uni A", "Peru"), ("Uni B", "Chile")]
    assert (doe.affiliations[0].text, len(doe.email_key)) == ("Uni C", 16)
    assert doe.email_key == roe.email_key
    assert "@" not in repr([article, doe, roe])
