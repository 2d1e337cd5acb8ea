"""Printing text, tables and headings, in which users' text stays text."""

import re
from collections.abc import Iterable, Sequence

import pandas as pd
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text


def plain(value: object, style: str = "") -> Text:
    """Users' text as it is: no markup is read in it, and no control character reaches the terminal."""
    return Text(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", "–" if pd.isna(value) else str(value)), style)


def print_table(console: Console, title: str, headers: Sequence[str], body: Iterable[Sequence[object]]) -> None:
    """A table under a heading, or nothing without rows. A header marks numbers with `>`, and text to wrap with `~`."""
    table = Table(box=None, header_style="dim", pad_edge=False, show_header=any(name.lstrip(">~") for name in headers))
    for header in headers:
        table.add_column(
            header.lstrip(">~"),
            justify="right" if header.startswith(">") else "left",
            no_wrap=not header.startswith("~"),
            overflow="fold",
        )
    for row in body:
        table.add_row(*map(plain, row))
    if table.row_count:
        console.print("", plain(title, "bold"), Padding(table, (0, 0, 0, 2), expand=False), sep="\n")


def pagerank_line(found: pd.DataFrame) -> str:
    return f"PageRank {found['pagerank'].iloc[0]:.2f}, where the mean article has 1" if len(found) else ""


def print_heading(console: Console, title: str, *lines: str | None) -> None:
    console.print("", plain(title, "bold"), *(plain(line) for line in lines if line), sep="\n")
