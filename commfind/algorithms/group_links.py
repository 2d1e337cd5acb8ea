"""Which groups are each other's closest neighbours."""

import pandas as pd


def strongest(links: pd.DataFrame, count: int) -> pd.DataFrame:
    """Each group's `count` best-connected others, by the links in both directions and then by lowest number.

    `links` has the columns `cluster`, `other`, and a third with the strength of the link.
    """
    strength = links.columns[2]
    both_ways = pd.concat([links, links.rename(columns={"cluster": "other", "other": "cluster"})])
    summed = both_ways.groupby(["cluster", "other"], as_index=False)[strength].sum()
    ordered = summed.sort_values(["cluster", strength, "other"], ascending=[True, False, True])
    return ordered.groupby("cluster").head(count)
