"""What the rows of the table share: the inputs, and the form of a line."""

import sys
from dataclasses import dataclass
from pathlib import Path

from benchmarks.corpus import write_corpus
from benchmarks.measure import Measurement

COMMFIND = Path(sys.executable).with_name("commfind")
HEADER = """\
| input | program | time | peer's time / ours | peak memory | forecast | result |
|---|---|---:|---:|---:|---:|---|"""


@dataclass(frozen=True)
class Bench:
    """The choices of the command line."""

    work: Path
    scales: tuple[float, ...]
    seed: int
    edge_lists: tuple[Path, ...]
    tables: tuple[Path, ...]
    exports: tuple[Path, ...]
    snapshot_works: int
    inflations: tuple[float, ...]
    threads: int
    peers: bool


@dataclass(frozen=True)
class Line:
    input: str
    program: str
    measured: Measurement
    result: str = ""
    ours: Measurement | None = None
    """On a peer's line: our measurement of the same job."""
    forecast_bytes: int | None = None


def corpus(bench: Bench, scale: float, graph_only: bool = False) -> Path:
    """The folder of the synthetic corpus, which is made once and kept."""
    folder = bench.work / f"{'graph' if graph_only else 'corpus'}-scale{scale:g}-seed{bench.seed}"
    if not folder.exists():
        write_corpus(draft := folder.with_name(f"{folder.name}.draft"), scale, bench.seed, graph_only)
        draft.rename(folder)
    return folder


def markdown(line: Line) -> str:
    cells = (
        line.input,
        line.program,
        f"{line.measured.seconds:,.1f} s",
        f"{line.measured.seconds / line.ours.seconds:.1f}" if line.ours else "",
        f"{line.measured.peak_bytes / 1e9:.2f} GB",
        f"{line.forecast_bytes / 1e9:.2f} GB" if line.forecast_bytes else "",
        line.result,
    )
    return f"| {' | '.join(cells)} |"
