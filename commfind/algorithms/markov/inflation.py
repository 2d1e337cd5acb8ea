"""The inflation that puts most nodes in clusters of a useful size."""

from collections.abc import Callable

import numpy as np

from commfind.settings.methods import MclSettings

PROBE_SKIP = 2e-4
"""Probes only count sizes, so they skip far more products than a result may."""

Run = Callable[[float, float], tuple[np.ndarray, int]]
"""From an inflation and a skipping share to labels and the number of iterations."""


def share_in_range(labels: np.ndarray, size_range: tuple[int, int]) -> float:
    sizes = np.bincount(labels)
    return float(sizes[(sizes >= size_range[0]) & (sizes <= size_range[1])].sum() / len(labels))


def choose_inflation(
    run: Run, settings: MclSettings, size_range: tuple[int, int]
) -> tuple[float, dict[float, float], tuple[np.ndarray, int]]:
    """The best inflation, the share in range at each one tried, and the result at the best.

    The search goes on while the share is under its target and rises, or is still zero. The first inflation often wins,
    so it runs at full accuracy and is not repeated.
    """
    first, *others = dict.fromkeys(settings.auto_inflations)
    result = run(first, settings.skip_at(first))
    best, shares = first, {first: share_in_range(result[0], size_range)}
    for inflation in others:
        if shares[best] >= settings.auto_share:
            break
        shares[inflation] = share_in_range(run(inflation, PROBE_SKIP)[0], size_range)
        if shares[inflation] > shares[best]:
            best = inflation
        elif shares[best] > 0:
            break
    if best != first:
        result = run(best, settings.skip_at(best))
        shares[best] = share_in_range(result[0], size_range)
    return best, shares, result
