"""Progress from inside a running task. Spark has no channel for it, so in local mode a file serves."""

import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial


@contextmanager
def relayed(say: Callable[[str], None], same_machine: bool) -> Iterator[Callable[[str], None]]:
    """Yield a function for a task to call, whose lines reach `say` on the driver."""
    if not same_machine:
        yield lambda text: None
        return
    ended = threading.Event()
    with tempfile.NamedTemporaryFile("r", encoding="utf-8", prefix="commfind-") as channel:

        def follow() -> None:
            last = False
            while not last:
                last = ended.wait(0.1)
                for line in channel.readlines():
                    say(line.rstrip())

        follower = threading.Thread(target=follow, daemon=True)
        follower.start()
        try:
            yield partial(_append, channel.name)
        finally:
            ended.set()
            follower.join()


def _append(path: str, text: str) -> None:
    with open(path, "a", encoding="utf-8") as channel:
        channel.write(f"{text}\n")
