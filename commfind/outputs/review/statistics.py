"""Scores crossed with the clusters' measures, and agreement between reviewers."""

from itertools import combinations

import pandas as pd

from commfind.outputs.review.scales import RELEVANCE, SCORES


def cross(rated: pd.DataFrame, conductance: float, field: str) -> pd.DataFrame:
    """Ratings by `score` or `relevance`, in all and for each group of clusters that has any."""
    high = rated["conductance"].astype(float) > conductance
    groups = {
        "all": pd.Series(True, rated.index),
        "convergent": rated["convergent"].eq(True),
        "not convergent": rated["convergent"].eq(False),
        "selected": rated["selected"].eq(True),
        f"conductance ≤ {conductance:g}": ~high,
        f"conductance > {conductance:g}": high,
    }
    for quartile, name in enumerate(("lowest", "second", "third", "highest"), 1):
        groups[f"IENR, {name} quarter"] = rated["ienr_quartile"].eq(quartile)
    grades = SCORES if field == "score" else RELEVANCE
    counts = pd.DataFrame(
        [[int(rated[field][member].eq(grade).sum()) for grade in grades] for member in groups.values()],
        index=list(groups),
        columns=list(grades),
    )
    return counts[counts.any(axis="columns")]


def agreement(rated: pd.DataFrame) -> list[tuple[str, str, int, float, float | None]]:
    """For each two reviewers who overlap: their names, shared clusters, share of equal scores and Cohen's kappa."""
    scores = rated.pivot(index="cluster", columns="reviewer", values="score")
    found = []
    for one, other in combinations(scores.columns, 2):
        if len(both := scores[[one, other]].dropna()):
            observed, kappa = cohens_kappa(both[one], both[other])
            found.append((one, other, len(both), observed, kappa))
    return found


def cohens_kappa(first: pd.Series, second: pd.Series) -> tuple[float, float | None]:
    """The observed agreement, and (observed - chance) / (1 - chance); None where both gave one score throughout."""
    observed = float(first.eq(second).mean())
    chance = float((first.value_counts(normalize=True) * second.value_counts(normalize=True)).sum())
    return observed, None if chance == 1 else (observed - chance) / (1 - chance)
