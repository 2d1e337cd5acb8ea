import pytest
from click.testing import CliRunner

from commfind import cli
from commfind.settings.loading import load_settings


@pytest.mark.parametrize(
    "arguments", ["run a --out b --out c", "export a --cluster 1 --cluster=2", "review sample a --seed 1 --seed 2"]
)
def test_an_option_that_takes_one_value_is_refused_twice(arguments):
    result = CliRunner().invoke(cli.commfind, arguments.split())
    assert result.exit_code == 2
    assert "is given 2 times, and takes one value" in result.output


def test_several_settings_files_apply_in_order(tmp_path, monkeypatch):
    (tmp_path / "mine.toml").write_text("mcl.inflation = 3")
    chosen = []
    monkeypatch.setattr(
        "commfind.cli.cluster._cluster", lambda *given, **named: chosen.extend([*given, *named.values()])
    )
    CliRunner().invoke(
        cli.commfind, ["cluster", "e", "--config", "paper", "--config", f"{tmp_path}/mine.toml", "--out", "o"]
    )
    assert load_settings("paper", {"mcl.inflation": 3}) in chosen
