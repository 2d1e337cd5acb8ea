"""Showing the stages in a terminal or a log."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TaskID, TextColumn, TimeElapsedColumn

LOG_PAUSE_SECONDS = 5.0
"""A log keeps every line, so a running stage adds one only this often."""


class StageProgress:
    """A live line for each running stage, and a lasting one for each finished stage."""

    def __init__(self, console: Console) -> None:
        self._console, self._running, self._stored = console, dict[str, TaskID](), list[str]()
        self._quiet_until: dict[str, float] = {}
        self._live = Progress(
            SpinnerColumn(),
            TextColumn("{task.description:<28}", markup=False),
            TimeElapsedColumn(),
            TextColumn("{task.fields[said]}", style="dim", markup=False),
            console=console,
            transient=True,
            refresh_per_second=4,
            disable=not console.is_terminal,
        )

    @contextmanager
    def shown(self) -> Iterator[None]:
        self._live.start()
        try:
            yield
        finally:
            if not self._live.disable:
                self._live.stop()
        if self._stored:
            self._print(f"= {len(self._stored)} stages were already stored", "dim")

    def started(self, stage: str) -> None:
        self._running[stage] = self._live.add_task(stage, said="")

    def said(self, stage: str, text: str) -> None:
        if self._live.disable and monotonic() >= self._quiet_until.get(stage, 0):
            self._quiet_until[stage] = monotonic() + LOG_PAUSE_SECONDS
            self._print(f"  {stage}: {text}")
        self._live.update(self._running[stage], said=text)

    def finished(self, stage: str, seconds: float | None) -> None:
        if seconds is None:
            self._stored.append(stage)
        else:
            self._live.remove_task(self._running.pop(stage))
            self._print(f"{'✓' if self._console.encoding == 'utf-8' else '+'} {stage:<28} {seconds:6.1f} s")

    def _print(self, line: str, style: str | None = None) -> None:
        self._console.print(line, style=style, markup=False, highlight=False)
