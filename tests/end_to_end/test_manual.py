"""The manual's walks through a funder's three questions, run as they are printed."""

import re
import shlex
import shutil

import pandas as pd
import pytest

from tests.runs import ROOT
from tests.tiny_run import commfind


@pytest.fixture
def walk(demo_run, tmp_path, monkeypatch):
    """Runs a page's `sh` blocks beside the demo's run, and returns what the commands print."""
    shutil.copytree(demo_run, tmp_path / "out/demo")
    monkeypatch.chdir(tmp_path)

    def through(page):
        text = (ROOT / "docs" / page).read_text(encoding="utf-8")
        for name, content in re.findall(r"`([\w.]+)`[^`]*```text\n(.*?)```", text, re.DOTALL):
            (tmp_path / name).write_text(content)
        lines = "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL)).replace("\\\n", "").splitlines()
        return [commfind(*shlex.split(line)[1:]) for line in lines]

    return through


def test_reviewers(walk):
    plain, with_applicant = walk("reviewers.md")
    assert "pottery residues" in plain.lower()
    assert "is the applicant" in with_applicant
    sheets = pd.read_excel("reviewers.xlsx", sheet_name=None, engine="calamine")
    assert "pottery" in sheets["Suggestions"]["topic_label"][0]
    assert not set(sheets["Suggestions"]["author_id"]) & set(sheets["Conflicts"]["author_id"])


def test_portfolio(walk, tmp_path):
    assert "Oldacre Heritage Trust" in walk("portfolio.md")[0]
    sheets = pd.read_excel("ours.xlsx", sheet_name=None, engine="calamine")
    assert sheets["Topics"]["articles"].sum() == 3
    assert sheets["Not found"]["entry"].tolist() == ["10.5555/not-in-the-demo"]
    assert 'id="data-portfolio"' in (tmp_path / "out/demo/report.html").read_text(encoding="utf-8")


def test_compare(walk, tmp_path):
    walk("compare.md")
    changes = next(iter(pd.read_excel("changes.xlsx", sheet_name=None, engine="calamine").values()))
    assert set(changes.query("kind == 'topic'")["change"]) == {"steady"}
    assert set(changes.query("kind == 'community'")["change"]) > {"steady"}
    assert 'id="data-changes"' in (tmp_path / "out/finer/report.html").read_text(encoding="utf-8")
