"""Input and output on object storage, with moto as the server."""

import sys

import boto3
import pytest

from tests.runs import SUBMIT, assert_same_results, call, clean_environment, demo_sources, options
from tests.servers import LOOPBACK, free_port, serving, until, until_listening

pytestmark = pytest.mark.slow
OUT = "s3a://lab/out"


@pytest.fixture
def endpoint(monkeypatch):
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    port = free_port()
    with serving(sys.executable, "-m", "moto.server", "-H", LOOPBACK, "-p", port):
        until_listening(port)
        yield f"http://{LOOPBACK}:{port}"


@pytest.fixture
def bucket(endpoint):
    keys = {"aws_access_key_id": "a", "aws_secret_access_key": "b"}
    return boto3.resource("s3", "us-east-1", endpoint_url=endpoint, **keys).create_bucket(Bucket="lab")


@pytest.fixture
def submit(endpoint):
    hadoop = {
        "endpoint": endpoint,
        "endpoint.region": "us-east-1",
        "path.style.access": "true",
        "aws.credentials.provider": "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
        "access.key": "a",
        "secret.key": "b",
    }
    settings = [text for key, value in hadoop.items() for text in ("--conf", f"spark.hadoop.fs.s3a.{key}={value}")]
    return [SUBMIT, "--master", "local[2]", "--packages", "org.apache.hadoop:hadoop-aws:3.5.0", *settings, "--"]


def stored(bucket):
    return [entry.key for entry in bucket.objects.filter(Prefix="out/") if not entry.key.endswith("/")]


def test_a_killed_run_resumes(demo_run, bucket, submit, tmp_path):
    for path in demo_sources(demo_run).values():
        bucket.upload_file(path, f"in/{path.name}")
    sources = {role: f"s3a://lab/in/{path.name}" for role, path in demo_sources(demo_run).items()}
    command = [*submit, "run", *options(sources), "--out", OUT]
    # Killed with a table half written and the lease still held.
    with serving(*command, "--set", "selection.ienr=1", env=clean_environment()):
        until(lambda: any("/communities/" in key for key in stored(bucket)), seconds=400)
    assert "out/run.json" not in stored(bucket)
    bucket.put_object(Key="out/notes.txt", Body=b"mine")
    assert "already stored" in call(*command).stdout
    for key in stored(bucket):
        (tmp_path / key).parent.mkdir(parents=True, exist_ok=True)
        bucket.download_file(key, tmp_path / key)
    assert_same_results(tmp_path / "out", demo_run)
    assert (tmp_path / "out/notes.txt").exists()
    assert len(list(tmp_path.glob("out/tables/communities/*"))) == 1


def test_every_command_works_on_a_remote_run(demo_run, bucket, submit):
    for path in [demo_run / "run.json", *demo_run.glob("tables/*/*/part-*")]:
        bucket.upload_file(path, f"out/{path.relative_to(demo_run)}")
    assert "bronze metallurgy" in call(*submit, "show", OUT).stdout
    for command in (["report"], ["export"], ["review", "sample"]):
        call(*submit, *command, OUT)
    assert "Reviewer-1.xlsx, sheet Ratings: no score" in call(*submit, "review", "summarize", OUT).stdout
    assert {"out/report.html", "out/exports/communities.json", "out/review/round-1/ratings.csv"} <= set(stored(bucket))


def test_a_wrong_bucket_gives_one_message(submit):
    told = call(*submit, "run", "s3a://absent/in", "--out", "s3a://absent/out", check=False).stdout
    assert "Error: The storage refused" in told
    assert "Traceback" not in told
