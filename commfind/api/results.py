"""A stored run, for Python and notebooks."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

import pandas as pd
import pyarrow as pa

from commfind.api.group import Group
from commfind.api.notebook import notebook_html
from commfind.errors import CommfindError
from commfind.opening import open_run
from commfind.outputs import wording
from commfind.outputs.main_tables import numbered_table
from commfind.results.articles import article_table
from commfind.results.comparison import Comparison, compare
from commfind.results.groups import kinds, require
from commfind.results.reader import Run
from commfind.schema import tables
from commfind.schema.manifest import Manifest
from commfind.schema.table import GroupKind

if TYPE_CHECKING:
    from graphframes import GraphFrame
    from pyspark.sql import DataFrame, SparkSession

    from commfind.results.portfolio import Portfolio
    from commfind.results.reviewers.proposals import Table
    from commfind.results.reviewers.ranking import Reviewers
    from commfind.results.selection import Articles, Names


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
    def areas(self) -> pd.DataFrame:
        """The rows of areas.csv. A run without topics has none."""
        return numbered_table(self.run.of_kind(GroupKind.AREA))

    @cached_property
    def topics(self) -> pd.DataFrame:
        """The rows of topics.csv. A run without topics has none."""
        return numbered_table(self.run.of_kind(GroupKind.TOPIC))

    @cached_property
    def communities(self) -> pd.DataFrame:
        """The rows of communities.csv: the clusters in the size range, best first, then those that are too large."""
        return numbered_table(self.run)

    @cached_property
    def articles(self) -> pd.DataFrame:
        """Every record with its area, topic and community, as in articles.csv but without its limit."""
        return article_table(self.run)

    def area(self, number: int) -> Group:
        return Group(self.run.of_kind(GroupKind.AREA), number)

    def topic(self, number: int) -> Group:
        return Group(self.run.of_kind(GroupKind.TOPIC), number)

    def community(self, number: int) -> Group:
        """Any primary cluster, whatever its size."""
        return Group(self.run, number)

    @property
    def funnel(self) -> pd.DataFrame:
        """The clusters and articles left after each step of the selection."""
        columns = ["step", "clusters", "articles", "share", "rule"]
        return pd.DataFrame(wording.funnel(self.run), columns=columns).astype({"clusters": "Int64"})

    def reviewers(
        self,
        proposals: Table,
        panel: Table | None = None,
        top: int = 10,
        conflict_months: int = 48,
        active_years: int = 5,
    ) -> Reviewers:
        """The `suggestions`, `conflicts` and `notes` of `commfind reviewers`. A table is a path or a pandas table."""
        from commfind.results.reviewers.ranking import suggest_reviewers

        return suggest_reviewers(self.run, proposals, panel, top, conflict_months, active_years)

    def portfolio(
        self, articles: Articles | None = None, *, funder: Names = (), institution: Names = (), country: Names = ()
    ) -> Portfolio:
        """The tables of `commfind portfolio`, for one of these arguments. `articles` is a file, or DOIs and ids."""
        from commfind.results.portfolio import portfolio

        return portfolio(self.run, articles=articles, funder=funder, institution=institution, country=country)

    def compare(self, older: Results | str | os.PathLike[str]) -> Comparison:
        """The `changes`, `leaders` and `notes` of `commfind compare`, from the `older` run to this one."""
        return compare(older.run if isinstance(older, Results) else open_run(older, self._session), self.run)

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
        order = table.key or [column for column in wanted if not pa.types.is_nested(table.arrow.field(column).type)]
        return found.sort_values(list(order), ignore_index=True)[wanted]

    def spark(self, name: str, spark: SparkSession | None = None) -> DataFrame:
        """A table as a Spark DataFrame."""
        table = self.run.table(name)
        return self.run.frame(table, self._spark(spark))

    def citation_graph(self, spark: SparkSession | None = None) -> GraphFrame:
        """Articles and their citations, with clusters and tiers on the vertices."""
        from commfind.graph.frames import citation_graph

        require(self.run)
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
        from commfind.people.coauthors import coauthors
        from commfind.spark.pandas_warning import arrow_only

        require(self.run)
        read = partial(self.run.frame, spark=self._spark(spark, graphs=True))
        nodes = read(tables.ARTICLES).where(tables.IS_NODE)
        with arrow_only():
            pairs = coauthors(read(tables.AUTHORSHIPS), nodes, self.run.settings.authors.max_team)
        return coauthorship_graph(read(tables.AUTHOR_TIERS), pairs)

    def _spark(self, given: SparkSession | None, graphs: bool = False) -> SparkSession:
        from commfind.spark.jars import GRAPHFRAMES
        from commfind.spark.session import get_session

        return given or self._session or get_session(packages=[GRAPHFRAMES] if graphs else [])

    def __repr__(self) -> str:
        broad = {"area": self.areas, "topic": self.topics} if GroupKind.TOPIC in kinds(self.run) else {}
        counts = [wording.counted(len(table), noun) for noun, table in broad.items()]
        counts += (f"{step['clusters'] or 0:,} {step['step']}" for step in self.manifest["funnel"][1:])
        return f"<commfind results in {self.folder}: {', '.join(counts)}>"

    def _repr_html_(self) -> str:
        synthetic = wording.SYNTHETIC if self.manifest["synthetic"] else ""
        funnel = self.funnel.assign(share=self.funnel["share"].map(wording.percent))
        return notebook_html(
            f"commfind results in {self.folder}",
            synthetic,
            wording.placement(self.run),
            self.areas[["area", "label", "size", "topics", "growth", "growth_ratio"]],
            wording.advice(self.run),
            funnel.astype({"clusters": "string"}).fillna(""),
            self.communities.head(10)[["cluster", "label", "stage", "size", "ienr", "jaccard", "coherence"]],
            f"Tables: {', '.join(self.tables)}",
        )


def _values(value: Any, column: pa.Field) -> pa.Array:
    try:
        return pa.array(value if isinstance(value, Iterable) and not isinstance(value, str) else [value], column.type)
    except pa.ArrowException:
        raise CommfindError(f"The column {column.name} holds values of type {column.type}, unlike {value!r}.") from None
