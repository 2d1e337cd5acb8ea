import sys
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from benchmarks.__main__ import main
from benchmarks.clustering import agreement
from benchmarks.measure import measure


def test_the_memory_of_children_counts():
    child = "import time; held = b'x' * 200_000_000; time.sleep(1)"
    # The first child ends at once and is never waited for, like the one that starts Spark's JVM.
    parent = f"import os, subprocess, sys; os.fork() or os._exit(0); subprocess.run([sys.executable, '-c', {child!r}])"
    measured = measure([sys.executable, "-c", parent])
    assert measured.peaks["main"] < 200_000_000 < measured.peak_bytes


def test_a_jvm_counts_once_while_it_starts_a_program(tmp_path):
    (java := tmp_path / "java").symlink_to(Path(sys.executable).resolve())
    measured = measure([java, "-c", "import os, time; held = b'x' * 200_000_000; os.fork(); time.sleep(1)"])
    assert 200_000_000 < measured.peak_bytes < 300_000_000


def test_a_failure_shows_the_output():
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        measure([sys.executable, "-c", "1 / 0"])


def test_agreement_takes_the_worse_direction():
    whole, split = np.array([0, 0, 0, 0]), np.array([0, 0, 0, 1])
    assert agreement(whole, split) == agreement(split, whole) == 0.75


@pytest.mark.slow
def test_every_forecast_lies_between_the_peak_and_its_triple(tmp_path):
    rows = ["mcl", "leiden", "graclus", "shuffled", "--no-peers", "--inflation", "2", "--inflation", "1.5"]
    result = CliRunner().invoke(main, [*rows, "--scale", "0.02", "--work", str(tmp_path)], catch_exceptions=False)
    lines = [line.split(" | ") for line in result.stdout.splitlines()[2:]]
    assert len(lines) == 6
    for cells in lines:
        peak, forecast = (float(cell.removesuffix(" GB")) for cell in cells[4:6])
        assert peak <= forecast <= 3 * peak
