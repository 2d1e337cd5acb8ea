import io

from rich.console import Console

from commfind.pipeline.progress import StageProgress


def test_a_log_gets_one_line_from_each_running_stage_every_five_seconds(monkeypatch):
    log = io.StringIO()
    progress = StageProgress(Console(file=log, force_terminal=False))
    progress.started("mcl")
    progress.started("leiden")
    for second, stage in [(0, "mcl"), (1, "leiden"), (4, "mcl"), (5, "mcl"), (5, "leiden"), (9, "mcl")]:
        monkeypatch.setattr("commfind.pipeline.progress.monotonic", lambda now=second: now)
        progress.said(stage, f"at {second}")
    assert log.getvalue().splitlines() == ["  mcl: at 0", "  leiden: at 1", "  mcl: at 5"]
