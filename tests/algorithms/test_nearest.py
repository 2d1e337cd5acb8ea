import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array, random_array

from commfind.algorithms.nearest import heaviest, nearest


def search(vectors, count, rows=slice(None), holders=1000):
    return nearest(vectors[rows], np.arange(vectors.shape[0])[rows], heaviest(vectors.T.tocsr(), holders), count)


def test_the_search_finds_what_comparing_all_pairs_finds():
    vectors = random_array((300, 200), density=0.05, format="csr", dtype=np.float32, rng=1)
    products = (vectors @ vectors.T).toarray()
    np.fill_diagonal(products, 0)
    found = search(vectors, 5).toarray()
    assert np.allclose(np.sort(found)[:, -5:], np.sort(products)[:, -5:])
    assert np.allclose(found[found > 0], products[found > 0])


def test_the_choice_of_rows_changes_no_row():
    vectors = random_array((5000, 300), density=0.02, format="csr", rng=2).astype(bool)
    assert (search(vectors, 4, slice(1, None, 3)) != search(vectors, 4)[1::3]).nnz == 0


def test_a_feature_that_everyone_has_lists_only_its_heaviest_holders():
    vectors = csr_array(np.arange(1.0, 51)[:, None])
    assert set(search(vectors, 10, holders=3).indices) == {47, 48, 49}


def test_of_equal_entries_the_earlier_stay():
    assert heaviest(csr_array([[1.0, 2, 2, 2], [0, 0, 1, 0]]), 2).toarray().tolist() == [[0, 2, 2, 0], [0, 0, 1, 0]]


@given(st.lists(st.sampled_from([2.0**-100, 0.5, 1.0, 1.0 + 2**-23, 3.0, 2.0**100]), max_size=30), st.integers(1, 12))
def test_the_heaviest_entries_are_those_that_a_stable_sort_puts_first(row, count):
    expected = sorted(sorted(range(len(row)), key=lambda column: -row[column])[:count])
    assert heaviest(csr_array([[*row, 0.0]]), count).indices.tolist() == expected
