"""What the first stage keeps, what it leaves out, and what it tells the user of that."""

import pytest

from commfind.errors import CommfindError
from commfind.files import LocalFiles
from commfind.ingest.paths import find_files
from commfind.pipeline.job import Job, read_parts
from commfind.pipeline.stages.graph import build_graph
from commfind.schema import tables
from commfind.schema.table import GroupKind
from commfind.settings.graph import GraphSettings
from commfind.settings.inputs import InputSettings
from tests.frames import rows

PAPERS = "id,title\na,Pots\nb,Pans\nc,Kilns\n"
LINKS = "citing,cited\nb,a\nb,x\nb,x\nc,x\ny,a\n"


@pytest.fixture
def build(spark, tmp_path):
    def build(*contents, needs_citations=False, **settings):
        (folder := tmp_path / "in").mkdir()
        for number, content in enumerate(contents):
            (folder / f"{number}.csv").write_text(content)
        job = Job(spark, str(tmp_path / "run"), LocalFiles(), "key", build_graph.saves, GroupKind.COMMUNITY, print)
        build_graph.function(
            job,
            exports=find_files(folder),
            citations=[],
            articles=[],
            has_authorships=False,
            needs_citations=needs_citations,
            listed_seeds=settings.get("seeds"),
            reading=InputSettings(),
            settings=GraphSettings(**settings),
        )
        return job

    return build


def saved(job, table, *columns):
    return rows(read_parts(job.spark, job.folder, table, [job.parts[table.name]]).select(*columns))


def test_works_without_a_record_stay_outside_the_graph_and_the_user_is_told(build):
    job = build(PAPERS, LINKS)
    assert saved(job, tables.CITATIONS, "citing", "cited") == [("b", "a")]
    assert saved(job, tables.OUTSIDE_REFERENCES, "citing", "cited") == [("b", "x"), ("c", "x"), ("y", "a")]
    assert saved(job, tables.ARTICLES, "article_id", "has_record") == [("a", True), ("b", True), ("c", True)]
    (note,) = job.record["notes"]
    assert "2 works" in note
    assert "graph.keep_unrecorded=true" in note
    assert job.record["dropped"] == {"seeds with no citation left": 1}


def test_they_become_nodes_on_request(build):
    job = build(PAPERS, LINKS, keep_unrecorded=True)
    assert saved(job, tables.ARTICLES, "article_id", "has_record")[3:] == [("x", False), ("y", False)]
    assert (job.rows(tables.CITATIONS), job.rows(tables.OUTSIDE_REFERENCES), job.record["notes"]) == (4, 0, [])


def test_a_listed_seed_needs_no_record(build):
    job = build(PAPERS, LINKS, seeds=["x"])
    assert saved(job, tables.CITATIONS, "citing", "cited") == [("b", "x"), ("c", "x")]
    assert "1 work " in job.record["notes"][0]


def test_a_graph_that_this_empties_is_refused_with_the_setting(build):
    with pytest.raises(CommfindError, match=r"(?s)The graph is empty.* 1 work .*graph\.keep_unrecorded=true"):
        build(PAPERS, "citing,cited\na,x\nb,x\n", needs_citations=True)


def test_without_any_records_every_work_is_an_article(build):
    job = build(LINKS)
    assert saved(job, tables.ARTICLES, "article_id", "has_record") == [(one, True) for one in "abcxy"]
    assert job.record["dropped"] == {"repeated citations": 1}


def test_a_corpus_without_references_keeps_all_its_records(build):
    job = build(PAPERS)
    assert (job.facts["has_citations"], job.rows(tables.ARTICLES), job.record["dropped"]) == (False, 3, {})
