"""A run that any release stored opens whole."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import commfind
from commfind.cli import commfind as command
from commfind.schema.manifest import FORMAT_VERSION
from commfind.schema.tables import TABLES
from tests.tiny_run import commfind as printed


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def stored(request, tmp_path):
    return shutil.copytree(Path(__file__).with_name(f"format-{request.param}"), tmp_path / "run")


def test_every_table_reads_with_all_its_rows_and_columns(stored):
    results = commfind.load(stored)
    listed = json.loads((stored / "run.json").read_text())["tables"]
    assert len(listed) > 25
    for name, folders in listed.items():
        as_stored = pd.concat(pd.read_parquet(stored / folder) for folder in folders)
        shared = [column for column in as_stored if column != "kind" or "kind" in TABLES[name].names]
        found = results.pandas(name)
        assert list(found) == TABLES[name].names
        assert found[shared].count().to_dict() == as_stored[shared].count().to_dict()


def test_the_commands_work_on_it(stored, capsys):
    communities = pd.read_csv(stored / "communities.csv")
    for arguments in (["report"], ["export", "--stage", "all"], ["show", "--cluster", "1"]):
        command([*arguments, str(stored)], standalone_mode=False)
    assert communities.set_index("cluster")["label"][1].partition(";")[0] in capsys.readouterr().out
    pd.testing.assert_frame_equal(pd.read_csv(stored / "communities.csv")[communities.columns], communities)
    assert {"figure1_slices.svg", "figure2_null_model.svg"} <= {file.name for file in stored.glob("paper/*")}


def test_the_funders_questions_and_a_review_work_on_it(stored, tmp_path):
    article = commfind.load(stored).community(1).articles.iloc[0]
    (tmp_path / "ours.txt").write_text(f"{article['article_id']}\n")
    assert "1 of " in printed("portfolio", stored, "--articles", tmp_path / "ours.txt")
    assert "10 suggestions" in printed("reviewers", stored, "--title", article["title"], "--active-years", 50)
    assert "steady" in printed("compare", shutil.copytree(stored, tmp_path / "older"), stored)
    assert article["title"] in printed("show", stored, "--article", article["article_id"])
    printed("review", "sample", stored)
    assert list(stored.glob("review/round-1/*.xlsx"))


def test_a_format_1_run_says_what_it_lacks_and_is_upgraded_by_running_again(tmp_path, spark):
    stored = shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "run")
    assert "Repeat its `commfind run` command" in printed("show", stored)
    with pytest.raises(commfind.CommfindError, match="has no funders, since commfind"):
        commfind.load(stored).portfolio(funder="Any Trust")
    old = commfind.load(stored)
    old.pandas("citations").to_csv(tmp_path / "citations.csv", columns=["citing", "cited"], index=False)
    new = commfind.run(citations=tmp_path / "citations.csv", out=stored, follow=stored, spark=spark, progress=False)
    assert new.manifest["format_version"] == FORMAT_VERSION
    assert len(new.topics) > 1
    assert {str(folder.relative_to(stored)) for folder in stored.glob("tables/*/*")} == new.manifest["folders"].keys()
