"""Showing results in a notebook."""

from html import escape

import pandas as pd


def notebook_html(heading: str, *parts: str | pd.DataFrame) -> str:
    """A heading over paragraphs and tables, in which users' text stays text. Empty parts are left out."""
    shown = (
        f"<p>{escape(part)}</p>"
        if isinstance(part, str)
        else part.to_html(index=False, border=0, na_rep="–", float_format="{:.3g}".format)
        for part in parts
        if len(part)
    )
    # The classes keep a notebook from reading a title between dollar signs as mathematics.
    return f'<div class="tex2jax_ignore mathjax_ignore"><p><b>{escape(heading)}</b></p>{"".join(shown)}</div>'
