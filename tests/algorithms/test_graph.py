import numpy as np
import pyarrow as pa
from hypothesis import example, given
from hypothesis import strategies as st

from commfind.algorithms.graph import contract, index_citations, numbered_by_size, simple_graph, subgraph
from tests.algorithms.graphs import graph


def test_ids_are_in_byte_order_across_chunks_and_string_types():
    citing = pa.chunked_array([["é", "10"], [], ["9"]], pa.string())
    cited = pa.array(["skipped", "Z", "a", "10"], pa.large_string())[1:]
    ids, citing_index, cited_index = index_citations(citing, cited)
    assert ids.to_pylist() == ["10", "9", "Z", "a", "é"]
    assert (citing_index.tolist(), cited_index.tolist()) == ([4, 0, 1], [2, 3, 0])


@given(
    st.sampled_from(["", "https://openalex.org/W"]),
    st.sampled_from(["\0aé", "19", "019"]).flatmap(lambda letters: st.lists(st.text(letters, max_size=12), min_size=1)),
)
@example("", ["10", "9", "0", "1000000", "9"])
@example("", ["1", "01", "0", "00"])
def test_any_ids_are_sorted_as_their_bytes_are(prefix, endings):
    given_ids = [prefix + ending for ending in endings]
    ids, positions, _ = index_citations(pa.array(given_ids), pa.array(given_ids))
    assert ids.to_pylist() == sorted(set(given_ids), key=str.encode)
    assert ids.take(positions).to_pylist() == given_ids


def test_repeats_mutual_pairs_and_loops_make_a_simple_graph():
    ids, adjacency = simple_graph(pa.array(list("a" * 256 + "bbc")), pa.array(list("b" * 256 + "abc")))
    assert ids.to_pylist() == ["a", "b", "c"]
    assert adjacency.toarray().tolist() == [[0, 1, 0], [1, 0, 0], [0, 0, 0]]


def test_a_repeated_pair_has_its_largest_weight_and_zero_makes_no_edge():
    _, adjacency = simple_graph(pa.array(list("ababb")), pa.array(list("babbc")), np.array([1, 3, 2, 9, 0.0]))
    assert adjacency.toarray().tolist() == [[0, 3, 0], [3, 0, 0], [0, 0, 0]]
    assert adjacency.nnz == 2


def test_no_citations_make_an_empty_graph():
    ids, adjacency = simple_graph(pa.chunked_array([], pa.string()), pa.array([], pa.string()))
    assert (len(ids), adjacency.shape) == (0, (0, 0))


def test_a_subgraph_has_the_chosen_nodes_in_their_new_order():
    path = graph([(0, 1), (1, 2), (2, 3)])
    assert subgraph(path, np.array([3, 0, 2])).toarray().tolist() == [[0, 0, 1], [0, 0, 0], [1, 0, 0]]


def test_contracting_keeps_every_link():
    square = graph([(0, 1), (1, 2), (2, 3), (3, 0)]).astype(np.int32)
    assert contract(square, np.array([0, 0, 0, 1])).toarray().tolist() == [[4, 2], [2, 0]]


def test_clusters_are_numbered_by_size_then_lowest_node():
    assert numbered_by_size(np.array([7, 2, 5, 5, 2, 0])).tolist() == [3, 1, 2, 2, 1, 4]
