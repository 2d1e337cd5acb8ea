import sys

import pytest

from commfind import CommfindError
from commfind.cli.submit import submit

SHIPPED = "--archives dist/environment.tar.gz#environment"


@pytest.fixture
def submitted(monkeypatch):
    """The arguments and the environment that spark-submit would get."""
    started = []
    monkeypatch.setattr("os.execve", lambda program, *given: started.append(given))
    for name in ("PYSPARK_PYTHON", "PYSPARK_DRIVER_PYTHON"):
        monkeypatch.delenv(name, raising=False)

    def call(line):
        submit(line.split(), standalone_mode=False)
        return started[-1]

    return call


@pytest.mark.parametrize(
    ("options", "driver", "executors"),
    [
        ("--master=local", sys.executable, sys.executable),
        (SHIPPED, sys.executable, "./environment/bin/python"),
        (f"{SHIPPED} --deploy-mode cluster", "./environment/bin/python", "./environment/bin/python"),
    ],
    ids=["local", "client mode", "cluster mode"],
)
def test_whatever_runs_elsewhere_uses_the_shipped_python(submitted, options, driver, executors):
    arguments, environment = submitted(f"{options} -- run in --out hdfs:///out")
    assert arguments[1:-5] == options.split()
    assert (environment["PYSPARK_DRIVER_PYTHON"], environment["PYSPARK_PYTHON"]) == (driver, executors)


@pytest.mark.parametrize("mode", ["--deploy-mode=cluster", "--conf spark.submit.deployMode=cluster"])
@pytest.mark.parametrize("out", ["--out results", "--out=results"])
def test_results_are_not_left_in_a_drivers_container(submitted, mode, out):
    with pytest.raises(CommfindError, match="--out results would be lost"):
        submitted(f"{mode} -- run in {out}")
