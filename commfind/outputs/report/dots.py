"""The dots of the field's map: one for every placed record, or for a random sample of them."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from commfind.outputs.report import limits
from commfind.outputs.report.packing import columns, ordered, places
from commfind.results.reader import Run
from commfind.schema import tables

if TYPE_CHECKING:
    from commfind.results.portfolio import Portfolio

_STEPS = 10_000
"""Positions are whole numbers of steps from the centre to the edge of the map."""


def dots(run: Run, held: pa.ChunkedArray, portfolio: Portfolio | None) -> dict[str, Any]:
    """Each dot's position, topic, year and country, and its place among the `held` articles if it has one."""
    placed = run.scan(tables.ARTICLE_POSITIONS)
    if len(placed) > limits.DOTS:
        # Sampling by a hash of the id gives the same dots in any row order.
        lots = pd.util.hash_array(placed["article_id"].to_numpy(), categorize=False)
        placed = placed.take(np.argsort(lots)[: limits.DOTS])
    ids = placed["article_id"]
    whole = {name: pc.round(pc.multiply(placed[name], _STEPS)).cast(pa.int32()) for name in ("x", "y")}
    found = pa.table({"article_id": ids, "article": places(ids, held), **whole})
    for facts in (
        run.scan(tables.ARTICLE_TOPICS, "article_id topic area", article_id=ids),
        run.scan(tables.ARTICLES, "article_id year", article_id=ids),
        _first_countries(run, ids),
    ):
        found = found.join(facts, "article_id")
    if portfolio:
        chosen = pa.array(portfolio.articles["article_id"].tolist(), pa.string())
        found = found.append_column("in_portfolio", pc.is_in(found["article_id"], chosen))
    found = ordered(found, "area topic article article_id")
    return {"steps": _STEPS, "rows": columns(found, "x y area topic year country article in_portfolio")}


def _first_countries(run: Run, ids: pa.ChunkedArray) -> pa.Table:
    """The country of each article's first author who has one."""
    found = run.scan(tables.AFFILIATIONS, "article_id position country", pc.field("country").is_valid(), article_id=ids)
    found = ordered(found, "position country")
    return found.take(places(pa.chunked_array([pc.unique(found["article_id"])]), found["article_id"]))
