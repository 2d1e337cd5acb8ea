"""Threads that take turns at something of which there is only so much."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Turns:
    def __init__(self) -> None:
        self._taken = 0
        self._changed = threading.Condition()

    @contextmanager
    def taking(self, needed: int, available: float) -> Iterator[None]:
        """Wait until `needed` fits beside what the others have taken, or until they have given it all back."""
        with self._changed:
            self._changed.wait_for(lambda: not self._taken or self._taken + needed <= available)
            self._taken += needed
        try:
            yield
        finally:
            with self._changed:
                self._taken -= needed
                self._changed.notify_all()
