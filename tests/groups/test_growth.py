import numpy as np
import pytest
from scipy.stats import binomtest

from commfind.groups.growth import Periods, growth, periods_of

RECORDS = {2000: 1000, 2001: 1000, 2002: 2000, 2003: 2000, 2004: 4000, 2005: 500}
"""A corpus that grows, and whose last year is unfinished."""
PERIODS = Periods(recent_from=2004, before_from=2001, first_year=2000, recent=4500, before=5000, all_earlier=6000)


def growth_of(*groups, periods=PERIODS):
    """Each group is the years of its records."""
    spans = ((periods.recent_from, 9999), (periods.before_from, periods.recent_from), (0, periods.recent_from))
    counts = (np.array([sum(first <= year < end for year in years) for years in groups]) for first, end in spans)
    return {name: values.to_pylist() for name, values in growth(*counts, periods).items()}


def years(*counts):
    return np.repeat(list(RECORDS), counts)


def test_the_periods_follow_the_records():
    assert periods_of(RECORDS) == PERIODS
    assert periods_of(RECORDS, recent_years=1) == Periods(2005, 2004, 2000, 500, 4000, 10000)
    assert periods_of({2000: 100, 2001: 1}) == Periods(2001, 2000, 2000, 1, 100, 100)
    assert periods_of({2000: 100}) is periods_of({}) is periods_of(RECORDS, recent_years=6) is None


@pytest.mark.parametrize(
    ("counts", "verdict"),
    [
        ((100, 100, 200, 200, 400, 50), "steady"),
        ((0, 1, 1, 1, 45, 10), "emerging"),
        ((0, 0, 0, 0, 12, 3), "emerging"),
        ((0, 0, 0, 0, 3, 1), "steady"),
        ((30, 30, 30, 30, 30, 3), "fading"),
        ((40, 0, 0, 0, 0, 0), "fading"),
        ((500, 500, 1000, 1000, 2400, 300), "steady"),
    ],
    ids=["as the corpus", "rising", "new", "too few to tell", "outgrown", "long gone", "a small change"],
)
def test_verdicts(counts, verdict):
    assert growth_of(years(*counts))["growth"] == [verdict]


def test_a_group_past_its_peak_is_not_emerging():
    periods = Periods(2004, 2003, 1950, recent=1000, before=1000, all_earlier=9000)
    assert growth_of([2003] * 60 + [2004] * 55, periods=periods)["growth"] == ["steady"]


def test_the_figures_behind_a_verdict():
    found = growth_of(years(0, 1, 1, 1, 45, 10), years(0, 0, 0, 0, 3, 1), [])
    assert found["growth_ratio"] == [pytest.approx((55 / 4500) / (3 / 5000)), None, None]
    assert found["growth_p"][0] == pytest.approx(binomtest(55, 58, 4500 / 9500, "greater").pvalue)
    assert (found["earlier_from"][0], found["recent_from"][0], found["growth"][2]) == (2001, 2004, None)


def test_with_shuffled_years_hardly_any_group_is_other_than_steady():
    rng, every_year = np.random.default_rng(0), years(*RECORDS.values())
    verdicts = []
    for _ in range(10):
        cuts = np.sort(rng.choice(np.arange(1, len(every_year)), 150, replace=False))
        verdicts += growth_of(*np.split(rng.permutation(every_year), cuts))["growth"]
    assert verdicts.count("steady") >= 0.98 * len(verdicts)
