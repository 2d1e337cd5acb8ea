from collections import Counter

import numpy as np
from hypothesis import given

from commfind.algorithms.shuffle import shuffle_citations
from tests.algorithms.graphs import edge_lists


def shuffled(pairs, attempts=500, seed=1):
    citing, cited = shuffle_citations(*np.array(pairs, np.int32).T, attempts, seed)
    return list(zip(citing.tolist(), cited.tolist(), strict=True))


@given(edge_lists)
def test_degrees_stay_and_no_repeat_or_self_citation_arises(pairs):
    before, after = {(a, b) for a, b in pairs if a != b}, shuffled(pairs)
    assert len({(a, b) for a, b in after if a != b}) == len(after)
    for end in (0, 1):
        assert Counter(pair[end] for pair in after) == Counter(pair[end] for pair in before)


@given(edge_lists)
def test_row_order_does_not_matter(pairs):
    assert shuffled(pairs) == shuffled(pairs[::-1])


def test_few_citations_stay_in_place_and_the_seed_decides():
    pairs = [(node, (node + step) % 500) for node in range(500) for step in (1, 2, 3)]
    after = shuffled(pairs, attempts=3000)
    assert len(set(after) & set(pairs)) < 0.05 * len(pairs)
    assert after != shuffled(pairs, attempts=3000, seed=2)


def test_every_arrangement_is_equally_likely():
    seen = Counter(tuple(shuffled([(0, 3), (1, 4), (2, 5)], attempts=30, seed=seed)) for seed in range(600))
    assert len(seen) == 6
    assert min(seen.values()) > 70
