"""Keeping Python's garbage collector out of a short command's way."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def rarely_collected() -> Iterator[None]:
    """Importing makes many objects and no garbage. Searching them, now or at exit, is a tenth of a small job's time."""
    gc.set_threshold(200_000)
    yield
    gc.freeze()
