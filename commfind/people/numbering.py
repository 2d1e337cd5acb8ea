"""Numbers for ids and names, on which grouping and sorting are several times quicker."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


def numbered(values: pa.ChunkedArray) -> np.ndarray:
    """The same number for equal values, from 0 and in the order in which they first appear. Null is a value too."""
    return pc.dictionary_encode(values.combine_chunks(), null_encoding="encode").indices.to_numpy().astype(np.int64)
