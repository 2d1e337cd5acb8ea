"""Running stages side by side, each as soon as its inputs exist, and none whose result is already stored.

A stage sees nothing but its arguments, and its key is a hash of them: settings by value, files by size and time,
and tables by their content. So it runs again exactly when something that it could have read has changed.
"""

from __future__ import annotations

import hashlib
import json
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, is_dataclass
from typing import TYPE_CHECKING, Any, Protocol

from pydantic import BaseModel

from commfind import __version__
from commfind.files import Files
from commfind.store.folder import clear, receipt_path
from commfind.store.job import Job, Part, Receipt, read_parts
from commfind.store.reading import is_whole
from commfind.tables import Table

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


class Progress(Protocol):
    def started(self, stage: str) -> None: ...
    def said(self, stage: str, text: str) -> None: ...
    def finished(self, stage: str, seconds: float | None) -> None:
        """`seconds` is None for a stage that was already stored."""


@dataclass
class Stage:
    name: str
    key: str = ""
    receipt: Future[Receipt] = field(default_factory=Future)

    def __getitem__(self, table: Table) -> Rows:
        return Rows(table, (self,))

    def fact(self, name: str) -> Fact:
        return Fact(self, name)


@dataclass(frozen=True)
class Rows:
    """An argument that arrives as a DataFrame: what some stages saved of a table, or None if they saved none."""

    table: Table
    stages: Sequence[Stage]

    def parts(self) -> list[Part]:
        saved = (stage.receipt.result().parts.get(self.table.name) for stage in self.stages)
        return [part for part in saved if part]


@dataclass(frozen=True)
class Fact:
    """An argument that arrives as a value which an earlier stage found."""

    stage: Stage
    name: str

    def value(self) -> Any:
        return self.stage.receipt.result().facts.get(self.name)


@dataclass(frozen=True)
class Given:
    """An argument that arrives as `value`, and stands in the key as `fingerprint`."""

    value: Any
    fingerprint: Any


class Flow:
    def __init__(self, folder: str, files: Files, spark: Callable[[], SparkSession], progress: Progress) -> None:
        self.folder, self.files, self.stages = folder, files, list[Stage]()
        self._spark, self._progress = spark, progress
        self._group = f"commfind-{uuid.uuid4()}"
        self._busy: SparkSession | None = None
        self._failure: Future[Any] = Future()

    def add(self, name: str, work: Callable[..., None], *arguments: Any) -> Stage:
        """Start the stage `work(job, *arguments)`."""
        stage = Stage(name)
        self.stages.append(stage)
        threading.Thread(target=self._settle, args=(stage, work, arguments), name=name, daemon=True).start()
        return stage

    def table(self, name: str, table: Table, transform: Callable[..., Any], *arguments: Any) -> Stage:
        """Start a stage that saves `transform(*arguments)` as `table`."""

        def work(job: Job, *given: Any) -> None:
            job.save(table, transform(*given))

        return self.add(name, work, *arguments)

    def wait(self, stage: Stage) -> Receipt:
        """The stage's receipt, or the first failure of any stage."""
        wait([stage.receipt, self._failure], return_when=FIRST_COMPLETED)
        return (self._failure if self._failure.done() else stage.receipt).result()

    @contextmanager
    def running(self) -> Iterator[None]:
        """Wait for all stages on leaving. After a failure or Ctrl-C, stop their Spark jobs first."""
        try:
            yield
            for stage in self.stages:
                self.wait(stage)
        except BaseException as error:
            self._fail(error)
            if self._busy:
                with suppress(Exception):  # The JVM may be what failed.
                    self._busy._jsc.sc().cancelJobGroupAndFutureJobs(self._group)
            wait([stage.receipt for stage in self.stages], timeout=20)
            raise

    def _settle(self, stage: Stage, work: Callable[..., None], arguments: Sequence[Any]) -> None:
        try:
            described = json.dumps([__version__, stage.name, arguments], default=_fingerprint, sort_keys=True)
            stage.key = hashlib.sha256(described.encode()).hexdigest()[:16]
            stored = self._stored(stage.key)
            receipt = stored or self._compute(stage, work, arguments)
            self._progress.finished(stage.name, None if stored else receipt.seconds)
            stage.receipt.set_result(receipt)
        except BaseException as error:
            self._fail(error)
            stage.receipt.set_exception(error)

    def _fail(self, error: BaseException) -> None:
        with suppress(Exception):  # Only the first failure counts; the others follow from it.
            self._failure.set_exception(error)

    def _stored(self, key: str) -> Receipt | None:
        path = receipt_path(self.folder, key)
        if not self.files.under(path):
            return None
        with suppress(ValueError, TypeError, KeyError):  # A torn receipt is no receipt.
            told = json.loads(self.files.local(path).read_bytes())
            receipt = Receipt(**told | {"parts": {name: Part(**part) for name, part in told["parts"].items()}})
            if all(is_whole(self.files, f"{self.folder}/{part.folder}", part.files) for part in receipt.parts.values()):
                return receipt
        self.files.remove(path)
        return None

    def _compute(self, stage: Stage, work: Callable[..., None], arguments: Sequence[Any]) -> Receipt:
        self._busy = spark = self._spark()
        if self._failure.done():
            raise InterruptedError(stage.name)
        # Job groups and the active session belong to this thread alone, so the caller's own are untouched.
        spark.sparkContext.setJobGroup(self._group, f"commfind: {stage.name}", interruptOnCancel=True)
        spark._jvm.SparkSession.setActiveSession(spark._jsparkSession)  # type: ignore[union-attr]
        self._progress.started(stage.name)
        start = time.monotonic()
        job = Job(spark, self.folder, self.files, stage.key, lambda text: self._progress.said(stage.name, text))
        try:
            work(job, *(self._resolve(argument, spark) for argument in arguments))
        finally:
            for folder in job.scratch:
                clear(self.folder, self.files, folder)
        told = json.dumps(asdict(Receipt(job.parts, job.facts, job.record, round(time.monotonic() - start, 2))))
        self.files.write(receipt_path(self.folder, stage.key), told.encode())
        # Read back, so that a fresh run and a resumed one go on from the very same values.
        return Receipt(**json.loads(told) | {"parts": job.parts})

    def _resolve(self, argument: Any, spark: SparkSession) -> Any:
        match argument:
            case Rows():
                parts = argument.parts()
                return read_parts(spark, self.folder, argument.table, parts) if parts else None
            case Fact():
                return argument.value()
            case Given():
                return argument.value
            case list():
                return [self._resolve(item, spark) for item in argument]
        return argument


def _fingerprint(argument: Any) -> Any:
    match argument:
        case Rows():
            return [argument.table.name, *(part.digest for part in argument.parts())]
        case Fact():
            return argument.value()
        case Given():
            return argument.fingerprint
        case BaseModel():
            return argument.model_dump(mode="json")
        case _ if is_dataclass(argument):
            return vars(argument)
    raise TypeError(f"{argument!r} cannot be part of a stage's key")
