import pytest

from commfind import CommfindError
from commfind.settings.loading import load_settings


def test_overrides_win_over_a_file_and_a_file_over_what_it_extends(tmp_path):
    (tmp_path / "mine.toml").write_text('\ufeffextends = "imm_1"\n[selection]\nmin_size = 20\nmax_size = 99\n')
    settings = load_settings(tmp_path / "mine.toml", ["selection.max_size=200", "graph.seeds=0001.10, 7"])
    assert (settings.selection.min_size, settings.selection.max_size) == (20, 200)
    assert (settings.graph.subjects, settings.graph.years, settings.mcl.inflation) == (("2403",), (1985, 1995), 2.0)
    assert settings.graph.seeds == ("0001.10", "7")


def test_text_dotted_and_nested_overrides_agree():
    typed = load_settings(None, ["mcl.inflation=1.5", "slices.enabled=true", "graph.subjects=[1105, 2302]"])
    assert typed == load_settings(
        None, {"mcl.inflation": 1.5, "slices": {"enabled": True}, "graph.subjects": "1105,2302"}
    )


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("mcl.inflaton=2", "Unknown setting mcl.inflaton. The nearest is mcl.inflation."),
        ("inflation=2", "The nearest is mcl.inflation."),
        ("selections.min_size=2", "The nearest is selection.min_size."),
        ("mcl=2", "Unknown setting mcl"),
        ("mcl.inflation=fast", "mcl.inflation = 'fast' should be a valid number.*or should be 'auto'"),
        ("mcl.inflation=nan", "mcl.inflation = 'nan'"),
        ("graph.years=1995-1985", "earlier year first"),
        ("selection.jaccard=25", "for a percentile write p25"),
        ("selection.ienr=p101", "from p0 to p100"),
        ("selection.min_size=400", r"min_size \(400\) is above max_size \(350\)"),
        ("selection.primary=louvain", "choose one of mcl, leiden, graclus"),
        ("selection.primary=leiden", "both leiden"),
        ("slices.enabled", "Write it as key=value"),
    ],
)
def test_a_bad_setting_is_named_with_its_fix(override, message):
    with pytest.raises(CommfindError, match=message):
        load_settings(None, [override])


def test_a_bad_file_is_named(tmp_path):
    with pytest.raises(CommfindError, match="name a preset: eco, imm_1, imm_2, paper"):
        load_settings(tmp_path / "none.toml")
    for text, message in [("[graph]\nyears = 1985-1995", "in quotes"), ('extends = "bad.toml"', "extends itself")]:
        (tmp_path / "bad.toml").write_text(text)
        with pytest.raises(CommfindError, match=message):
            load_settings(tmp_path / "bad.toml")
