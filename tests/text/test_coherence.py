from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import jensenshannon

from commfind.algorithms.divergence import mean_divergences
from commfind.settings.text import CoherenceSettings
from commfind.text import coherence
from tests.frames import frame, memberships


def by_scipy(articles):
    pooled = {term: n for term, n in Counter(term for terms in articles for term in terms).items() if n > 1}
    counts = [[Counter(terms)[term] for term in pooled] for terms in articles]
    scores = [jensenshannon(own, list(pooled.values())) ** 2 for own in counts if any(own)]
    return np.mean(np.nan_to_num(scores)) if scores else np.nan


def ours(articles, sizes):
    offsets = np.cumsum([0, *map(len, articles)])
    hashes = np.frombuffer(np.array([term for terms in articles for term in terms], np.uint64).tobytes(), np.uint64)
    return mean_divergences(offsets, hashes, np.arange(len(articles)), sizes)


@given(
    st.lists(st.lists(st.sampled_from([1, 2, 3, 65, 2**63, 2**64 - 1, 7, 8, 9]), max_size=8), min_size=1, max_size=8)
)
def test_every_prefix_scores_as_scipy_does(articles):
    sizes = range(1, len(articles) + 1)
    np.testing.assert_allclose(ours(articles, sizes), [by_scipy(articles[:n]) for n in sizes], atol=1e-12)


@pytest.fixture(scope="module")
def corpus():
    """2,000 articles in 20 themes of 100."""
    rng = np.random.default_rng(0)
    scatter = rng.integers(1, 2**63, 3000).astype(np.uint64)
    return [
        scatter[np.r_[rng.zipf(1.3, 40) % 1000, 1000 + n // 100 * 100 + rng.integers(0, 30, 20)]] for n in range(2000)
    ]


@pytest.fixture(scope="module")
def terms(spark, corpus):
    return frame(spark, "article_id string, terms binary", *((str(n), each.tobytes()) for n, each in enumerate(corpus)))


def test_a_theme_is_coherent_and_a_random_set_is_not(spark, corpus, terms):
    theme, scattered, tiny = range(100), range(107, 2000, 19), range(100, 105)
    members = memberships(spark, *([str(n) for n in group] for group in (theme, scattered, tiny)))
    baseline = dict(coherence.random_divergences(terms, 2000, [100], CoherenceSettings()).collect())
    found = (
        coherence.coherence(coherence.cluster_divergences(terms, members, 11), baseline).orderBy("cluster").collect()
    )
    assert [(row.cluster, row.articles) for row in found] == [(1, 100), (2, 100)]
    assert found[0].jsd == pytest.approx(by_scipy([list(corpus[n]) for n in theme]), abs=1e-12)
    assert found[0].coherence > 0.05
    assert abs(found[1].coherence) < 0.01


def test_the_interpolated_baseline_is_within_a_thousandth_of_fresh_samples(corpus, terms):
    needed, rng = [40, 351, 600, 1900], np.random.default_rng(1)
    sizes = coherence.baseline_sizes(needed, articles=2000)
    measured = dict(coherence.random_divergences(terms.repartition(3), 2000, sizes, CoherenceSettings()).collect())
    fresh = {
        n: np.mean([ours([corpus[a] for a in rng.permutation(2000)[:n]], [n]) for _ in range(20)]) for n in needed[1:]
    }
    found = coherence.interpolate(measured, needed)
    assert found[40] == measured[40]
    assert {n: found[n] for n in fresh} == pytest.approx(fresh, abs=0.001)


def test_only_a_giant_cluster_is_thinned(spark):
    members = memberships(spark, [str(n) for n in range(4000)], [f"small{n}" for n in range(1000)])
    kept = coherence.thinned(members, max_articles=1000, seed=1)
    assert dict(kept.groupBy("cluster").count().collect()) == {1: pytest.approx(1000, abs=90), 2: 1000}
