"""The mean Jensen-Shannon divergence between articles and their pooled terms."""

from collections.abc import Sequence

import numpy as np

from commfind.algorithms.compiled import kernel


def mean_divergences(
    offsets: np.ndarray, hashes: np.ndarray, articles: np.ndarray, sizes: Sequence[int]
) -> list[float]:
    """For each n of the rising `sizes`, the mean divergence of the first n `articles` from their pooled terms, in nats.

    Article a has the terms `hashes[offsets[a]:offsets[a + 1]]`. Terms that occur once among the n articles are dropped,
    and then the articles that have no term left. With no article left, the result is NaN.
    """
    occurrences = int((offsets[articles + 1] - offsets[articles]).sum())
    slots = np.full(2 << occurrences.bit_length(), -1, np.int32)
    bounds = np.zeros(len(articles) + 1, np.int64)
    terms, counts, latest = np.empty((3, occurrences), np.int32)
    known = np.empty(occurrences, np.uint64)
    pooled = np.zeros(_count_terms(offsets, hashes, articles, bounds, terms, counts, slots, known, latest), np.int64)
    entropies = np.empty(len(pooled))
    return [
        _add_and_score(bounds[: size + 1], terms, counts, pooled, entropies, before)
        for before, size in zip([0, *sizes], sizes, strict=False)
    ]


@kernel
def _count_terms(
    offsets: np.ndarray,
    hashes: np.ndarray,
    articles: np.ndarray,
    bounds: np.ndarray,
    terms: np.ndarray,
    counts: np.ndarray,
    slots: np.ndarray,
    known: np.ndarray,
    latest: np.ndarray,
) -> int:
    """Fill the sparse rows (bounds, terms, counts), numbering the terms from 0, and return how many there are.

    `slots` is a hash table of term numbers, `known` each term's hash, and `latest` its last entry in the rows.
    """
    distinct = entries = 0
    mask = len(slots) - 1
    for row in range(len(articles)):
        for place in range(offsets[articles[row]], offsets[articles[row] + 1]):
            slot = np.int64(hashes[place]) & mask
            while slots[slot] >= 0 and known[slots[slot]] != hashes[place]:
                slot = (slot + 1) & mask
            if slots[slot] < 0:
                slots[slot], known[distinct], latest[distinct] = distinct, hashes[place], -1
                distinct += 1
            term = slots[slot]
            if latest[term] < bounds[row]:
                latest[term], terms[entries], counts[entries] = entries, term, 0
                entries += 1
            counts[latest[term]] += 1
        bounds[row + 1] = entries
    return distinct


@kernel
def _add_and_score(
    bounds: np.ndarray, terms: np.ndarray, counts: np.ndarray, pooled: np.ndarray, entropies: np.ndarray, first: int
) -> float:
    """Add the rows from `first` on to the `pooled` counts, and score all rows against them."""
    for entry in range(bounds[first], bounds[-1]):
        pooled[terms[entry]] += counts[entry]
    pooled_total = 0
    for count in pooled:
        pooled_total += count if count > 1 else 0
    for term, count in enumerate(pooled):
        if count > 1:
            entropies[term] = _entropy(count / pooled_total)
    total, scored = 0.0, 0
    for row in range(len(bounds) - 1):
        own_total = 0
        for entry in range(bounds[row], bounds[row + 1]):
            own_total += counts[entry] if pooled[terms[entry]] > 1 else 0
        if own_total == 0:
            continue
        # With no term in common the divergence is log 2, so only the article's own terms need visiting.
        shared, of_one = 0.0, _entropy(1 / own_total)
        for entry in range(bounds[row], bounds[row + 1]):
            if pooled[terms[entry]] > 1:
                p, q = counts[entry] / own_total, pooled[terms[entry]] / pooled_total
                shared += _entropy(p + q) - (of_one if counts[entry] == 1 else _entropy(p)) - entropies[terms[entry]]
        total += np.log(2.0) + shared / 2
        scored += 1
    return total / scored if scored else np.nan


@kernel
def _entropy(share: float) -> float:
    return -share * np.log(share)
