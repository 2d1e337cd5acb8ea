"""From citations between string ids to a graph on the numbers 0 to n - 1."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import coo_array, csr_array

type Strings = pa.Array | pa.ChunkedArray
type Coded = tuple[pa.Array, np.ndarray, np.ndarray]
"""The distinct ids in any order, a small number that is the code of each, and the code at each end of a citation."""

MOST_DIGITS = 7
LEAST_OF_LENGTH = np.array([0, 0, *10 ** np.arange(1, MOST_DIGITS)], np.int32)


def index_citations(citing: Strings, cited: Strings) -> tuple[pa.Array, np.ndarray, np.ndarray]:
    """The distinct ids in byte order, and each citation's two positions among them. No id may be null."""
    chunks = [chunk for column in (citing, cited) for chunk in getattr(column, "chunks", [column])]
    ends = pa.chunked_array([chunk.cast(pa.large_string()) for chunk in chunks], pa.large_string()).combine_chunks()
    ids, codes, end_codes = _coded_by_value(ends) or _coded_by_hashing(ends)
    order = _byte_order(ids)
    rank = np.empty(codes.max(initial=0) + 1, np.int32)
    rank[codes[order]] = np.arange(len(order), dtype=np.int32)
    positions = rank[end_codes]
    return ids.take(as_arrow(order)).cast(pa.string()), positions[: len(citing)], positions[len(citing) :]


def _coded_by_hashing(ends: pa.Array) -> Coded:
    encoded = ends.dictionary_encode()
    return encoded.dictionary, np.arange(len(encoded.dictionary)), _as_numpy(encoded.indices)


def _coded_by_value(ends: pa.Array) -> Coded | None:
    """Most edge lists number their nodes, and such ids are their own codes. This is None for any other ids."""
    if not pc.all(pc.ascii_is_decimal(ends)).as_py():
        return None
    if (lengths := _as_numpy(pc.binary_length(ends))).max() > MOST_DIGITS:
        return None
    values = _as_numpy(ends.cast(pa.int32()))
    if (values < LEAST_OF_LENGTH[lengths]).any():
        return None  # An id with a leading zero is another id than that number.
    is_used = np.zeros(values.max() + 1, bool)
    is_used[values] = True
    codes = np.flatnonzero(is_used)
    return as_arrow(codes).cast(pa.large_string()), codes, values


def _byte_order(ids: pa.Array) -> np.ndarray:
    """The order that sorts these distinct ids.

    Sorting numbers is many times faster than sorting strings. So the first eight bytes in which ids can differ are read
    as one number, and only ids that agree in those are compared as strings.
    """
    if len(ids) < 2:
        return np.arange(len(ids))
    lowest, highest = (bound.as_py().encode() for bound in pc.min_max(ids).values())
    shared = next((place for place, byte in enumerate(lowest) if byte != highest[place]), len(lowest))
    offsets = np.frombuffer(ids.buffers()[1], np.int64, len(ids) + 1)
    data = np.append(np.frombuffer(ids.buffers()[2], np.uint8), np.zeros(8, np.uint8))
    from_each_byte = np.ndarray(len(data) - 7, ">u8", data, strides=(1,))
    bits_beyond = (8 * np.maximum(8 + shared - np.diff(offsets), 0)).astype(np.uint64)
    keys = from_each_byte[offsets[:-1] + shared] >> bits_beyond << bits_beyond
    order = np.argsort(keys)
    is_repeat = np.diff(keys[order]) == 0
    tied = np.flatnonzero(np.append(is_repeat, False) | np.append(False, is_repeat))
    if len(tied):
        order[tied] = order[tied][_as_numpy(pc.array_sort_indices(ids.take(as_arrow(order[tied]))))]
    return order


def as_arrow(numbers: np.ndarray) -> pa.Array:
    """Unlike `pa.array`, this does not import pandas."""
    return pa.Array.from_buffers(pa.from_numpy_dtype(numbers.dtype), len(numbers), [None, pa.py_buffer(numbers)])


def _as_numpy(numbers: pa.Array) -> np.ndarray:
    """Unlike `to_numpy`, this does not import pandas."""
    return np.from_dlpack(numbers)


def adjacency_of(citing: np.ndarray, cited: np.ndarray, nodes: int, weights: np.ndarray | None = None) -> csr_array:
    """The symmetric matrix of the simple graph: no loops, no repeats, neighbours in rising order.

    It is boolean unless there are weights. A pair that is given several times then has the largest of its weights, as
    in the `mcl` program, and a weight of zero makes no edge.
    """
    linked = citing != cited if weights is None else (citing != cited) & (weights > 0)
    if not linked.all():
        citing, cited = citing[linked], cited[linked]
    # Each entry is one number, whose high half is its row and whose low half is its column.
    halves = np.empty((2, len(citing), 2), "<i4")
    halves[0, :, 1] = halves[1, :, 0] = citing
    halves[0, :, 0] = halves[1, :, 1] = cited
    entries = halves.view("<i8").ravel()
    if weights is None:
        entries.sort()
        if not (is_new := entries[1:] != entries[:-1]).all():
            entries = entries[np.append(True, is_new)]
        values = np.ones(len(entries), bool)
    else:
        entries, places = np.unique_inverse(entries)
        values = np.zeros(len(entries))
        np.maximum.at(values, places, np.tile(weights[linked], 2))
    starts = np.searchsorted(entries, np.arange(nodes + 1) << 32).astype(np.int32)
    return csr_array((values, entries.astype(np.int32), starts), shape=(nodes, nodes))


def is_weighted(adjacency: csr_array) -> bool:
    return bool(adjacency.dtype != bool)


def mean_weight(adjacency: csr_array) -> float:
    return float(adjacency.data.mean(dtype=np.float64)) if is_weighted(adjacency) and adjacency.nnz else 1.0


def simple_graph(citing: Strings, cited: Strings, weights: np.ndarray | None = None) -> tuple[pa.Array, csr_array]:
    """The ids in byte order, and the simple undirected graph. An article that only cites itself has no neighbour."""
    ids, citing_index, cited_index = index_citations(citing, cited)
    return ids, adjacency_of(citing_index, cited_index, len(ids), weights)


def without_loops(graph: csr_array) -> csr_array:
    """The graph without its diagonal, and without edges of weight zero. It is copied only if it has any."""
    if graph.data.all() and not graph.diagonal().any():
        return graph
    edges = graph.tocoo()
    return with_edges(edges, (edges.row != edges.col) & (edges.data != 0))


def with_edges(edges: coo_array, kept: np.ndarray) -> csr_array:
    """The graph with the same nodes, and only the edges that are marked as kept."""
    return coo_array((edges.data[kept], (edges.row[kept], edges.col[kept])), shape=edges.shape).tocsr()


def subgraph(graph: csr_array, nodes: np.ndarray) -> csr_array:
    """The graph among these nodes, which are numbered in this order. Neighbours come in no particular order."""
    places = np.full(graph.shape[0], -1, graph.indices.dtype)
    places[nodes] = np.arange(len(nodes))
    rows = graph[nodes]
    rows.indices = places[rows.indices]
    rows.data[rows.indices < 0] = 0
    rows.eliminate_zeros()
    return csr_array((rows.data, rows.indices, rows.indptr), shape=(len(nodes), len(nodes)))


def contract(graph: csr_array, groups: np.ndarray) -> csr_array:
    """The graph of the groups. Its diagonal holds the links inside each, counted from both ends."""
    groups, nodes = groups.astype(graph.indices.dtype), np.arange(len(groups), dtype=graph.indices.dtype)
    members = csr_array((np.ones(len(groups), graph.dtype), (groups, nodes)))
    contracted = members @ csr_array((graph.data, groups[graph.indices], graph.indptr), members.shape[::-1])
    contracted.sort_indices()
    return contracted


def cpm_quality(adjacency: csr_array, labels: np.ndarray, resolution: float) -> float:
    """The Constant Potts Model: the weight of the internal edges - resolution x pairs of nodes that share a cluster."""
    is_internal = np.repeat(labels, np.diff(adjacency.indptr)) == labels[adjacency.indices]
    sizes = np.bincount(labels)
    return float(adjacency.data[is_internal].sum(dtype=np.float64) / 2 - resolution * (sizes @ (sizes - 1)) / 2)


def numbered_by_size(labels: np.ndarray) -> np.ndarray:
    """The same clusters, numbered from 1: largest first, ties by lowest node."""
    sizes = np.bincount(labels)
    lowest = np.full(len(sizes), len(labels))
    np.minimum.at(lowest, labels, np.arange(len(labels)))
    number = np.empty(len(sizes), np.int32)
    number[np.lexsort((lowest, -sizes))] = np.arange(1, len(sizes) + 1)
    return number[labels]


def size_counts(labels: np.ndarray) -> dict[int, int]:
    """How many clusters there are of each size."""
    sizes, counts = np.unique(np.bincount(labels), return_counts=True)
    return {size: count for size, count in zip(sizes.tolist(), counts.tolist(), strict=True) if size}
