"""A run that any release stored opens whole."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

import commfind
from commfind.cli import commfind as command
from commfind.schema.tables import TABLES


@pytest.fixture(params=[1])
def stored(request, tmp_path):
    return shutil.copytree(Path(__file__).with_name(f"format-{request.param}"), tmp_path / "run")


def test_every_table_reads_with_all_its_rows_and_columns(stored):
    results = commfind.load(stored)
    listed = json.loads((stored / "run.json").read_text())["tables"]
    assert len(listed) > 25
    for name, folders in listed.items():
        as_stored = pd.concat(pd.read_parquet(stored / folder) for folder in folders)
        assert set(TABLES[name].names) == set(as_stored.columns)
        assert results.pandas(name).count().to_dict() == as_stored.count().to_dict()


def test_the_commands_work_on_it(stored, capsys):
    communities = pd.read_csv(stored / "communities.csv")
    for arguments in (["report"], ["export", "--stage", "all"], ["show", "--cluster", "1"]):
        command([*arguments, str(stored)], standalone_mode=False)
    assert communities.set_index("cluster")["label"][1].partition(";")[0] in capsys.readouterr().out
    pd.testing.assert_frame_equal(pd.read_csv(stored / "communities.csv")[communities.columns], communities)
    assert {"figure1_slices.svg", "figure2_null_model.svg"} <= {file.name for file in stored.glob("paper/*")}
