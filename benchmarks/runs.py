"""Whole runs, and each feature on top of one, through each interface."""

import json
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.bench import COMMFIND, Bench, Line, corpus
from benchmarks.measure import measure
from commfind.resources import resource

ROLES = ("citations", "articles", "authorships")
IMM_1_SEEDS = [
    "graph.subjects=2403",
    "graph.years=1985-1995",
    "graph.types=article",
    "graph.languages=en",
]
FEATURES = ("selection.ienr=p90", "slices.enabled=true", "null_model.enabled=true", "pagerank.enabled=true")
FROM_PYTHON = "import commfind, json, sys; commfind.run(**json.loads(sys.argv[1]))"


def startup_rows(bench: Bench) -> Iterator[Line]:
    yield Line("", "`commfind --help`", measure([COMMFIND, "--help"]))
    yield Line("", "a settings error", measure(["sh", "-c", '! "$0" run x --out x --set mcl.x=1', COMMFIND]))
    yield _run(_fresh(bench, "demo"), "demo", "`commfind demo`", [COMMFIND, "demo"])


def paper_rows(bench: Bench) -> Iterator[Line]:
    for name, sources, preset in _studies(bench):
        command = [COMMFIND, "run", *_options(sources), "--config", preset]
        yield _run(_fresh(bench, name), name, f"`run --config {preset}`", command)


def default_rows(bench: Bench) -> Iterator[Line]:
    for name, sources, preset in _studies(bench):
        seeds = [f"--set={setting}" for setting in IMM_1_SEEDS if preset == "imm_1"]
        command = [COMMFIND, "run", *_options(sources), *seeds]
        yield _run(_fresh(bench, f"{name} defaults"), name, "`run`, default settings", command)


def feature_rows(bench: Bench) -> Iterator[Line]:
    """What each feature costs on top of the stored run that `paper_rows` left."""
    for name, sources, preset in _studies(bench):
        out = _folder(bench, name)
        command = [COMMFIND, "run", *_options(sources), "--config", preset, "--out", out]
        for count, setting in enumerate(FEATURES, 1):
            changes = [f"--set={each}" for each in FEATURES[:count]]
            yield Line(name, f"again with `{setting}`", measure([*command, *changes]))


def output_rows(bench: Bench) -> Iterator[Line]:
    """The commands that work on the stored run that `paper_rows` left."""
    for name, _, _ in _studies(bench):
        for command, *more in (["show"], ["show", "--cluster", "99"], ["report"], ["export"], ["review sample"]):
            measured = measure([COMMFIND, *command.split(), _folder(bench, name), *more])
            yield Line(name, f"`{' '.join([command, *more])}`", measured)


def interface_rows(bench: Bench) -> Iterator[Line]:
    laptop = ["--properties-file", resource("conf") / "spark-laptop.conf"]
    for name, sources, preset in _studies(bench):
        run, out = ["--", "run", *_options(sources), "--config", preset], _fresh(bench, "interface")
        given = json.dumps(sources | {"config": preset, "out": out}, default=str)
        yield Line(name, "`commfind.run`", measure([sys.executable, "-c", FROM_PYTHON, given]))
        for master, options in (("local[*]", laptop), ("local-cluster[2,1,2048]", [])):
            command = [COMMFIND, "submit", "--master", master, *options, *run]
            yield _run(_fresh(bench, "interface"), name, f"spark-submit, `{master}`", command)


def reader_rows(bench: Bench) -> Iterator[Line]:
    for exports in bench.exports:
        yield _run(_fresh(bench, exports.name), exports.name, "`run`, default settings", [COMMFIND, "run", exports])
    if works := bench.snapshot_works:
        if not (snapshot := bench.work / f"snapshot-{works}").exists():
            measure([sys.executable, "-m", "benchmarks.snapshot", snapshot, "--works", str(works)])
        command = [COMMFIND, "run", snapshot, "--set", "graph.subjects=2403"]
        yield _run(_fresh(bench, "snapshot"), f"snapshot of {works:,} works", "`run`, default settings", command)


def _studies(bench: Bench) -> Iterator[tuple[str, dict[str, Path], str]]:
    """Each input's name, its three tables, and the preset that suits it."""
    for folder in bench.tables:
        yield folder.name, {role: next(folder.glob(f"{role}*")) for role in ROLES}, "paper"
    for scale in bench.scales:
        yield f"scale {scale:g}", {role: corpus(bench, scale) / role for role in ROLES}, "imm_1"


def _options(sources: dict[str, Path]) -> list[str]:
    return [f"--{role}={path}" for role, path in sources.items()]


def _folder(bench: Bench, name: str) -> Path:
    return bench.work / "runs" / name


def _fresh(bench: Bench, name: str) -> Path:
    shutil.rmtree(_folder(bench, name), ignore_errors=True)
    return _folder(bench, name)


def _run(out: Path, name: str, program: str, command: Sequence[str | Path]) -> Line:
    measured = measure([*command, "--out", out])
    manifest = json.loads((out / "run.json").read_text())
    in_range, convergent, selected = (step["clusters"] for step in manifest["funnel"][2:])
    result = f"{in_range:,} in range, {convergent:,} convergent, {selected:,} selected"
    driver = f"driver {measured.peaks['main'] / 1e9:.2f} GB"
    return Line(name, program, measured, f"{result}; graph built in {manifest['timings']['graph']:.0f} s; {driver}")
