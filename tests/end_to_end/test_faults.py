"""Whatever stops a run, running again ends in the tables of an undisturbed one. Bad files are refused."""

import gzip
import os
import random
import shutil
import signal
import subprocess
import time
import uuid

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import commfind
from tests.runs import COMMFIND, assert_same_results, call, clean_environment, demo_sources, manifest, options, table

pytestmark = pytest.mark.slow


class Attempt:
    """A run in its own process, whose descendants are known by a mark in their environment."""

    def __init__(self, command):
        self.mark = uuid.uuid4().hex
        environment = clean_environment(TEST_MARK=self.mark)
        self.process = subprocess.Popen(
            command, env=environment, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True
        )

    def await_stages(self, count):
        finished = (line for line in self.process.stderr if line.rstrip().endswith(" s"))
        for _ in range(count):
            next(finished)

    def assert_leaves_nothing_running(self):
        self.process.wait(timeout=60)
        everyone = psutil.process_iter(["environ"])
        marked = [process for process in everyone if (process.info["environ"] or {}).get("TEST_MARK") == self.mark]
        _, alive = psutil.wait_procs(marked, timeout=20)
        assert not [process for process in alive if process.status() != psutil.STATUS_ZOMBIE]


@pytest.fixture
def command(demo_run):
    return lambda out: [*COMMFIND, "run", *options(demo_sources(demo_run)), "--out", str(out)]


@pytest.mark.parametrize("moment", [pytest.param(n, marks=[pytest.mark.resume] * (n == 10)) for n in range(20)])
def test_a_killed_driver(command, demo_run, spark, tmp_path, moment):
    """The moments spread over all stages and the writing of the results."""
    chance = random.Random(moment)
    attempt = Attempt(command(tmp_path))
    attempt.await_stages(round(moment / 19 * len(manifest(demo_run)["timings"])))
    time.sleep(chance.uniform(0, 1.5 if moment else 8))
    attempt.process.kill()
    attempt.assert_leaves_nothing_running()
    commfind.run(**demo_sources(demo_run), out=tmp_path, spark=spark, progress=False)
    assert_same_results(tmp_path, demo_run)
    assert not list(tmp_path.glob("**/_temporary/**/*.parquet"))


def test_a_second_run_is_refused_and_ctrl_c_ends_the_first_calmly(command, demo_run, tmp_path):
    attempt = Attempt(command(tmp_path))
    attempt.await_stages(1)
    assert "Another commfind is writing" in call(*command(tmp_path), check=False).stderr
    attempt.await_stages(2)
    attempt.process.send_signal(signal.SIGINT)
    told = attempt.process.stderr.read()
    attempt.assert_leaves_nothing_running()
    assert attempt.process.returncode != 0
    assert "Traceback" not in told
    assert "already stored" in call(*command(tmp_path)).stderr
    assert_same_results(tmp_path, demo_run)


@pytest.fixture
def small_disk(tmp_path):
    if os.geteuid() or call("mount", "-t", "tmpfs", "-o", "size=40m", "tmpfs", tmp_path, check=False).returncode:
        pytest.skip("mounting a small disk needs root")
    yield tmp_path
    call("umount", tmp_path)


@pytest.mark.parametrize("room", [60_000, 1_500_000], ids=["in a table", "in the report"])
def test_a_full_disk_spares_the_finished_run(command, demo_run, small_disk, room):
    out = shutil.copytree(demo_run, small_disk / "run")
    (small_disk / "ballast").write_bytes(bytes(shutil.disk_usage(small_disk).free - room))
    changed = [*command(out), "--set", "selection.ienr=0"]
    told = call(*changed, check=False).stderr
    assert "disk is full" in told or "No space left" in told
    assert "Traceback" not in told
    assert_same_results(out, demo_run)
    assert (out / "communities.csv").read_bytes() == (demo_run / "communities.csv").read_bytes()
    (small_disk / "ballast").unlink()
    call(*changed)
    assert table(out, "communities").eval("selected == convergent").all()


def endless_line(path, start):
    """A gigabyte without a line break, in a few megabytes."""
    path.write_bytes(gzip.compress(start) + gzip.compress(b"a" * 10**7, compresslevel=1) * 100)


def cut_gzip(path):
    path.write_bytes(gzip.compress(b"".join(b"%d,%d\n" % (n, n * n) for n in range(10**5)))[:-5000])


def parquet_with_a_hole(path):
    pq.write_table(pa.table({"citing": range(10**5), "cited": range(1, 10**5 + 1)}), path)
    path.write_bytes(path.read_bytes()[:4] + path.read_bytes()[500_000:])


PART = "updated_date=2026-01-01/part_0.gz"


@pytest.mark.parametrize(
    ("name", "write", "message"),
    [
        ("links.csv.gz", cut_gzip, "links.csv.gz is cut short"),
        ("my links.parquet", parquet_with_a_hole, "my links.parquet is cut short"),
        ("links.csv", lambda path: path.write_bytes(random.Random(0).randbytes(10**6)), "links.csv is a binary file"),
        ("links.csv.gz", lambda path: endless_line(path, b"citing,cited\n1,2\n3,"), "links.csv.gz has a line of over"),
        (PART, lambda path: endless_line(path, b'{"id": "W1"}\n{"id": "W2", "title": "'), "lost its line breaks"),
    ],
    ids=["cut gzip", "cut Parquet", "binary", "endless line", "endless line in a snapshot"],
)
def test_a_bad_file_is_refused_under_a_small_heap(tmp_path, name, write, message):
    (path := tmp_path / name).parent.mkdir(exist_ok=True)
    write(path)
    given = [path, "--set", "graph.years=2000"] if name == PART else ["--citations", path]
    capped = clean_environment(SPARK_DRIVER_MEMORY="1g")
    told = call(*COMMFIND, "run", *given, "--out", tmp_path / "out", env=capped, check=False).stderr
    assert message in told
    assert (told[:7], told.count("\n")) == ("Error: ", 1)
