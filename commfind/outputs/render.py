"""The files that a run ends in."""

from commfind.outputs.communities import community_table
from commfind.outputs.spreadsheet import csv_bytes
from commfind.store.reading import StoredRun

OUTPUT_FILES = ("communities.csv",)
"""Every file that `render` can produce."""


def warm_up() -> None:
    """Import the libraries that `render` needs, so that a thread can do it while Spark works."""


def render(run: StoredRun) -> dict[str, bytes]:
    """The content of each output file, by its path in the run's folder."""
    return {"communities.csv": csv_bytes(community_table(run))}
