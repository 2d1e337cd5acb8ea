from itertools import pairwise

import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from commfind.text import token_cache

TEXTS = st.lists(st.text("ab-é語 \t\n", max_size=12), min_size=1, max_size=6)


def parts(token):
    return [part for part in token.split("-") if part]


@given(st.lists(TEXTS, max_size=4))
def test_a_cache_equals_splitting_in_python_and_asks_once_for_each_token(batches):
    asked = []
    known = token_cache.TokenCache(lambda token: asked.append(token) or parts(token), pa.string())
    for texts in batches:
        offsets, items = known.translate(pa.chunked_array([["sliced off", *texts]])[1:])
        found = [items[start:end].to_pylist() for start, end in pairwise(offsets)]
        assert found == [[part for token in text.split() for part in parts(token)] for text in texts]
    assert sorted(asked) == sorted({token for texts in batches for text in texts for token in text.split()})


def test_a_full_cache_starts_afresh(monkeypatch):
    monkeypatch.setattr(token_cache, "MOST_REMEMBERED", 1)
    asked = []
    known = token_cache.TokenCache(lambda token: asked.append(token) or [token], pa.string())
    for text in ("a b a", "b c"):
        assert known.translate(pa.chunked_array([[text]]))[1].to_pylist() == text.split()
    assert asked == ["a", "b", "b", "c"]
