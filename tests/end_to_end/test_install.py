"""Each way to install, in a fresh environment, from another folder."""

import sys
import venv

import pytest

from tests.runs import ROOT, assert_same_results, call

pytestmark = pytest.mark.slow


def wheel(folder):
    call(sys.executable, "-m", "build", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def repository(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [pytest.param(wheel, marks=pytest.mark.wheel), repository])
def test_an_installed_commfind_runs_the_demo_and_submits_with_a_preset(demo_run, tmp_path, source):
    venv.create(tmp_path / "fresh", with_pip=True)
    call(tmp_path / "fresh/bin/pip", "install", "-q", source(tmp_path / "dist"))
    commfind = tmp_path / "fresh/bin/commfind"
    call(commfind, "demo", cwd=tmp_path)
    assert_same_results(tmp_path / "out/demo", demo_run)
    assert (tmp_path / "out/demo/report.html").stat().st_size > 100_000
    submitted = ["submit", "--master", "local[2]", "--", "demo", "--config", "imm_1"]
    told = call(commfind, *submitted, cwd=tmp_path, check=False)
    assert "graph.subjects passes 0" in told.stdout + told.stderr
