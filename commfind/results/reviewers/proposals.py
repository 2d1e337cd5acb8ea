"""The proposals and the panel, from a file or a pandas table."""

import os
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from commfind.errors import CommfindError
from commfind.ingest.columns import Kind
from commfind.ingest.linking.identifiers import canonical_id
from commfind.ingest.paths import find_files
from commfind.ingest.records import listed
from commfind.ingest.side_files import read_kind

type Table = str | os.PathLike[str] | pd.DataFrame

PROPOSALS = Kind(
    "proposals",
    required=("id",),
    optional=("title", "abstract", "references", "applicants", "institutions"),
    needs_one_of=("title", "abstract", "references"),
)
PANEL = Kind("panel", required=(), optional=("author_name", "author_id"), needs_one_of=("author_name", "author_id"))


@dataclass(frozen=True)
class Proposal:
    id: str
    title: str
    abstract: str
    references: list[str]
    applicants: list[str]
    institutions: list[str]


def read_proposals(table: Table, note: Callable[[str], None]) -> list[Proposal]:
    proposals = [
        Proposal(
            id=row["id"],
            title=row["title"],
            abstract=row["abstract"],
            references=[canonical_id(entry) for entry in _entries(row["references"])],
            applicants=_entries(row["applicants"]),
            institutions=_entries(row["institutions"]),
        )
        for row in _rows(table, PROPOSALS, note)
    ]
    ids = Counter(proposal.id for proposal in proposals)
    if "" in ids:
        raise CommfindError(f"{ids['']:,} of the proposals have no id. Give each one an id of its own.")
    if repeated := [id_ for id_, count in ids.items() if count > 1]:
        raise CommfindError(f"Several proposals have the id {repeated[0]!r}. Give each one an id of its own.")
    return proposals


def read_panel(table: Table, note: Callable[[str], None]) -> list[str]:
    """Each member's id, or their name where they have none."""
    members = (row["author_id"] or row["author_name"] for row in _rows(table, PANEL, note))
    return list(dict.fromkeys(filter(None, members)))


def _entries(cell: str) -> list[str]:
    """A semicolon or a line break ends an entry. The semicolon inside an old DOI such as `...3.0.CO;2-P` does not."""
    guarded = cell.replace(".CO;2-", ".CO\0").replace(".co;2-", ".co\0").replace("\n", ";")
    return [entry.replace("\0", ";2-") for entry in listed(guarded)]


def _rows(table: Table, kind: Kind, note: Callable[[str], None]) -> list[dict[str, str]]:
    if isinstance(table, pd.DataFrame):
        unused, rows = [str(name) for name in table if name not in kind.columns], table.to_dict("records")
        if not (set(kind.required) <= set(table) and set(kind.needs_one_of) & set(table)):
            needed = " and ".join([*kind.required, " or ".join(kind.needs_one_of)])
            raise CommfindError(f"The {kind.name} table needs the columns {needed}.")
    else:
        read = [read_kind(Path(file.path), kind) for file in find_files(table, note=note)]
        unused = list(dict.fromkeys(name for _, reading in read for name in reading.unused_columns))
        rows = [row for part, _ in read for row in part.to_pylist()]
    if unused:
        note(f"These columns of the {kind.name} table are not used: {', '.join(unused)}.")
    if not rows:
        raise CommfindError(f"The {kind.name} table has no rows.")
    return [{name: _text(row.get(name)) for name in kind.columns} for row in rows]


def _text(cell: object) -> str:
    if isinstance(cell, list | tuple):
        return "; ".join(map(str, cell))
    return "" if pd.isna(cell) else str(cell).strip()
