"""A stored run, for Python and notebooks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from html import escape
from typing import TYPE_CHECKING, Any

import pandas as pd
import pyarrow as pa

from commfind.errors import CommfindError
from commfind.outputs import wording
from commfind.results.communities import community_table
from commfind.results.reader import Run
from commfind.schema import tables
from commfind.schema.manifest import Manifest

if TYPE_CHECKING:
    from graphframes import GraphFrame
    from pyspark.sql import DataFrame, SparkSession


class Results:
    """The tables of a finished run. Only `spark` and the two graphs need Java."""

    def __init__(self, run: Run, spark: SparkSession | None = None) -> None:
        self.run = run
        self._session = spark

    @property
    def folder(self) -> str:
        return self.run.folder

    @property
    def manifest(self) -> Manifest:
        """run.json: settings, counts, thresholds, the funnel and timings."""
        return self.run.manifest

    @property
    def tables(self) -> list[str]:
        """The names of the tables that this run holds."""
        return self.run.table_names

    @cached_property
    def communities(self) -> pd.DataFrame:
        """The rows of communities.csv: every cluster in the size range, best first."""
        return community_table(self.run)

    @property
    def funnel(self) -> pd.DataFrame:
        """The clusters and articles left after each step of the selection."""
        return pd.DataFrame(wording.funnel(self.run)).astype({"clusters": "Int64"})

    def pandas(self, name: str, columns: Sequence[str] | None = None, **equal: Any) -> pd.DataFrame:
        """A table in pandas, in the order of its key. Each keyword keeps the rows with that value, or one of a list.

        `results.pandas("author_tiers", cluster=12, tier=[1, 2])`
        """
        table = self.run.table(name)
        wanted = [columns] if isinstance(columns, str) else list(columns or table.names)
        if unknown := [column for column in (*wanted, *equal) if column not in table.names]:
            raise CommfindError(f"The table {name} has no column {unknown[0]!r}. It has {', '.join(table.names)}.")
        among = {column: _values(value, table.arrow.field(column)) for column, value in equal.items()}
        found = self.run.rows(table, " ".join(dict.fromkeys([*wanted, *table.key])), None, **among)
        return found.sort_values(list(table.key or wanted), ignore_index=True)[wanted]

    def spark(self, name: str, spark: SparkSession | None = None) -> DataFrame:
        """A table as a Spark DataFrame."""
        table = self.run.table(name)
        return self.run.frame(table, self._spark(spark))

    def citation_graph(self, spark: SparkSession | None = None) -> GraphFrame:
        """Articles and their citations, with clusters and tiers on the vertices."""
        from commfind.graph.frames import citation_graph

        read = partial(self.run.frame, spark=self._spark(spark, graphs=True))
        memberships = read(tables.MEMBERSHIPS)
        return citation_graph(
            articles=read(tables.ARTICLES),
            citations=read(tables.CITATIONS),
            memberships=memberships.where(memberships["clustering"] == self.run.clustering),
            tiers=read(tables.ARTICLE_TIERS),
        )

    def coauthorship_graph(self, spark: SparkSession | None = None) -> GraphFrame:
        """Authors and who wrote with whom, with clusters and tiers on the vertices."""
        from commfind.graph.frames import coauthorship_graph

        read = partial(self.run.frame, spark=self._spark(spark, graphs=True))
        return coauthorship_graph(
            author_tiers=read(tables.AUTHOR_TIERS),
            authorships=read(tables.AUTHORSHIPS),
            max_team=self.run.settings.authors.max_team,
        )

    def _spark(self, given: SparkSession | None, graphs: bool = False) -> SparkSession:
        from commfind.spark.jars import GRAPHFRAMES
        from commfind.spark.session import get_session

        return given or self._session or get_session(packages=[GRAPHFRAMES] if graphs else [])

    def __repr__(self) -> str:
        steps = (f"{step['clusters'] or 0:,} {step['step']}" for step in self.manifest["funnel"][1:])
        return f"<commfind results in {self.folder}: {', '.join(steps)}>"

    def _repr_html_(self) -> str:
        remarks = [wording.SYNTHETIC if self.manifest["synthetic"] else "", wording.advice(self.run)]
        funnel = self.funnel.assign(share=self.funnel["share"].map(wording.percent))
        top = self.communities.head(10)[["cluster", "label", "stage", "size", "ienr", "jaccard", "coherence"]]
        parts = [
            f"<p><b>commfind results</b> in <code>{escape(self.folder)}</code></p>",
            *(f"<p>{escape(remark)}</p>" for remark in remarks if remark),
            funnel.astype({"clusters": "string"}).fillna("").to_html(index=False, border=0),
            top.to_html(index=False, border=0, na_rep="–", float_format="{:.3g}".format),
            f"<p>Tables: {escape(', '.join(self.tables))}</p>",
        ]
        # The classes keep a notebook from reading a title between dollar signs as mathematics.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _values(value: Any, column: pa.Field) -> pa.Array:
    try:
        return pa.array(value if isinstance(value, Iterable) and not isinstance(value, str) else [value], column.type)
    except pa.ArrowException:
        raise CommfindError(f"The column {column.name} holds values of type {column.type}, unlike {value!r}.") from None
