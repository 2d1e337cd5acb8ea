import csv
import io

import openpyxl
import pandas as pd
import pytest

from commfind.outputs import main_tables
from commfind.outputs.main_tables import TABLE_FILES
from commfind.outputs.render import render
from commfind.outputs.spreadsheet import workbook_bytes
from tests.field_run import field_run
from tests.tiny_run import CHINESE, FORMULA, SCRIPT, commfind, tiny_run


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return field_run(tmp_path_factory.mktemp("run"))


def table_files(run):
    return {name: content for name, content in render(run).items() if name != "report.html" and "/" not in name}


def csv_rows(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def opened(content):
    return openpyxl.load_workbook(io.BytesIO(content))


def test_text_stays_text_in_a_workbook():
    texts = [FORMULA, "{=1+1}", "007", "1e5", "2001-01", "https://example.org", "<r>a & b</r>", SCRIPT, CHINESE]
    table = pd.DataFrame({"=text": texts, "count": pd.array([1, None, *[2] * 7], "Int64"), "flag": True, "x": 0.5})
    sheet = opened(workbook_bytes({"Sheet": table.set_axis([5] * 9)}))["Sheet"]
    assert [(cell.value.strip(), cell.data_type, cell.hyperlink) for cell in sheet["A"]] == [
        (text, "s", None) for text in ["=text", *texts]
    ]
    assert [[cell.value for cell in sheet[row][1:]] for row in (2, 3)] == [[1, True, 0.5], [None, True, 0.5]]


def test_a_text_too_long_for_a_cell_shows_that_it_is_cut():
    value = opened(workbook_bytes({"Sheet": pd.DataFrame({"text": ["x" * 40_000]})}))["Sheet"]["A2"].value
    assert (len(value), value[-1]) == (32_767, "…")


def test_a_run_ends_in_every_table(run):
    files = table_files(run)
    assert set(files) == set(TABLE_FILES)
    first = csv_rows(files["topics.csv"])[0]
    assert [first[name] for name in ("topic", "area", "label", "size", "growth")] == [
        "1",
        "1",
        "holography",
        "7",
        "emerging",
    ]
    assert (first["funders"], first["with_funder"]) == ("Tide Trust (3; ×2.0)", "3")
    b1 = csv_rows(files["articles.csv"])[5]
    assert [b1[name] for name in ("article_id", "title", "year", "topic", "community")] == [
        "b1",
        f"'{FORMULA}",
        "2001",
        "2",
        "2",
    ]
    book = opened(files["results.xlsx"])
    assert book.sheetnames[:4] == ["Areas", "Topics", "Communities", "Articles"]
    assert next(book["Outside works"].iter_rows(2, values_only=True)) == (
        "topic",
        1,
        "holography",
        1,
        4,
        "Roe J, 1901, TIDES",
    )


def test_a_run_without_topics_has_no_files_for_them(tmp_path):
    assert set(table_files(tiny_run(tmp_path))) == set(TABLE_FILES) - {"topics.csv", "areas.csv"}


def test_what_is_too_long_is_cut_aloud_and_exported_whole(run, monkeypatch, tmp_path):
    monkeypatch.setattr(main_tables, "EXCEL_ROWS", 12)
    monkeypatch.setattr(main_tables, "SHEET_ROWS", 10)
    files = table_files(run)
    book = opened(files["results.xlsx"])
    assert len(csv_rows(files["articles.csv"])) == 12
    assert "Articles" not in book
    assert "See articles.csv" in dict(book["About"].values)["Articles"]
    assert "articles.csv holds 12 of the 15 records" in commfind("show", run.folder)
    commfind("export", run.folder, "--table", "articles", "--out", tmp_path / "all.csv")
    assert len(csv_rows((tmp_path / "all.csv").read_bytes())) == 15
