import numpy as np
from scipy.sparse import csr_array, random_array

from commfind.algorithms.nearest import heaviest, nearest


def test_the_search_finds_what_comparing_all_pairs_finds():
    vectors = random_array((300, 200), density=0.05, format="csr", dtype=np.float32, rng=1)
    products = (vectors @ vectors.T).toarray()
    np.fill_diagonal(products, 0)
    found = nearest(vectors, 5).toarray()
    assert np.allclose(np.sort(found)[:, -5:], np.sort(products)[:, -5:])
    assert np.allclose(found[found > 0], products[found > 0])


def test_neither_threads_nor_the_choice_of_rows_change_a_row():
    vectors = random_array((5000, 300), density=0.02, format="csr", rng=2).astype(bool)
    whole = nearest(vectors, 4)
    assert (nearest(vectors, 4, threads=2) != whole).nnz == 0
    assert (nearest(vectors, 4, slice(1, None, 3)) != whole[1::3]).nnz == 0


def test_a_feature_that_everyone_has_lists_only_its_heaviest_holders():
    vectors = csr_array(np.arange(1.0, 51)[:, None])
    assert set(nearest(vectors, 10, most_holders=3).indices) == {47, 48, 49}


def test_of_equal_entries_the_earlier_stay():
    assert heaviest(csr_array([[1.0, 2, 2, 2], [0, 0, 1, 0]]), 2).toarray().tolist() == [[0, 2, 2, 0], [0, 0, 1, 0]]
