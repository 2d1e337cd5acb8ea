"""Ratings from returned workbooks. A row is known by its code, wherever it and its file have been moved."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from pathlib import Path

from openpyxl.utils import get_column_letter
from python_calamine import CalamineError, CalamineWorkbook

from commfind.outputs.review.rounds import Item, Rating, Round, review_folder
from commfind.outputs.review.scales import RELEVANCE, parse_relevance, parse_score
from commfind.results.reader import Run

_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_FIELDS = ("score", "keywords", "relevance")
_UNABLE = 4


@dataclass(frozen=True)
class Entry:
    sheet: str
    """The file and the sheet, as a message names them."""
    cell: str
    text: str


Entries = dict[str, dict[str, list[Entry]]]
"""By code and field, with one entry for each copy of the workbook."""


def read_entries(run: Run, codes: Container[str]) -> tuple[Entries, list[str]]:
    """The cells beside these codes in all workbooks below the review folder, and the files that gave none."""
    entries: Entries = defaultdict(lambda: defaultdict(list))
    problems = []
    for file in run.files.under(review_folder(run)):
        # An open workbook has a lock file beside it.
        if not file.name.lower().endswith(_SUFFIXES) or file.name.startswith((".", "~$")):
            continue
        name = file.path.removeprefix(f"{review_folder(run)}/")
        try:
            found = list(_cells(run.files.local(file.path), name, codes))
        except (CalamineError, OSError) as error:
            problems.append(f"{name} cannot be read ({error}). Save it again, without a password.")
            continue
        if not found:
            problems.append(f"{name} has no row from a sample of this run under the headers Score and Code.")
        for code, field, entry in found:
            entries[code][field].append(entry)
    return entries, problems


def _cells(path: Path, name: str, codes: Container[str]) -> Iterator[tuple[str, str, Entry]]:
    with path.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as book:
        for sheet in book.sheet_names:
            columns: dict[str, int] = {}
            grid = book.get_sheet_by_name(sheet, load_merged_cells=False).to_python(skip_empty_area=False)
            for number, row in enumerate(grid, 1):
                texts = [f"{value:g}" if isinstance(value, float) else str(value).strip() for value in row]
                headers = [text.lower() for text in texts]
                if {"score", "code"} <= set(headers):
                    columns = {field: headers.index(field) for field in (*_FIELDS, "code") if field in headers}
                elif columns and (code := texts[columns["code"]].upper()) in codes:
                    for field in columns.keys() & _FIELDS:
                        cell = f"{get_column_letter(columns[field] + 1)}{number}"
                        yield code, field, Entry(f"{name}, sheet {sheet}", cell, texts[columns[field]])


def check_ratings(round_: Round, entries: Entries, earlier: list[Rating]) -> tuple[list[Rating], list[str]]:
    """The valid ratings outside practice, and every entry that is missing, invalid or differs between copies.

    An empty cell erases nothing, since the blank original may be all that is left. So a row that no workbook has or
    has filled in keeps its `earlier` rating.
    """
    ratings, problems, kept = [], [], {rating.code: rating for rating in earlier}
    empty: dict[tuple[str, str], list[str]] = defaultdict(list)
    lost: dict[str, list[Item]] = defaultdict(list)
    blank: Counter[str] = Counter()

    def value[Value](cells: list[Entry], field: str, parse: Callable[[str], Value | None], hint: str) -> Value | None:
        filled = [cell for cell in cells if cell.text]
        values = {parse(cell.text) for cell in filled}
        for cell in cells if not filled else []:
            empty[cell.sheet, field].append(cell.cell)
        for cell in filled:
            if parse(cell.text) is None:
                problems.append(f"{cell.sheet}, cell {cell.cell}: {cell.text!r} is no {field}. Use {hint}.")
        if len(values - {None}) > 1:
            places = " and ".join(f"{cell.sheet}, cell {cell.cell} ({cell.text!r})" for cell in filled)
            problems.append(f"Copies differ in {field}: {places}. Remove the older copy.")
        return values.pop() if len(values) == 1 else None

    for item in (item for item in round_.items if not item.practice):
        last = kept.get(item.code)
        if item.code not in entries:
            lost[item.reviewer].append(item)
            ratings += [last] if last else []
        elif last and not any(cell.text for cell in entries[item.code]["score"]):
            blank[item.reviewer] += 1
            ratings.append(last)
        elif score := value(entries[item.code]["score"], "score", parse_score, "1, 2, 3 or 4"):
            # A cluster that could not be evaluated needs neither of the other entries.
            rest = {
                field: [cell for cell in entries[item.code][field] if cell.text or score != _UNABLE]
                for field in _FIELDS
            }
            keywords = value(rest["keywords"], "keywords", lambda text: re.sub(r"\s+", " ", text), "")
            relevance = value(rest["relevance"], "relevance", parse_relevance, ", ".join(RELEVANCE))
            if last and last.score == score:
                keywords = keywords if any(cell.text for cell in rest["keywords"]) else last.keywords
                relevance = relevance if any(cell.text for cell in rest["relevance"]) else last.relevance
            ratings.append(Rating(code=item.code, score=score, keywords=keywords or "", relevance=relevance))

    problems += [f"{sheet}: no {field} in {', '.join(cells)}." for (sheet, field), cells in empty.items()]
    for reviewer, items in lost.items():
        whole = not any(item.code in entries for item in round_.items if item.reviewer == reviewer)
        what = "any row" if whole else f"the code of {', '.join(item.name for item in items)}"
        count = sum(item.code in kept for item in items)
        standing = f" The ratings last summarised for them ({count}) still count." if count else ""
        problems.append(f"No workbook has {what} for {reviewer}.{standing}")
    for reviewer, count in blank.items():
        problems.append(
            f"No workbook has a score in {count} row(s) that {reviewer} rated earlier. Those ratings still count."
        )
    return ratings, problems
