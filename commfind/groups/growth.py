"""Growth: whether a group's share of the corpus's recent records differs from its share of the earlier ones.

Shares take out both the corpus's own growth and an unfinished last year.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

RECENT_RECORDS = 0.2
"""By default, the recent years are the fewest last years that hold this share of the records."""
LEAST_CHANGE = 1.5
"""A share must rise or fall by this factor to be more than steady."""
LEVEL = 0.01
"""Chance alone makes at most this share of the groups emerging, and as many fading."""


@dataclass(frozen=True)
class Periods:
    """The recent years, the years just before them that hold as many records, and all the years before them."""

    recent_from: int
    before_from: int
    first_year: int
    recent: int
    """The corpus's records in each of the three periods."""
    before: int
    all_earlier: int


def periods_of(records: Mapping[int, int], recent_years: int | None = None) -> Periods | None:
    """The periods, from the number of records in each year. There are none unless some year precedes the recent."""
    if len(records) < 2:
        return None
    years = sorted(records, reverse=True)

    def reaching(candidates: list[int], wanted: float) -> int:
        """The first of the years at which their records add up to `wanted`, or else the last."""
        sums = np.cumsum([records[year] for year in candidates])
        return candidates[min(int(np.searchsorted(sums, wanted)), len(candidates) - 1)]

    def since(first: int) -> int:
        return sum(records[year] for year in years if year >= first)

    total = since(years[-1])
    recent_from = years[0] - recent_years + 1 if recent_years else reaching(years[:-1], RECENT_RECORDS * total)
    if not (earlier := [year for year in years if year < recent_from]):
        return None
    recent = since(recent_from)
    before_from = reaching(earlier, recent)
    return Periods(recent_from, before_from, years[-1], recent, since(before_from) - recent, total - recent)


def growth(recent: np.ndarray, before: np.ndarray, all_earlier: np.ndarray, periods: Periods) -> dict[str, pa.Array]:
    """The growth columns of `profiles`, from each group's records in the three periods.

    The recent share is compared with the higher of the two earlier shares. So a group past its peak is not emerging,
    and one that died out long ago is fading.
    """
    from scipy.special import bdtr

    def at_most(some: np.ndarray, records: int, others: np.ndarray, other_records: int) -> np.ndarray:
        """The probability of `some` or fewer, if a group's records fell into two periods as the corpus's do."""
        return np.asarray(bdtr(some, some + others, records / (records + other_records)))

    comparisons = ((before, periods.before), (all_earlier, periods.all_earlier))
    rise = np.maximum(*(at_most(earlier, records, recent, periods.recent) for earlier, records in comparisons))
    falls = [at_most(recent, periods.recent, earlier, records) for earlier, records in comparisons]
    just_before = before / periods.before >= all_earlier / periods.all_earlier
    # A fall gets two chances, one for each earlier period, so its probability is doubled.
    fall = np.minimum(2 * np.where(just_before, *falls), 1)

    share, earlier_share = recent / periods.recent, np.maximum(*(own / records for own, records in comparisons))
    emerging = (rise <= LEVEL) & (share >= LEAST_CHANGE * earlier_share)
    fading = (fall <= LEVEL) & (LEAST_CHANGE * share <= earlier_share)
    ratio = np.divide(share, earlier_share, out=np.zeros(len(share)), where=earlier_share > 0)
    columns = {
        "growth": np.select([emerging, fading], ["emerging", "fading"], "steady"),
        "growth_ratio": ratio,
        "recent_share": share,
        "earlier_share": earlier_share,
        "recent_from": np.full(len(share), periods.recent_from, np.int32),
        "earlier_from": np.where(just_before, periods.before_from, periods.first_year).astype(np.int32),
        "growth_p": np.where(share >= earlier_share, rise, fall),
    }
    undated = recent + all_earlier == 0
    found = {name: pa.array(values, mask=undated) for name, values in columns.items()}
    return found | {"growth_ratio": pa.array(ratio, mask=earlier_share == 0)}
