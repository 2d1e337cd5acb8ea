"""The terms and references of proposals and articles, as matrices."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from commfind.algorithms.packed import unpack
from commfind.results.reader import Run
from commfind.schema import tables


@dataclass(frozen=True)
class Uses:
    """For each use of a term or a reference, the row that uses it and the feature itself."""

    rows: np.ndarray
    features: pa.Array

    @classmethod
    def of_terms(cls, packed: pa.ChunkedArray, wanted: pa.Array | None = None) -> Uses:
        """The uses of all terms in these packed lists, or of the `wanted` ones."""
        offsets, numbers = unpack(packed)
        hashes = pa.array(numbers)
        if wanted is None:
            return cls(np.repeat(np.arange(len(packed)), np.diff(offsets)), hashes)
        hits = pc.indices_nonzero(pc.is_in(hashes, wanted)).to_numpy().astype(np.int64)
        return cls(np.searchsorted(offsets, hits, side="right") - 1, hashes.take(hits))

    @classmethod
    def of_lists(cls, lists: pa.ListArray) -> Uses:
        return cls(pc.list_parent_indices(lists).to_numpy(), lists.flatten())

    @classmethod
    def joined(cls, *parts: tuple[int, Uses]) -> Uses:
        """The uses of several parts, each with the row at which it starts."""
        rows = np.concatenate([start + part.rows for start, part in parts])
        return cls(rows, pa.concat_arrays([part.features for _, part in parts]))

    def counts(self, rows: int, columns: pa.Array | None = None) -> csr_array:
        """How often each row uses each feature. `columns` must hold all the features, if it is given."""
        columns = pc.unique(self.features) if columns is None else columns
        places = self.rows, pc.index_in(self.features, columns).to_numpy()
        return csr_array((np.ones(len(self.rows), np.float32), places), (rows, len(columns)))


def references(run: Run, **among: pa.Array) -> pa.Table:
    """The pairs of `citing` and `cited` that the run knows, inside its graph or not."""
    sources = (tables.CITATIONS, tables.OUTSIDE_CITATIONS, tables.OUTSIDE_REFERENCES)
    return pa.concat_tables(run.scan(table, "citing cited", None, **among) for table in sources)
