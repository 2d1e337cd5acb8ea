"""Large arrays for every task."""

import pickle
from functools import cached_property
from typing import cast

from pyspark import SparkContext

_PIECE_BYTES = 32 * 2**20


class Shared[Value]:
    """A broadcast value that travels in pieces, since the driver's JVM needs heap for all of a broadcast at once.

    Only tasks should read `value`. Once read, it would be sent along with each function that refers to this object.
    """

    def __init__(self, context: SparkContext, value: Value) -> None:
        buffers: list[pickle.PickleBuffer] = []
        self._outline = pickle.dumps(value, buffer_callback=buffers.append)
        self._arrays = [
            [context.broadcast(bytes(raw[start : start + _PIECE_BYTES])) for start in range(0, len(raw), _PIECE_BYTES)]
            for raw in (buffer.raw() for buffer in buffers)
        ]

    @cached_property
    def value(self) -> Value:
        buffers = [bytearray().join(piece.value for piece in pieces) for pieces in self._arrays]
        return cast(Value, pickle.loads(self._outline, buffers=buffers))

    def destroy(self) -> None:
        for pieces in self._arrays:
            for piece in pieces:
                piece.destroy()
