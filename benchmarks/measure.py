"""The time and memory of a command, with every process that it starts."""

import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from os import PathLike, environ, wait4, waitstatus_to_exitcode
from threading import Event, Thread

import psutil

SAMPLE_SECONDS = 0.1
SLOW_SAMPLE_SECONDS = 0.5
"""After the first hundred samples. Sampling takes time from the command that it watches."""


@dataclass(frozen=True)
class Measurement:
    seconds: float
    cpu_seconds: float
    """Of the command and the processes that it waited for."""
    peak_bytes: int
    """The greatest sampled sum of resident memory over the process tree."""
    peaks: dict[str, int] = field(default_factory=dict)
    """The peak of the largest process of each kind: `main`, `driver JVM`, `executor JVM` or `other`."""


def measure(command: Sequence[str | PathLike[str]], environment: Mapping[str, str] | None = None) -> Measurement:
    """Run `command` to its end. If it fails, the error holds the end of its output."""
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=output, env={**environ, **(environment or {})})
        samples: list[list[tuple[str, int]]] = []
        ended = Event()
        sampler = Thread(target=_sample, args=(psutil.Process(process.pid), samples, ended), daemon=True)
        sampler.start()
        _, status, usage = wait4(process.pid, 0)
        seconds, process.returncode = time.perf_counter() - started, waitstatus_to_exitcode(status)
        ended.set()
        sampler.join()
        if process.returncode:
            output.seek(0)
            raise RuntimeError(
                f"{' '.join(map(str, command))} failed:\n{output.read()[-2000:].decode(errors='replace')}"
            )
    peaks = dict(sorted(process for sample in samples for process in sample))
    peak = max((sum(size for _, size in sample) for sample in samples), default=0)
    return Measurement(seconds, usage.ru_utime + usage.ru_stime, peak, peaks)


def _sample(root: psutil.Process, samples: list[list[tuple[str, int]]], ended: Event) -> None:
    while not ended.wait(SAMPLE_SECONDS if len(samples) < 100 else SLOW_SAMPLE_SECONDS):
        with suppress(psutil.Error):
            samples.append(list(_sizes(root)))


def _sizes(root: psutil.Process) -> Iterator[tuple[str, int]]:
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.Error):  # It has ended.
            kind = _kind(process, root)
            if not (kind.endswith("JVM") and _is_fork(process)):
                yield kind, process.memory_info().rss


def _is_fork(process: psutil.Process) -> bool:
    """A JVM that starts a program shows twice for a moment, and both processes report all of its memory."""
    return (parent := process.parent()) is not None and parent.cmdline() == process.cmdline()


def _kind(process: psutil.Process, root: psutil.Process) -> str:
    words = process.cmdline() or [""]
    if words[0].endswith("java"):
        return "executor JVM" if any(word.endswith("ExecutorBackend") for word in words) else "driver JVM"
    return "main" if process is root or any(word.endswith("jobs/main.py") for word in words) else "other"
