"""Cells that list several ids, such as `2;3`, `W1|W2` or `['10.5555/a', '10.5555/b']`."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from commfind.errors import CommfindError
from commfind.ingest.linking.identifiers import DOI, SPACES, canonical_id

_MAY_BE_LIST = r"[;,|\s\[]"
_WRITTEN_NUMBER = re.compile(r"\d{1,3}([, ]\d{3})+|\d+,0+")
_BRACKETS = re.compile(r"""\[(['"].*['"]|[\d, ]*)\]""", re.DOTALL)
_GAPS = re.compile(r"[\s,|]+")
_DOI_INSIDE = re.compile(r"\b10\.\d{4,9}/\S+")
_DOI = re.compile(DOI)


def split_ids(cell: str) -> list[str]:
    """The canonical ids that a cell lists.

    A semicolon parts them, unless it lies inside a DOI. Commas, bars and spaces part only ids that look alike, since
    they also occur within names.
    """
    if listed := _BRACKETS.fullmatch(cell.strip()):
        cell = re.sub(r"""^['"]|['"]$""", "", re.sub(r"""['"], ?['"]""", "; ", listed[1]))
    entries: list[str] = []
    for piece in cell.split(";"):
        if entries and _continues_doi(entries[-1], piece):
            entries[-1] += f";{piece}"
        else:
            entries.append(piece)
    return [one for entry in entries for one in _look_alikes(entry) if one]


def split_references(cell: str) -> list[tuple[str, str]]:
    """Each entry of a list of references, as an id and as it is written. Text with a DOI in it stands for that DOI."""
    entries = (entry for line in cell.splitlines() for entry in split_ids(line))
    return [(_doi_in(entry) or entry, entry) for entry in entries]


def one_id_a_row(table: pa.Table, column: str, where: str) -> pa.Table:
    """The table with a row for each id that this column lists."""
    cells = table[column]
    if pc.all(pc.ascii_is_decimal(cells), min_count=0).as_py():
        return table
    cells = pc.utf8_trim(cells, SPACES)
    marked = cells.filter(pc.match_substring_regex(cells, _MAY_BE_LIST))
    # What OpenCitations lists in one cell are the ids of a single work.
    doubtful = pc.unique(marked.filter(pc.invert(pc.starts_with(marked, "omid:")))).to_pylist()
    if number := next(filter(_WRITTEN_NUMBER.fullmatch, doubtful), None):
        raise CommfindError(
            f"{where} has {number!r} as an id, which may be one number or a list. Write ids without thousands "
            "separators or decimals, and part the ids of a list with semicolons."
        )
    if not (lists := {cell: ids or [""] for cell in doubtful if (ids := split_ids(cell)) != [cell]}):
        return table
    listed = pa.array([lists.get(cell, [cell]) for cell in cells.to_pylist()], pa.list_(pa.string()))
    repeated = table.take(pc.list_parent_indices(listed))
    return repeated.set_column(table.column_names.index(column), column, listed.flatten())


def _continues_doi(entry: str, piece: str) -> bool:
    if not piece[:1].strip() or not entry[-1:].strip():
        return False
    return bool(_DOI_INSIDE.search(entry.split()[-1])) and not _DOI_INSIDE.search(piece.split()[0].split(",")[0])


def _look_alikes(entry: str) -> list[str]:
    ids = [canonical_id(part) for part in _GAPS.split(entry) if part]
    shapes = {"0" if _DOI.match(one) else re.sub(r"\d+", "0", one) for one in ids}
    return ids if len(shapes) == 1 and "0" in min(shapes) else [canonical_id(entry)]


def _doi_in(text: str) -> str | None:
    found = _DOI_INSIDE.search(text)
    return found[0].rstrip(".,").lower() if found and found[0] != text else None
