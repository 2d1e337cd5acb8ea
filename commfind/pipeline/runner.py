"""One run from start to end: find the inputs, take the folder, run the stages, and publish the result."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache
from typing import TYPE_CHECKING

from rich.console import Console

from commfind.files import MARKER, absolute
from commfind.outputs.exports.folder import remove_outdated_exports
from commfind.pipeline.flow import Flow
from commfind.pipeline.inputs import find_inputs
from commfind.pipeline.progress import StageProgress
from commfind.pipeline.receipts import manifest_of
from commfind.results.reader import Run
from commfind.schema.manifest import MANIFEST
from commfind.settings import Settings
from commfind.spark.failures import explained
from commfind.spark.jars import packages_for, require
from commfind.spark.pandas_warning import arrow_only
from commfind.spark.remote_files import files_at
from commfind.spark.session import get_session
from commfind.spark.sharing import require_shared
from commfind.spark.tuning import tuned
from commfind.store.folder import claim, locked, publish, sweep
from commfind.store.stored_run import StoredRun
from commfind.written import Writer

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

    from commfind.pipeline.inputs import Source


def run_study(
    sources: dict[str, Source],
    settings: Settings,
    out: str | os.PathLike[str],
    console: Console,
    spark: SparkSession | None = None,
    synthetic: bool = False,
) -> Run:
    """Bring the run in `out` up to date with these sources and settings. Spark starts only if there is work for it."""
    folder, packages = absolute(out), packages_for(settings)
    size = None
    session = _once(lambda: spark or get_session(packages, size))

    @_once
    def prepared_session() -> SparkSession:
        for package in packages:
            require(package, session())
        require_shared(session(), [f"{folder}/{MARKER}/README", *(file.path for file in inputs.files)])
        held.enter_context(tuned(session(), size))
        return session()

    with explained(), arrow_only(), ExitStack() as held:
        inputs = find_inputs(sources, settings, session)
        size = inputs.size
        files = files_at(folder, session)
        claim(folder, files)
        held.enter_context(locked(folder, files))

        # The first stage leaves a core idle. Whatever fails here fails again where it is needed.
        ahead = held.enter_context(ThreadPoolExecutor(1))
        if not (packages or files.under(f"{folder}/{MANIFEST}")):
            ahead.submit(session)

        from commfind.outputs.render import OUTPUT_FILES, render, warm_up
        from commfind.pipeline.plan import plan

        ahead.submit(warm_up)
        progress = StageProgress(console)
        flow = Flow(folder, files, prepared_session, progress)
        with progress.shown(), flow.running():
            notes = plan(flow, inputs, settings)

        about = {"synthetic": synthetic, "settings": settings.model_dump(mode="json"), "inputs": inputs.described()}
        receipts = {stage.name: stage.receipt.result() for stage in flow.stages}
        manifest = manifest_of(receipts, flow.libraries, about | {"notes": [*inputs.notes, *notes]})
        run = Run(StoredRun(folder, manifest, files))
        outputs = render(run)
        manifest["outputs"] = sorted(outputs)
        # What happens to a user's files is said even where progress is not shown.
        writer = Writer(files, lambda text: print(text, file=sys.stderr))
        publish(folder, writer, outputs, OUTPUT_FILES, manifest)
        sweep(folder, files, manifest["folders"], {stage.key for stage in flow.stages})
        remove_outdated_exports(run, writer)
        return run


def _once(start: Callable[[], SparkSession]) -> Callable[[], SparkSession]:
    """Call `start` on first use only, though many threads may ask at the same time."""
    lock, cached = threading.Lock(), cache(start)

    def get() -> SparkSession:
        with lock:
            return cached()

    return get
