"""Runs through spark-submit, on real executors and on object storage. Every server is ours, on the loopback address."""

import json
import os
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pyspark
import pytest

from commfind.spark.java import java_home
from tests.runs import COMMFIND, ROOT, assert_same_results, call, clean_environment, demo_sources, options

pytestmark = pytest.mark.slow
SUBMIT = ROOT / "spark-submit.sh"
LOOPBACK = "127.0.0.1"


def free_port():
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return probe.getsockname()[1]


def until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(OSError):
            if found := condition():
                return found
        time.sleep(0.1)
    raise TimeoutError


@contextmanager
def serving(*command, **more):
    server = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **more)
    try:
        yield server
    finally:
        for process in [*psutil.Process(server.pid).children(recursive=True), server]:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        server.wait()


@pytest.fixture(scope="module")
def standalone(tmp_path_factory):
    """A master and two workers, whose Python is the bare one that the tests' environment was made from."""
    folder, home = tmp_path_factory.mktemp("standalone"), Path(pyspark.__file__).parent
    call(*COMMFIND, "pack", "--out", folder / "environment.tar.gz")
    bare = {"PATH": f"{sys.base_prefix}/bin:/usr/bin:/bin", "SPARK_HOME": str(home), "JAVA_HOME": java_home()}
    bare |= {
        "SPARK_LOCAL_IP": LOOPBACK,
        "SPARK_DAEMON_JAVA_OPTS": "-XX:TieredStopAtLevel=1 -Dspark.master.rest.enabled=false",
    }
    assert call(f"{sys.base_prefix}/bin/python3", "-c", "import commfind", env=bare, cwd=folder, check=False).returncode
    port, page = free_port(), free_port()
    master = f"spark://{LOOPBACK}:{port}"

    def daemon(name, *arguments):
        return serving(
            home / "bin/spark-class",
            f"org.apache.spark.deploy.{name}",
            "-h",
            LOOPBACK,
            *arguments,
            env=bare,
            cwd=folder,
        )

    def worker(name):
        return daemon("worker.Worker", "-c", 1, "-m", "2g", "-d", folder / name, "--webui-port", free_port(), master)

    with daemon("master.Master", "-p", port, "--webui-port", page), worker("one") as one, worker("two") as two:
        until(lambda: json.load(urllib.request.urlopen(f"http://{LOOPBACK}:{page}/json/"))["aliveworkers"] == 2)
        submit = [SUBMIT, "--master", master, "--archives", f"{folder}/environment.tar.gz#environment"]
        submit += [
            "--properties-file",
            ROOT / "conf/spark-cluster.conf",
            "--executor-cores",
            "1",
            "--executor-memory",
            "1g",
        ]
        yield [*submit, "--conf", "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1"], (one, two)


def test_local_cluster_gives_the_local_result_in_a_calm_terminal(demo_run, tmp_path):
    command = ["run", *options(demo_sources(demo_run)), "--out", tmp_path]
    done = call(
        SUBMIT, "--master", "local-cluster[2,1,2048]", "--", *command, env=clean_environment(SPARK_LOCAL_IP=LOOPBACK)
    )
    assert_same_results(tmp_path, demo_run)
    assert " INFO " not in done.stdout + done.stderr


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
    with (tmp_path / "log").open("w") as log:
        driver = subprocess.Popen(command, env=clean_environment(SPARK_LOCAL_IP=LOOPBACK), stdout=log, stderr=log)
        try:
            executor, library = until(clustering_executor, seconds=400)
            assert " mcl " not in (tmp_path / "log").read_text()
            executor.kill()
            assert driver.wait(timeout=900) == 0, (tmp_path / "log").read_text()
        finally:
            driver.kill()
    assert not library.startswith((str(ROOT), sys.prefix))
    assert_same_results(tmp_path / "out", demo_run)


def test_input_and_output_on_s3(demo_run, tmp_path):
    import boto3

    port = free_port()
    endpoint = f"http://{LOOPBACK}:{port}"
    s3 = boto3.client("s3", "us-east-1", endpoint_url=endpoint, aws_access_key_id="a", aws_secret_access_key="b")
    hadoop = {
        "endpoint": endpoint,
        "endpoint.region": "us-east-1",
        "path.style.access": "true",
        "aws.credentials.provider": "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
        "access.key": "a",
        "secret.key": "b",
    }
    submit = [SUBMIT, "--master", "local[2]", "--packages", "org.apache.hadoop:hadoop-aws:3.4.2"]
    submit += [text for key, value in hadoop.items() for text in ("--conf", f"spark.hadoop.fs.s3a.{key}={value}")]
    sources = {role: f"s3a://lab/in/{path.name}" for role, path in demo_sources(demo_run).items()}
    command = [*submit, "--", "run", *options(sources), "--out", "s3a://lab/out"]
    environment = clean_environment(SPARK_LOCAL_IP=LOOPBACK, AWS_EC2_METADATA_DISABLED="true")

    def keys():
        pages = s3.get_paginator("list_objects_v2").paginate(Bucket="lab", Prefix="out/")
        return [entry["Key"] for page in pages for entry in page.get("Contents", []) if not entry["Key"].endswith("/")]

    with serving(sys.executable, "-m", "moto.server", "-H", LOOPBACK, "-p", port):
        until(lambda: socket.create_connection((LOOPBACK, port)).close() is None)
        s3.create_bucket(Bucket="lab")
        for path in demo_sources(demo_run).values():
            s3.put_object(Bucket="lab", Key=f"in/{path.name}", Body=path.read_bytes())
        # Killed with a table half written and the lease still held.
        with serving(*command, "--set", "selection.ienr=1", env=environment):
            until(lambda: any("/communities/" in key for key in keys()), seconds=400)
        assert "out/run.json" not in keys()
        s3.put_object(Bucket="lab", Key="out/notes.txt", Body=b"mine")
        assert "already stored" in call(*command, env=environment).stdout
        for key in keys():
            os.makedirs((tmp_path / key).parent, exist_ok=True)
            s3.download_file("lab", key, str(tmp_path / key))
    assert_same_results(tmp_path / "out", demo_run)
    assert (tmp_path / "out/notes.txt").exists()
    assert len(list(tmp_path.glob("out/tables/communities/*"))) == 1
