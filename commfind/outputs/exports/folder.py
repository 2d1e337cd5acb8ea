"""The exports in a run's own folder. Like the report, they must not outlive the tables that they show."""

from commfind.results.reader import Run
from commfind.written import Writer


def exports_folder(run: Run) -> str:
    return f"{run.folder}/exports"


def remove_outdated_exports(run: Run, writer: Writer) -> None:
    writer.remove_outdated(exports_folder(run), shows=run.digest)
