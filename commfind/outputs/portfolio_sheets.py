"""A portfolio as the sheets of a workbook, or as CSV files side by side."""

import pandas as pd

from commfind.results.portfolio import Portfolio
from commfind.schema.table import GroupKind

KIND_TITLES = {GroupKind.TOPIC: "Topics", GroupKind.AREA: "Areas", GroupKind.COMMUNITY: "Communities"}


def portfolio_sheets(portfolio: Portfolio) -> dict[str, pd.DataFrame]:
    """The topics come first, or the communities in a run without topics."""
    return {title: portfolio.groups[kind] for kind, title in KIND_TITLES.items() if kind in portfolio.groups} | {
        "Leaders": portfolio.leaders,
        "Articles": portfolio.articles,
        "Not found": portfolio.not_found,
        "About": _about(portfolio),
    }


def _about(portfolio: Portfolio) -> pd.DataFrame:
    selection = portfolio.selection
    facts: list[tuple[str, object]] = [
        ("portfolio", selection.name),
        ("articles", len(portfolio.articles)),
        ("records in the corpus", portfolio.records),
        ("overall share", round(portfolio.share, 6)),
        (f"records that name any {selection.role}", portfolio.known)
        if selection.role
        else ("entries in the list", selection.entries),
        *(("note", note) for note in portfolio.notes),
    ]
    return pd.DataFrame(facts, columns=["fact", "value"])
