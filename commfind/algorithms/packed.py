"""Lists of numbers as binary values, which Spark moves much faster than arrays."""

import numpy as np
import pyarrow as pa


def pack(offsets: np.ndarray, numbers: np.ndarray) -> pa.Array:
    """The lists `numbers[offsets[i]:offsets[i + 1]]`, each as one value."""
    buffers = [None, pa.py_buffer(offsets.astype(np.int64) * numbers.itemsize), pa.py_buffer(numbers)]
    return pa.Array.from_buffers(pa.large_binary(), len(offsets) - 1, buffers).cast(pa.binary())


def unpack(values: pa.ChunkedArray, kind: type[np.integer] = np.uint64) -> tuple[np.ndarray, np.ndarray]:
    """The offsets and numbers of packed lists. A null is an empty list."""
    packed = values.cast(pa.large_binary()).combine_chunks()
    _, offsets, numbers = packed.buffers()
    starts = np.frombuffer(offsets, np.int64)[packed.offset : packed.offset + len(packed) + 1] // kind().itemsize
    return starts, np.frombuffer(numbers, kind, count=starts[-1])
