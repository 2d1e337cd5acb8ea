import threading
import time
from dataclasses import replace

import pytest

from commfind import CommfindError
from commfind.files import LocalFiles
from commfind.pipeline.flow import Flow
from commfind.pipeline.stage import stage
from commfind.schema import tables
from tests.frames import frame


class Heard:
    def __init__(self):
        self.computed = []

    def started(self, stage):
        self.computed.append(stage)

    def said(self, stage, text):
        pass

    def finished(self, stage, seconds):
        pass


@pytest.fixture
def run(spark, tmp_path):
    """Runs `first` and then `second`, which reads its table. Returns the stages that were computed."""

    @stage(tables.OUTSIDE_CITATIONS, libraries=["igraph"])
    def first(job, citations, unused):
        job.save(tables.OUTSIDE_CITATIONS, frame(spark, "citing string, cited string", *map(tuple, citations)))

    @stage()
    def second(job, citations, fail):
        job.keep(citations)
        if fail:
            raise CommfindError("as asked")
        job.facts["rows"] = citations.count()

    def both(citations=("ab", "bc"), unused=0, fail=False):
        heard = Heard()
        flow = Flow(str(tmp_path), LocalFiles(), lambda: spark, heard)
        with flow.running():
            saved = flow.add("first", first, citations, unused)
            counted = flow.add("second", second, saved[tables.OUTSIDE_CITATIONS], fail)
        assert counted.receipt.result().facts == {"rows": len(citations)}
        return heard.computed

    return both


def test_a_stage_runs_again_only_when_what_it_reads_has_changed(run):
    assert run() == ["first", "second"]
    assert run() == []
    assert run(citations=("bc", "ab"), unused=1) == ["first"]
    assert run(citations=("ab", "bd")) == ["first", "second"]


def test_a_stage_runs_again_when_a_library_that_decides_its_result_changes(run, monkeypatch):
    versions = {"igraph": "1.0", "jinja2": "3.1"}
    monkeypatch.setattr("commfind.pipeline.stage.library_version", lambda name: versions.get(name, "1"))
    run()
    versions["jinja2"] = "4.0"
    assert run() == []
    versions["igraph"] = "1.1"
    assert run() == ["first"]


def test_a_stages_key_includes_the_columns_that_it_saves():
    wider = replace(tables.CITATIONS, columns=(*tables.CITATIONS.columns, ("weight", "double", "")))
    keys = [stage(table)(print).key("graph", {}) for table in (tables.CITATIONS, tables.CITATIONS, wider)]
    assert keys[0] == keys[1] != keys[2]


def test_an_empty_table_is_a_table(run):
    assert run(citations=()) == ["first", "second"]
    assert run(citations=()) == []


def test_a_lost_file_or_a_torn_receipt_is_made_again(run, tmp_path):
    run()
    next(tmp_path.glob("tables/*/*/part-*")).unlink()
    assert run() == ["first"]
    for receipt in tmp_path.glob(".commfind/stages/*"):
        receipt.write_bytes(receipt.read_bytes()[:20])
    assert run() == ["first", "second"]


def test_a_part_that_went_to_another_machines_disk_is_missed(run, monkeypatch):
    listed = LocalFiles.under
    monkeypatch.setattr(LocalFiles, "under", lambda *given: [f for f in listed(*given) if "part-00000" not in f.name])
    with pytest.raises(CommfindError, match="lacks rows that Spark wrote"):
        run()


def test_a_failure_keeps_the_finished_stages_and_no_scratch(run, tmp_path):
    with pytest.raises(CommfindError, match="as asked"):
        run(fail=True)
    assert not list(tmp_path.glob(".commfind/scratch/**/*.parquet"))
    assert run() == ["second"]


def test_an_error_is_not_changed_by_the_stages_that_waited_for_it(spark, tmp_path):
    @stage()
    def failing(job, earlier=None):
        raise CommfindError("as asked")

    flow = Flow(str(tmp_path), LocalFiles(), lambda: spark, Heard())
    with pytest.raises(CommfindError) as raised, flow.running():
        flow.add("second", failing, earlier=[flow.add("first", failing).fact("rows")])
    assert not hasattr(raised.value, "__notes__")


def test_a_failure_cancels_the_jobs_of_other_stages(spark, tmp_path):
    @stage()
    def endless(job):
        spark.range(10**15, numPartitions=1).selectExpr("max(hash(id))").collect()

    @stage()
    def failing(job):
        while not spark.sparkContext.statusTracker().getActiveJobsIds():
            time.sleep(0.05)
        raise CommfindError("the cause")

    flow = Flow(str(tmp_path), LocalFiles(), lambda: spark, Heard())
    stages = [flow.add("endless", endless), flow.add("failing", failing)]
    with pytest.raises(CommfindError, match="the cause"), flow.running():
        pass
    assert "cancelled" in str(stages[0].receipt.exception(timeout=0))


def test_no_more_stages_compute_at_one_time_than_are_allowed(spark, tmp_path):
    inside, seen, pair = [], [], threading.Barrier(2, timeout=60)

    @stage()
    def meet(job):
        inside.append(job)
        seen.append(len(inside))
        pair.wait()
        inside.remove(job)

    flow = Flow(str(tmp_path), LocalFiles(), lambda: spark, Heard(), at_once=lambda: 2)
    with flow.running():
        for number in range(6):
            flow.add(f"stage {number}", meet)
    assert (len(seen), max(seen)) == (6, 2)
