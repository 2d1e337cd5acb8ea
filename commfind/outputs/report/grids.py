"""A plain table for the report to show, sort and download."""

from typing import Any

import pandas as pd

from commfind.outputs import wording


def grid(table: pd.DataFrame) -> list[dict[str, Any]]:
    """Each column's exact `values`, for sorting and for CSV, and the `texts` to show."""
    return [
        {
            "name": name[0].upper() + name[1:],
            "numeric": pd.api.types.is_numeric_dtype(table[name]),
            "values": table[name].astype(object).where(table[name].notna(), None).tolist(),
            "texts": [_text(value, name) for value in table[name]],
        }
        for name in table.columns
    ]


def _text(value: Any, column: str) -> str:
    if pd.isna(value):
        return "–"
    if column == "chosen":
        return "yes" if value else "no"
    if isinstance(value, str) or column == "year":
        return str(value)
    if column.startswith("share"):
        return wording.percent(value)
    if column in ("inflation", "resolution"):
        return f"{value:.3g}"
    if column.endswith(("coherence", "distance")):
        return f"{value:.3f}"
    if column.endswith(("conductance", "mean", "IENR")):
        return f"{value:,.2f}"
    return f"{value:,.1f}".removesuffix(".0")
