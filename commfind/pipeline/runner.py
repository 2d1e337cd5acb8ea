"""One run from start to end: find the inputs, take the folder, run the stages, and publish the result."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from rich.console import Console

from commfind.errors import CommfindError
from commfind.files import MARKER, Files, absolute
from commfind.outputs.exports.folder import remove_outdated_exports
from commfind.pipeline.flow import Flow
from commfind.pipeline.inputs import RunInputs, find_inputs
from commfind.pipeline.progress import StageProgress
from commfind.pipeline.receipts import manifest_of
from commfind.results.reader import Run
from commfind.schema.manifest import MANIFEST
from commfind.schema.table import GroupKind
from commfind.settings import Settings
from commfind.spark import class_archive
from commfind.spark.failures import explained
from commfind.spark.jars import packages_for, require
from commfind.spark.pandas_warning import arrow_only
from commfind.spark.remote_files import files_at
from commfind.spark.session import get_session
from commfind.spark.sharing import require_shared
from commfind.spark.tuning import stages_at_once, tuned
from commfind.store.folder import claim, locked, publish, sweep
from commfind.store.stored_run import StoredRun, open_stored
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
    follow: str | os.PathLike[str] | None = None,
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
        followed = None if follow is None else open_stored(absolute(follow), files_at(absolute(follow), session))
        claim(folder, files)
        held.enter_context(locked(folder, files))
        if not followed or followed.folder != folder:
            _announce_replacement(folder, files, inputs)

        # The first stage leaves a core idle. Whatever fails here fails again where it is needed.
        ahead = held.enter_context(ThreadPoolExecutor(1))
        if not (packages or files.under(f"{folder}/{MANIFEST}")):
            ahead.submit(session)

        from commfind.outputs.render import OUTPUT_FILES, render, warm_up
        from commfind.pipeline.following import highest_number
        from commfind.pipeline.plan import plan
        from commfind.results.comparison import compare, remember

        ahead.submit(warm_up)
        earlier = Run(followed) if followed else None
        progress = StageProgress(console)
        flow = Flow(folder, files, prepared_session, progress, at_once=lambda: stages_at_once(session(), size))
        with progress.shown(), flow.running():
            notes = plan(flow, inputs, settings, earlier)

        about = {"synthetic": synthetic, "settings": settings.model_dump(mode="json"), "inputs": inputs.described()}
        receipts = {stage.name: stage.receipt.result() for stage in flow.stages}
        manifest = manifest_of(receipts, flow.libraries, about | {"notes": [*inputs.notes, *notes]})
        run = Run(StoredRun(folder, manifest, files))
        if earlier:
            manifest["earlier_numbers"] = {kind: highest_number(earlier.of_kind(kind)) for kind in GroupKind}
            remember(run, compare(earlier, run))
        outputs = render(run)
        manifest["outputs"] = sorted(outputs)
        writer = Writer(files, _tell)
        publish(folder, writer, outputs, OUTPUT_FILES, manifest)
        sweep(folder, files, manifest["folders"], {stage.key for stage in flow.stages})
        remove_outdated_exports(run, writer)
        class_archive.RUN_FINISHED.set()
        return run


def _announce_replacement(folder: str, files: Files, inputs: RunInputs) -> None:
    """This is said before any work starts, so that the user can still stop the run and keep the finished one."""

    def identities(described: list[dict[str, Any]]) -> list[tuple[Any, ...]]:
        return [(file["role"], file["path"], file.get("size"), file.get("digest")) for file in described]

    with suppress(CommfindError):  # Without a finished run, there is nothing to replace.
        if identities(open_stored(folder, files).manifest["inputs"]) != identities(inputs.described()):
            _tell(
                f"{folder} holds the results of other inputs, and this run replaces them when it finishes. To keep "
                "them, stop it and choose another --out. Add --follow with this folder to keep their numbers too."
            )


def _tell(text: str) -> None:
    """What happens to a user's files is said even where progress is not shown."""
    print(text, file=sys.stderr)


def _once(start: Callable[[], SparkSession]) -> Callable[[], SparkSession]:
    """Call `start` on first use only, though many threads may ask at the same time."""
    lock, cached = threading.Lock(), cache(start)

    def get() -> SparkSession:
        with lock:
            return cached()

    return get
