"""Which groups of a newer run carry on those of an older one.

Both functions take rows of (old, new, shared): how many articles each pair of groups has in common. Only the articles
that both runs place count, so a group stays itself however many new articles join it.
"""

import pandas as pd

LEAST_JACCARD = 0.3
"""Two groups with less in common than this are different groups."""
LEAST_PART = 0.25
"""A group is split or merged only into parts that are each this share of it."""
MOSTLY = 0.5


def continuations(overlaps: pd.DataFrame) -> pd.DataFrame:
    """The pairs that are each other's best match by Jaccard index. Ties go to the lower number."""
    scored = _with_shares(overlaps).sort_values(["jaccard", "old", "new"], ascending=[False, True, True])
    mutual = ~scored["old"].duplicated() & ~scored["new"].duplicated()
    return scored[mutual & (scored["jaccard"] >= LEAST_JACCARD)]


def relations(overlaps: pd.DataFrame) -> pd.DataFrame:
    """The related pairs, each with its `change`: `split`, `merged` or `continued`."""
    scored = _with_shares(overlaps)
    offshoots = scored[(scored["of_old"] >= LEAST_PART) & (scored["of_new"] > MOSTLY)]
    sources = scored[(scored["of_new"] >= LEAST_PART) & (scored["of_old"] > MOSTLY)]
    found = [
        offshoots[offshoots["old"].duplicated(keep=False)].assign(change="split"),
        sources[sources["new"].duplicated(keep=False)].assign(change="merged"),
        continuations(overlaps).assign(change="continued"),
    ]
    return pd.concat(found).drop_duplicates(["old", "new"])[["old", "new", "change", "shared"]]


def _with_shares(overlaps: pd.DataFrame) -> pd.DataFrame:
    shared = overlaps["shared"]
    old, new = (shared.groupby(overlaps[side]).transform("sum") for side in ("old", "new"))
    return overlaps.assign(of_old=shared / old, of_new=shared / new, jaccard=shared / (old + new - shared))
