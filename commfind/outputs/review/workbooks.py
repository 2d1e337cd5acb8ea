"""A reviewer's workbook: titles and abstracts to read, cells to fill in, and nothing that could sway a rating."""

import io
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from math import ceil

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.worksheet import Worksheet

from commfind.errors import CommfindError
from commfind.outputs.review.rounds import KEY_FILE, Design, Item, Round, review_folder, round_folder
from commfind.outputs.review.sampling import Sample, draw_sample
from commfind.outputs.review.scales import RELEVANCE, SCORES
from commfind.results.reader import Run
from commfind.schema import tables

Article = tuple[str, str]
"""Title and abstract."""

_CELL_LENGTH = 32_767
_LINE_HEIGHT, _ROW_HEIGHT = 15, 409
_ARTICLE_WIDTHS = {"Title": 55, "Abstract": 120}
_font = partial(Font, name="Calibri", size=11)
_BOLD, _LINK, _GREY = _font(bold=True), _font(color="0563C1", underline="single"), _font(color="808080")
_RULED = Border(bottom=Side("thin", "D0D0D0"))
_TO_FILL = PatternFill("solid", fgColor="FFF9E5")
_WRAPPED = Alignment(wrap_text=True, vertical="top")
_INSTRUCTIONS = [
    "Each cluster is a group of articles. Click its name to read them, then fill in its yellow cells.",
    "Score: 1 well themed (one discernible theme), 2 moderate, 3 poor, 4 unable to evaluate.",
    "Keywords: a few words for the theme.",
]
_RELEVANCE = (
    "Relevance to the field: relevant, intermediate, or boutique (a niche that has little to do with the field)."
)
_PRACTICE = "Practice clusters come first. All reviewers have the same ones, and they do not count."


def write_round(run: Run, design: Design) -> tuple[Sample, list[str]]:
    """Draw a sample into a folder of its own, so that no earlier workbook is touched. Returns the workbooks too."""
    names = _file_names(design.reviewers)
    taken = (re.search(r".*/review/round-(\d+)/", file.path) for file in run.files.under(review_folder(run)))
    sample = draw_sample(run, design, 1 + max((int(found[1]) for found in taken if found), default=0))
    articles, folder = _articles(run, sample.round), round_folder(run, sample.round.number)
    books = {
        f"{folder}/{name}": _workbook(items, articles, design.relevance)
        for reviewer, name in names.items()
        if (items := [item for item in sample.round.items if item.reviewer == reviewer])
    }
    run.files.write(f"{folder}/{KEY_FILE}", sample.round.model_dump_json(indent=1).encode())
    for path, content in books.items():
        run.files.write(path, content)
    return sample, list(books)


def _file_names(reviewers: list[str]) -> dict[str, str]:
    names = [re.sub(r"\W+", "-", reviewer).strip("-")[:50] or "reviewer" for reviewer in reviewers]
    if len({name.casefold() for name in names}) < len(names):
        raise CommfindError(f"--reviewers {','.join(reviewers)} names someone twice. Give each a name of their own.")
    return {reviewer: f"{name}.xlsx" for reviewer, name in zip(reviewers, names, strict=True)}


def _articles(run: Run, round_: Round) -> dict[int, list[Article]]:
    """Each cluster's articles that have any text, in the order of their titles."""
    wanted = sorted({item.cluster for item in round_.items})
    members = run.scan(tables.MEMBERSHIPS, "article_id cluster", clustering=[round_.clustering], cluster=wanted)
    texts = run.scan(tables.ARTICLES, "article_id title abstract", article_id=members["article_id"].to_pylist())
    found = defaultdict(list)
    for row in texts.join(members, "article_id").to_pylist():
        if row["title"] or row["abstract"]:
            found[row["cluster"]].append((row["title"] or "", row["abstract"] or ""))
    if not found:
        raise CommfindError("These clusters have no titles or abstracts to review. Run again with --articles.")
    return {cluster: sorted(found[cluster], key=lambda text: (text[0].casefold(), text)) for cluster in wanted}


def _workbook(items: list[Item], articles: dict[int, list[Article]], relevance: bool) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Ratings"
    lines = [f"Cluster review: {items[0].reviewer}", *_INSTRUCTIONS, *[_RELEVANCE] * relevance]
    for number, line in enumerate([*lines, *[_PRACTICE] * items[0].practice], 1):
        _put(sheet, number, [line])
    sheet["A1"].font = _font(bold=True, size=14)
    top = sheet.max_row + 2
    widths = {"Cluster": 14, "Score": 22, "Keywords": 60, **({"Relevance": 16} if relevance else {}), "Code": 16}
    _header(sheet, top, widths)
    for row, item in enumerate(items, top + 1):
        _put(sheet, row, [item.name, *[""] * (len(widths) - 2), item.code])
        name, *answers, code = sheet[row]
        name.hyperlink, name.font = Hyperlink(name.coordinate, location=f"'{item.name}'!A1"), _LINK
        code.font = _GREY
        for cell in answers:
            cell.fill, cell.border = _TO_FILL, _RULED
        _cluster_sheet(book.create_sheet(item.name), item, articles[item.cluster], row)
    lists = {
        "B": [f"{score} {name}" for score, name in SCORES.items()],
        **({"D": list(RELEVANCE)} if relevance else {}),
    }
    for column, choices in lists.items():
        # Without an error message the list only suggests, and a typed `1` is taken too.
        menu = DataValidation(type="list", formula1=f'"{",".join(choices)}"', allow_blank=True, showErrorMessage=False)
        menu.add(f"{column}{top + 1}:{column}{top + len(items)}")
        sheet.add_data_validation(menu)
    book.save(content := io.BytesIO())
    return content.getvalue()


def _cluster_sheet(sheet: Worksheet, item: Item, articles: list[Article], rating_row: int) -> None:
    missing = item.size - len(articles)
    _put(sheet, 1, [f"Rate {item.name}", f"Articles without text, not listed: {missing}" if missing else ""])
    sheet["A1"].hyperlink, sheet["A1"].font = Hyperlink("A1", location=f"Ratings!B{rating_row}"), _LINK
    _header(sheet, 2, _ARTICLE_WIDTHS)
    for row, article in enumerate(articles, 3):
        _put(sheet, row, article, _WRAPPED)
        # Not every spreadsheet program fits rows to wrapped text when it opens a file.
        lines = max(ceil(len(text) / width) for text, width in zip(article, _ARTICLE_WIDTHS.values(), strict=True))
        sheet.row_dimensions[row].height = min((lines + 1) * _LINE_HEIGHT, _ROW_HEIGHT)


def _header(sheet: Worksheet, row: int, widths: dict[str, int]) -> None:
    for column, (name, width) in enumerate(widths.items(), 1):
        sheet.cell(row, column, name).font = _BOLD
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes = f"A{row + 1}"


def _put(sheet: Worksheet, row: int, texts: Sequence[str], alignment: Alignment | None = None) -> None:
    """Write text that stays text, though it look like a formula, an error value or a number."""
    for column, text in enumerate(texts, 1):
        cell = sheet.cell(row, column)
        if text:
            printable = re.sub("[\x00-\x08\x0b-\x1f\ufffe\uffff]", " ", text)
            # The file format reads `_x0041_` as an escaped letter.
            cell.value = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", printable)[:_CELL_LENGTH]
            cell.data_type, cell.quotePrefix = "s", True
        else:
            cell.number_format = "@"
        if alignment:
            cell.alignment = alignment
