"""Comparing stored runs, and running commfind as its own process."""

import os
import subprocess
import sys
from pathlib import Path

import pandas as pd

from commfind.opening import open_run
from commfind.schema.tables import TABLES
from tests.servers import LOOPBACK

ROOT = Path(__file__).parents[1]
COMMFIND = [sys.executable, "-m", "commfind"]
SUBMIT = ROOT / "spark-submit.sh"


def table(folder, name):
    rows = open_run(folder).scan(TABLES[name]).to_pandas()
    if key := TABLES[name].key:
        return rows.sort_values(list(key), ignore_index=True)
    return rows.sort_values(list(rows), key=lambda column: column.map(str), ignore_index=True)


def manifest(folder):
    return open_run(folder).manifest


def assert_same_results(found, expected):
    """Identical rows in every table, with scores within 1e-9."""
    assert manifest(found)["tables"].keys() == manifest(expected)["tables"].keys()
    for name in manifest(expected)["tables"]:
        pd.testing.assert_frame_equal(table(found, name), table(expected, name), rtol=0, atol=1e-9, obj=name)
    for part in ("counts", "dropped", "funnel"):
        assert manifest(found)[part] == manifest(expected)[part]


def demo_sources(demo_run):
    return {role: demo_run / f"corpus/synthetic-{role}.csv" for role in ("citations", "articles", "authorships")}


def options(sources):
    return [text for role, path in sources.items() for text in (f"--{role}", str(path))]


def clean_environment(**changes):
    """Without what the tests' own Spark session has put there."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYSPARK")}
    return inherited | {"SPARK_LOCAL_IP": LOOPBACK} | changes


def call(*command, check=True, env=None, **more):
    done = subprocess.run(
        list(map(str, command)), capture_output=True, text=True, env=env or clean_environment(), **more
    )
    assert not check or done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done
