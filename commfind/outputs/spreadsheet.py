"""CSV files that open properly in Excel."""

import pandas as pd


def csv_bytes(table: pd.DataFrame) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that it would run as a formula gets a leading apostrophe."""
    safe = table.copy()
    for name in table.select_dtypes(include=["object", "string"]):
        safe[name] = table[name].astype("string").str.replace(r"^(?=\s*[=+\-@])", "'", regex=True)
    return safe.to_csv(index=False, lineterminator="\r\n", float_format="%.10g").encode("utf-8-sig")
