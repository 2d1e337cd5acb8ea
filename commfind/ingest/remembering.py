"""Exports repeat their references, names and journals, so readers remember what they made of each."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache

_MOST_ENTRIES = 1 << 18
_FORGETTERS: list[Callable[[], None]] = []


def remembered[**P, T](function: Callable[P, T]) -> Callable[P, T]:
    cached = lru_cache(_MOST_ENTRIES)(function)
    _FORGETTERS.append(cached.cache_clear)
    return cached  # type: ignore[return-value]


@contextmanager
def while_reading() -> Iterator[None]:
    """Spare the garbage collector the remembered objects, which it would search again and again.

    They are forgotten at the end, since Spark reuses a worker and collects its garbage after every later task.
    """
    thresholds = gc.get_threshold()
    gc.set_threshold(1_000_000)
    try:
        yield
    finally:
        for forget in _FORGETTERS:
            forget()
        gc.set_threshold(*thresholds)
