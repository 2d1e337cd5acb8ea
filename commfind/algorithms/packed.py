"""Lists of numbers as binary values, which Spark moves much faster than arrays."""

import numpy as np
import pyarrow as pa
from numpy.typing import DTypeLike
from scipy.sparse import csr_array

_ENTRY = np.dtype([("column", np.int32), ("value", np.float32)])


def pack(offsets: np.ndarray, numbers: np.ndarray) -> pa.Array:
    """The lists `numbers[offsets[i]:offsets[i + 1]]`, each as one value."""
    buffers = [None, pa.py_buffer(offsets.astype(np.int64) * numbers.itemsize), pa.py_buffer(numbers)]
    return pa.Array.from_buffers(pa.large_binary(), len(offsets) - 1, buffers).cast(pa.binary())


def unpack(values: pa.ChunkedArray, kind: DTypeLike = np.uint64) -> tuple[np.ndarray, np.ndarray]:
    """The offsets, from 0, and the numbers of packed lists. A null is an empty list."""
    packed = values.cast(pa.large_binary()).combine_chunks()
    _, offsets, numbers = packed.buffers()
    ends = np.frombuffer(offsets, np.int64)[packed.offset : packed.offset + len(packed) + 1]
    starts = ends // np.dtype(kind).itemsize
    return starts - starts[0], np.frombuffer(numbers, kind, count=starts[-1])[starts[0] :]


def pack_rows(matrix: csr_array) -> pa.Array:
    """Each row as one value: a 32-bit column and a 32-bit float for each of its entries."""
    return pack(matrix.indptr, structured(_ENTRY, matrix.indices, matrix.data))


def unpack_rows(values: pa.ChunkedArray, columns: int) -> csr_array:
    starts, entries = unpack(values, _ENTRY)
    starts = starts.astype(np.int32)
    return csr_array((entries["value"].copy(), entries["column"].copy(), starts), shape=(len(values), columns))


def structured(kind: np.dtype, *fields: np.ndarray) -> np.ndarray:
    """One array of entries that have several fields, which can be packed like plain numbers."""
    return np.asarray(np.rec.fromarrays(fields, dtype=kind))
