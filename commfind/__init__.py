"""Find scientific communities in citation graphs: `run` makes a stored run, and `load` opens one."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from commfind.errors import CommfindError

if TYPE_CHECKING:
    from commfind.api import load, run

__version__ = "0.2.0"
__all__ = ["CommfindError", "load", "run"]


def __getattr__(name: str) -> Any:
    # Imported on first use, so that `commfind --help` and Spark's workers do not pay for pandas and Spark.
    if name in ("load", "run"):
        return getattr(import_module("commfind.api"), name)
    raise AttributeError(f"module 'commfind' has no attribute {name!r}")
