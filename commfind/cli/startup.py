"""Cutting the fixed costs of a short command. These touch the whole process, so the Python interface uses none."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def rarely_collected() -> Iterator[None]:
    """Importing makes many objects and no garbage. Searching them, now or at exit, is a tenth of a small job's time."""
    gc.set_threshold(200_000)
    yield
    gc.freeze()


def import_igraph_without_plots() -> None:
    """igraph loads all of pyplot if it finds it, which is a quarter of a small job's time."""
    if "matplotlib" not in sys.modules:
        sys.modules["matplotlib"] = None  # type: ignore[assignment]
        import igraph  # noqa: F401

        del sys.modules["matplotlib"]
