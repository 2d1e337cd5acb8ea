"""Whole runs, and each feature on top of one, through each interface."""

import json
import shutil
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from os.path import getsize
from pathlib import Path

from benchmarks import readers, spread
from benchmarks.bench import COMMFIND, Bench, Line, corpus
from benchmarks.measure import measure
from commfind import load
from commfind.resources import resource

ROLES = ("citations", "articles", "authorships")
IMM_1_SEEDS = [
    "graph.subjects=2403",
    "graph.years=1985-1995",
    "graph.types=article",
    "graph.languages=en",
]
PROPOSALS = 1000
FEATURES = ("slices.enabled=true", "null_model.enabled=true", "pagerank.enabled=true")
DRIVER_HEAP = "512m"
FROM_PYTHON = "import commfind, json, sys; commfind.run(**json.loads(sys.argv[1]))"
QUESTIONS_FROM_PYTHON = {
    "`Results.reviewers`, one proposal": "reviewers(sys.argv[2] + '/one.csv')",
    "`Results.portfolio`": "portfolio(articles=sys.argv[2] + '/many.csv')",
}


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
        yield _run(_fresh(bench, f"{name} defaults"), name, "`run`, default settings", _by_default(sources, preset))


def question_rows(bench: Bench) -> Iterator[Line]:
    """A funder's questions, and the outputs, on the stored run that `default_rows` left."""
    for name, _, _ in _studies(bench):
        out, scratch = _folder(bench, f"{name} defaults"), _fresh(bench, "questions")
        scratch.mkdir(parents=True)
        records = load(out).pandas("article_tiers", "article_id")["article_id"].sort_values()[:PROPOSALS]
        proposals = load(out).pandas("articles", ["article_id", "title", "abstract"], article_id=records)
        proposals = proposals.rename(columns={"article_id": "id"}).dropna(subset="title")
        proposals.to_csv(scratch / "many.csv", index=False)
        proposals[:1].to_csv(scratch / "one.csv", index=False)
        team = load(out).pandas("authorships", "author_name", article_id=proposals["id"][:1])["author_name"]
        proposals[:1].assign(applicants="; ".join(team)).to_csv(scratch / "checked.csv", index=False)
        commands = {
            "`reviewers`, one proposal": ["reviewers", out, "--proposals", scratch / "one.csv"],
            "`reviewers`, one proposal with applicants": ["reviewers", out, "--proposals", scratch / "checked.csv"],
            f"`reviewers`, {len(proposals):,} proposals": ["reviewers", out, "--proposals", scratch / "many.csv"],
            "`portfolio`": ["portfolio", out, "--articles", scratch / "many.csv", "--out", scratch / "portfolio.xlsx"],
            "`show --topic`": ["show", out, "--topic", "1"],
            "`report`, with the workbook and the tables": ["report", out],
        }
        if (older := _folder(bench, name)).exists():
            commands["`compare` with the paper's settings"] = ["compare", older, out, "--out", scratch / "changes.csv"]
        for program, arguments in commands.items():
            yield Line(name, program, measure([COMMFIND, *arguments]))
        for question, call in QUESTIONS_FROM_PYTHON.items():
            script = f"import commfind, sys; commfind.load(sys.argv[1]).{call}"
            yield Line(name, question, measure([sys.executable, "-c", script, out, scratch]))


def rerun_rows(bench: Bench) -> Iterator[Line]:
    """What a changed setting costs on top of the stored run that `default_rows` left."""
    for name, sources, preset in _studies(bench):
        command = [*_by_default(sources, preset), "--out", _folder(bench, f"{name} defaults")]
        for setting in ("selection.ienr=p90", "topics.granularity=1.5"):
            command.append(f"--set={setting}")
            yield Line(name, f"again with `{setting}`", measure(command))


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
        out = _folder(bench, name)
        asked = {"--cluster": "99"}
        for option, table, column in (
            ("--author", "author_tiers", "author_name"),
            ("--article", "article_tiers", "article_id"),
        ):
            asked[option] = load(out).pandas(table, column, cluster=99, rank=1)[column][0]
        yield Line(name, "`show`", measure([COMMFIND, "show", out]))
        for option, value in asked.items():
            yield Line(name, f"`show {option}`", measure([COMMFIND, "show", out, option, value]))
        for command in ("report", "export", "review sample"):
            yield Line(name, f"`{command}`", measure([COMMFIND, *command.split(), out]))


def interface_rows(bench: Bench) -> Iterator[Line]:
    laptop = ["--properties-file", resource("conf") / "spark-laptop.conf"]
    for name, sources, preset in _studies(bench):
        given = json.dumps(sources | {"config": preset, "out": _fresh(bench, "interface")}, default=str)
        yield Line(name, "`commfind.run`", measure([sys.executable, "-c", FROM_PYTHON, given]))
        command = [COMMFIND, "submit", *laptop, "--", "run", *_options(sources), "--config", preset]
        yield _run(_fresh(bench, "interface"), name, "spark-submit, `spark-laptop.conf`", command)


def driver_rows(bench: Bench) -> Iterator[Line]:
    """With executors of their own, so that the driver's JVM does nothing but drive."""
    cluster = ["--master", "local-cluster[2,1,3072]", "--executor-memory", "3g", "--driver-memory", DRIVER_HEAP]
    for name, sources, preset in _studies(bench):
        command = [COMMFIND, "submit", *cluster, "--", "run", *_options(sources), "--config", preset]
        line = _run(
            _fresh(bench, "interface"), name, f"spark-submit, two executors, {DRIVER_HEAP} of driver heap", command
        )
        yield replace(line, result=f"{line.result}, JVM {line.measured.peaks['driver JVM'] / 1e9:.2f} GB")


def spread_rows(bench: Bench) -> Iterator[Line]:
    """The search for related records and identity again, on four executors, in the run that `default_rows` left."""
    cluster = ["--master", "local-cluster[4,1,2048]", "--executor-memory", "2g"]
    for name, sources, preset in _studies(bench):
        out, log = _folder(bench, f"{name} defaults"), _fresh(bench, "events")
        log.mkdir(parents=True)
        spread.forget_stages(out)
        _, *run = _by_default(sources, preset)
        measured = measure([COMMFIND, "submit", *cluster, *spread.logging_options(log), "--", *run, "--out", out])
        yield Line(name, "two stages again, on four executors", measured, spread.longest_tasks(log))


def reader_rows(bench: Bench) -> Iterator[Line]:
    for exports in bench.exports:
        yield _run(_fresh(bench, exports.name), exports.name, "`run`, default settings", [COMMFIND, "run", exports])
        yield _reader_alone(max(filter(Path.is_file, [exports, *exports.rglob("*")]), key=getsize))
    if works := bench.snapshot_works:
        if not (snapshot := bench.work / f"snapshot-{works}").exists():
            measure([sys.executable, "-m", "benchmarks.snapshot", snapshot, "--works", str(works)])
        command = [COMMFIND, "run", snapshot, "--set", "graph.subjects=2403"]
        yield _run(_fresh(bench, "snapshot"), f"snapshot of {works:,} works", "`run`, default settings", command)


def _reader_alone(export: Path) -> Line:
    measured = measure([sys.executable, "-m", "benchmarks.readers", export])
    speed = f"{readers.TIMES * readers.records_in(export) / measured.seconds:,.0f} records a second"
    return Line(export.name, f"its reader alone, {readers.TIMES} times over", measured, speed)


def _studies(bench: Bench) -> Iterator[tuple[str, dict[str, Path], str]]:
    """Each input's name, its three tables, and the preset that suits it."""
    for folder in bench.tables:
        yield folder.name, {role: next(folder.glob(f"{role}*")) for role in ROLES}, "paper"
    for scale in bench.scales:
        yield f"scale {scale:g}", {role: corpus(bench, scale) / role for role in ROLES}, "imm_1"


def _by_default(sources: dict[str, Path], preset: str) -> list[str | Path]:
    """The command for the default settings, with only the preset's seed filter."""
    return [COMMFIND, "run", *_options(sources), *(f"--set={setting}" for setting in IMM_1_SEEDS if preset == "imm_1")]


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
    in_range, convergent, selected = [step["clusters"] for step in manifest["funnel"][2:]] or (0, 0, 0)
    result = f"{in_range:,} in range, {convergent:,} convergent, {selected:,} selected"
    driver = f"driver's Python {measured.peaks['main'] / 1e9:.2f} GB"
    return Line(name, program, measured, f"{result}; graph built in {manifest['timings']['graph']:.0f} s; {driver}")
