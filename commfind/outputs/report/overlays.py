"""What is laid over the run's own results: a portfolio, and the changes since an earlier run."""

from typing import TYPE_CHECKING, Any

import pandas as pd
import pyarrow as pa

from commfind.outputs.report import limits
from commfind.outputs.report.catalogue import Catalogue
from commfind.outputs.report.grids import grid
from commfind.outputs.report.outline import Listed
from commfind.outputs.report.packing import columns, places
from commfind.outputs.report.provenance import without_folders
from commfind.results.comparison import NOTABLE, Comparison
from commfind.results.reader import Run

if TYPE_CHECKING:
    from commfind.results.portfolio import Portfolio


def portfolio_overlay(run: Run, portfolio: Portfolio, listed: Listed, held: Catalogue) -> dict[str, Any]:
    groups = {kind: table.rename(columns={str(kind): "cluster"}) for kind, table in portfolio.groups.items()}
    supported = portfolio.leaders[portfolio.leaders["supported"]].drop_duplicates("author_id").sort_values("author_id")
    supported = supported.assign(person=_places(supported["author_id"], held.author_ids)).dropna(subset="person")
    return {
        "name": portfolio.selection.name,
        "size": len(portfolio.articles),
        "share": portfolio.share,
        "known": portfolio.known,
        "notes": [without_folders(run, note) for note in portfolio.notes],
        "articles": _places(portfolio.articles["article_id"], held.article_ids).dropna().tolist(),
        "groups": {
            kind: columns(table[table["cluster"].isin(listed[kind])], "cluster articles share lift gap")
            for kind, table in groups.items()
        },
        "supported": columns(supported, "person portfolio_articles"),
        "missing": len(portfolio.not_found),
        "notFound": grid(portfolio.not_found[: limits.OVERLAY_ROWS]),
    }


def _places(ids: pd.Series, among: pa.ChunkedArray) -> pd.Series:
    return pd.Series(places(pa.chunked_array([ids.tolist()], pa.string()), among).to_pylist(), ids.index, "Int64")


def changes_overlay(comparison: Comparison) -> dict[str, Any]:
    """The first rows of each kind. `commfind compare` writes them all."""
    changes, leaders = (
        table.groupby("kind").head(limits.OVERLAY_ROWS) for table in (comparison.changes, comparison.leaders)
    )
    return {
        "notes": comparison.notes,
        "notable": NOTABLE,
        "isWhole": len(changes) == len(comparison.changes) and len(leaders) == len(comparison.leaders),
        "groups": columns(changes, "kind old new change old_label new_label old_size new_size shared"),
        "leaders": columns(leaders, "kind cluster change author_id author_name"),
    }
