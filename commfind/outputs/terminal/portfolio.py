"""A portfolio in the terminal."""

import pandas as pd
from rich.console import Console

from commfind.outputs.portfolio_sheets import KIND_TITLES
from commfind.outputs.terminal.printing import plain, print_heading, print_table
from commfind.outputs.wording import counted, number, percent
from commfind.results.portfolio import Portfolio
from commfind.schema.table import GroupKind

_LED_GROUPS = 3
_NAMES = 3


def print_portfolio(portfolio: Portfolio, limit: int, console: Console, all_missing: bool) -> None:
    """The first `limit` rows of each table, and with `all_missing` every entry that was not found."""
    selection = portfolio.selection
    size = f"{len(portfolio.articles):,} of {counted(portfolio.records, 'record')} ({percent(portfolio.share)})"
    print_heading(console, f"Portfolio: {selection.name}", size, _basis(portfolio), *portfolio.notes)
    if len(portfolio.articles):
        for kind, table in portfolio.groups.items():
            _print_groups(kind, table[table["articles"] > 0], limit, console)
        _print_gaps(portfolio, limit, console)
        _print_leaders(portfolio, console)
    missing = portfolio.not_found if all_missing else portfolio.not_found.head(limit)
    title = _first_of("Not found", missing, portfolio.not_found)
    print_table(console, title, [">line", "~entry", "~why"], missing.to_numpy())


def _basis(portfolio: Portfolio) -> str:
    selection = portfolio.selection
    if portfolio.known is None:
        found = selection.entries - len(selection.not_found)
        return f"{found:,} of {counted(selection.entries, 'entry', 'entries')} found."
    return (
        f"{portfolio.known:,} records ({percent(portfolio.known / portfolio.records)}) name any {selection.role}, "
        "and only those can be in the portfolio."
    )


def _print_groups(kind: GroupKind, table: pd.DataFrame, limit: int, console: Console) -> None:
    rows = [
        (row[kind], row["articles"], percent(row["share"]), f"×{row['lift']:.1f}", row["growth"], row["label"])
        for _, row in table.head(limit).iterrows()
    ]
    headers = [f">{kind}", ">articles", ">share", ">lift", "growth", "~label"]
    print_table(console, _first_of(f"{KIND_TITLES[kind]} with most of it", table.head(limit), table), headers, rows)


def _print_gaps(portfolio: Portfolio, limit: int, console: Console) -> None:
    gaps = portfolio.gaps.head(limit)
    rows = [(row.topic, number(row.records), number(row.expected, 1), row.label) for row in gaps.itertuples()]
    title = _first_of("Emerging topics without it", gaps, portfolio.gaps)
    print_table(console, title, [">topic", ">records", ">expected", "~label"], rows)
    if len(portfolio.topics) and not rows:
        emerging = portfolio.topics["growth"].eq("emerging").any()
        console.print("", plain("It is in every emerging topic." if emerging else "No topic is emerging."), sep="\n")


def _print_leaders(portfolio: Portfolio, console: Console) -> None:
    kind = portfolio.main_kind
    table, leaders = portfolio.groups[kind], portfolio.leaders[portfolio.leaders["kind"] == kind]
    rows = []
    for group in table[kind][table["articles"] > 0].head(_LED_GROUPS):
        if len(its := leaders[leaders["number"] == group]):
            rows.append((group, _names(its[its["supported"]]), _names(its[~its["supported"]])))
    print_table(console, "Tier 1 authors", [f">{kind}", "~on an article of the portfolio", "~on none"], rows)


def _names(leaders: pd.DataFrame) -> str | None:
    more = f" and {len(leaders) - _NAMES:,} more" if len(leaders) > _NAMES else ""
    return "; ".join(leaders["author_name"].head(_NAMES)) + more or None


def _first_of(title: str, shown: pd.DataFrame, whole: pd.DataFrame) -> str:
    return f"{title} ({len(shown):,} of {len(whole):,})" if len(shown) < len(whole) else title
