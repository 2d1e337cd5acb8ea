"""What the steps of the plan hand to each other. Every DataFrame here is a table that a stage is yet to save."""

from dataclasses import dataclass, field
from typing import Any

from pyspark.sql import DataFrame

from commfind.pipeline.flow import Flow
from commfind.pipeline.inputs import RunInputs
from commfind.pipeline.stage import Stage
from commfind.results.reader import Run
from commfind.schema import tables
from commfind.schema.table import GroupKind
from commfind.settings import Settings
from commfind.settings.selection import SizeRange


@dataclass(frozen=True)
class Study:
    """What every step draws on."""

    flow: Flow
    inputs: RunInputs
    settings: Settings
    graph: Stage
    followed: Run | None = None
    """The earlier run whose numbers this one keeps."""
    notes: list[str] = field(default_factory=list)
    """What the user should know about the steps that were left out."""

    @property
    def articles(self) -> DataFrame:
        return self.graph[tables.ARTICLES]

    @property
    def graph_articles(self) -> DataFrame:
        return self.graph[tables.GRAPH_ARTICLES]

    @property
    def citations(self) -> DataFrame:
        return self.graph[tables.CITATIONS]

    @property
    def outside_references(self) -> DataFrame:
        return self.graph[tables.OUTSIDE_REFERENCES]

    def found(self, fact: str) -> Any:
        """A fact about the corpus that decides which stages there are. This waits for the graph to be built."""
        return self.flow.wait(self.graph).facts[fact]


@dataclass(frozen=True)
class Groups:
    """The communities, the topics or the areas."""

    kind: GroupKind
    memberships: DataFrame
    clusters: DataFrame
    """The rows of the table `clusters` for these groups."""
    sizes: SizeRange
    """The groups of these sizes get a label and a profile."""


@dataclass(frozen=True)
class RankedGroups:
    groups: Groups
    article_tiers: DataFrame
    inner_citations: DataFrame
    """The citations inside each group, which its tiers count."""


@dataclass(frozen=True)
class Communities:
    groups: Groups
    """All clusters of the primary clustering."""
    table: DataFrame
    """The table `communities`."""


@dataclass(frozen=True)
class Clustering:
    """One clustering of the whole graph."""

    clustered: Stage
    measured: Stage

    @property
    def memberships(self) -> DataFrame:
        return self.clustered[tables.MEMBERSHIPS]

    @property
    def clusters(self) -> DataFrame:
        return self.measured[tables.CLUSTERS]
