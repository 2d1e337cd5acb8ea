import pandas as pd

from commfind.outputs import table_files


def test_a_table_too_long_for_a_sheet_goes_whole_beside_the_workbook(tmp_path, monkeypatch):
    monkeypatch.setattr(table_files, "SHEET_ROWS", 2)
    tables, said = {"Topics": pd.DataFrame({"a": [1]}), "Tier 1": pd.DataFrame({"b": [1, 2, 3]})}, []
    book, beside = table_files.write_tables(f"{tmp_path}/out.xlsx", tables, said.append)
    assert list(pd.read_excel(book, sheet_name=None, engine="calamine")) == ["Topics"]
    assert beside.endswith("out.tier-1.csv")
    assert pd.read_csv(beside).equals(tables["Tier 1"])
    assert "Tier 1" in said[0]
