"""Runs through spark-submit, on executors of their own."""

import json
import sys
import urllib.request
from contextlib import suppress

import psutil
import pytest

from tests.runs import ROOT, SUBMIT, assert_same_results, call, clean_environment, demo_sources, options
from tests.servers import LOOPBACK, SPARK_HOME, bare_environment, free_port, serving, until

pytestmark = pytest.mark.slow
TWO_EXECUTORS = [SUBMIT, "--master", "local-cluster[2,1,2048]", "--"]


@pytest.fixture
def standalone(archive, tmp_path_factory):
    """The start of a command for a master with two workers, and those workers."""
    folder = tmp_path_factory.mktemp("standalone")
    bare = bare_environment() | {"SPARK_DAEMON_JAVA_OPTS": "-XX:TieredStopAtLevel=1 -Dspark.master.rest.enabled=false"}
    assert call("python3", "-c", "import commfind", env=bare, cwd=folder, check=False).returncode
    port, page = free_port(), free_port()
    master = f"spark://{LOOPBACK}:{port}"

    def daemon(name, *arguments):
        start = [SPARK_HOME / "bin/spark-class", f"org.apache.spark.deploy.{name}", "-h", LOOPBACK]
        return serving(*start, *arguments, env=bare, cwd=folder)

    def worker(name):
        return daemon("worker.Worker", "-c", 1, "-m", "2g", "-d", folder / name, "--webui-port", free_port(), master)

    with daemon("master.Master", "-p", port, "--webui-port", page), worker("one") as one, worker("two") as two:
        until(lambda: json.load(urllib.request.urlopen(f"http://{LOOPBACK}:{page}/json/"))["aliveworkers"] == 2)
        submit = [SUBMIT, "--master", master, "--archives", archive]
        submit += ["--properties-file", ROOT / "conf/spark-cluster.conf"]
        submit += ["--executor-cores", "1", "--executor-memory", "1g"]
        yield [*submit, "--conf", "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1"], (one, two)


def test_local_cluster_gives_the_local_result_in_a_calm_terminal(demo_run, tmp_path):
    done = call(*TWO_EXECUTORS, "run", *options(demo_sources(demo_run)), "--out", tmp_path)
    assert_same_results(tmp_path, demo_run)
    assert " INFO " not in done.stdout + done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_a_folder_that_the_executors_cannot_see_is_refused(demo_run, tmp_path):
    out = "/proc/self/cwd/out"  # Another folder for each process, as a local path is on each machine.
    done = call(*TWO_EXECUTORS, "run", *options(demo_sources(demo_run)), "--out", out, cwd=tmp_path, check=False)
    assert f"Error: An executor cannot see {out}" in done.stdout


def test_a_standalone_cluster_gives_the_local_result_though_it_loses_an_executor(standalone, demo_run, tmp_path):
    submit, workers = standalone

    def clustering_executor():
        """The JVM whose Python worker has loaded the clustering's kernels, from the shipped archive."""
        assert driver.poll() is None, (tmp_path / "log").read_text()
        for executor in (child for worker in workers for child in psutil.Process(worker.pid).children()):
            with suppress(psutil.Error):
                for python in executor.children(recursive=True):
                    if loaded := [part.path for part in python.memory_maps() if "libllvmlite" in part.path]:
                        return executor, loaded[0]
        return None

    command = [*submit, "--", "run", *options(demo_sources(demo_run)), "--out", tmp_path / "out"]
    with (tmp_path / "log").open("w") as log, serving(*command, env=clean_environment(), log=log) as driver:
        executor, library = until(clustering_executor, seconds=400)
        assert " mcl " not in (tmp_path / "log").read_text()
        executor.kill()
        assert driver.wait(timeout=900) == 0, (tmp_path / "log").read_text()
    assert not library.startswith((str(ROOT), sys.prefix))
    assert_same_results(tmp_path / "out", demo_run)
