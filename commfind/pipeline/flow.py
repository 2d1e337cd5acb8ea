"""Running stages side by side, each as soon as its inputs exist, and none whose result is already stored."""

from __future__ import annotations

import inspect
import json
import sys
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, Protocol

from commfind.files import Files
from commfind.pipeline.job import Job, Part, Receipt, read_parts
from commfind.pipeline.stage import Fact, Given, Rows, Stage, Work
from commfind.schema.table import GroupKind, Table
from commfind.spark import internals
from commfind.store.folder import receipt_path
from commfind.store.stored_run import is_whole
from commfind.turns import Turns

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession


class Progress(Protocol):
    def started(self, stage: str) -> None: ...
    def said(self, stage: str, text: str) -> None: ...
    def finished(self, stage: str, seconds: float | None) -> None:
        """`seconds` is None for a stage that was already stored."""


class Flow:
    def __init__(
        self,
        folder: str,
        files: Files,
        spark: Callable[[], SparkSession],
        progress: Progress,
        at_once: Callable[[], int] = lambda: sys.maxsize,
    ) -> None:
        """`at_once` gives the most stages that may compute at one time. Like `spark`, it is called only if one does."""
        self.folder, self.files, self.stages = folder, files, list[Stage]()
        self.libraries = set[str]()
        """The libraries that decide the result of any stage."""
        self._spark, self._progress, self._kind = spark, progress, GroupKind.COMMUNITY
        self._group = f"commfind-{uuid.uuid4()}"
        self._used_spark = threading.Event()
        self._failure: Future[Any] = Future()
        self._at_once, self._turns = at_once, Turns()

    def of_kind(self, kind: GroupKind) -> Flow:
        """The same flow, for adding the stages that describe groups of this kind."""
        view = copy(self)
        view._kind = kind
        return view

    def add[**P](self, name: str, work: Work[P], /, *args: P.args, **kwargs: P.kwargs) -> Stage:
        """Start a stage that calls the work's function with a job and these arguments."""
        arguments = inspect.signature(work.function).bind(None, *args, **kwargs).arguments
        return self._start(name, work, dict(list(arguments.items())[1:]))

    def table[**P](
        self, name: str, table: Table, transform: Callable[P, DataFrame], /, *args: P.args, **kwargs: P.kwargs
    ) -> Stage:
        """Start a stage that saves what `transform` returns for these arguments as `table`."""

        def save(job: Job, /, **arguments: Any) -> None:
            job.save(table, transform(**arguments))  # type: ignore[call-arg]

        return self._start(name, Work(save, (table,)), inspect.signature(transform).bind(*args, **kwargs).arguments)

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
            if self._used_spark.is_set():
                with suppress(Exception):  # The JVM may be what failed.
                    internals.cancel_now_and_later(self._spark(), self._group)
            wait([stage.receipt for stage in self.stages], timeout=20)
            raise

    def _start(self, name: str, work: Work[...], arguments: Mapping[str, Any]) -> Stage:
        stage = Stage(name if self._kind == GroupKind.COMMUNITY else f"{name} of {self._kind}s")
        self.stages.append(stage)
        self.libraries.update(work.deciding_libraries)
        threading.Thread(target=self._settle, args=(stage, work, arguments), name=stage.name, daemon=True).start()
        return stage

    def _settle(self, stage: Stage, work: Work[...], arguments: Mapping[str, Any]) -> None:
        try:
            stage.key = work.key(stage.name, arguments)
            stored = self._stored(stage.key)
            if not (receipt := stored):
                with self._turns.taking(1, self._at_once()):
                    receipt = self._compute(stage, work, arguments)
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

    def _compute(self, stage: Stage, work: Work[...], arguments: Mapping[str, Any]) -> Receipt:
        spark = self._spark()
        self._used_spark.set()
        if self._failure.done():
            raise InterruptedError(stage.name)
        # Job groups and the active session belong to this thread alone, so the caller's own are untouched.
        spark.sparkContext.setJobGroup(self._group, f"commfind: {stage.name}", interruptOnCancel=True)
        internals.activate_in_this_thread(spark)
        self._progress.started(stage.name)
        start = time.monotonic()
        job = Job(
            spark=spark,
            folder=self.folder,
            files=self.files,
            key=stage.key,
            saves=work.saves,
            kind=self._kind,
            say=lambda text: self._progress.said(stage.name, text),
        )
        try:
            work.function(job, **self._resolve(dict(arguments), spark))
        finally:
            job.clean_up()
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
            case dict():
                return {name: self._resolve(item, spark) for name, item in argument.items()}
        return argument
