"""What a run takes from the earlier run that it follows."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import pyarrow.compute as pc

from commfind.pipeline.stage import Given
from commfind.results.reader import Run
from commfind.schema import tables
from commfind.schema.table import GroupKind

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession


@dataclass(frozen=True)
class Earlier:
    """The groups of one kind in the earlier run."""

    run: Run

    def memberships(self, spark: SparkSession) -> DataFrame:
        """Rows of `article_id` and `cluster`."""
        rows = self.run.frame(tables.MEMBERSHIPS, spark)
        return rows.where(rows["clustering"] == self.run.clustering).select("article_id", "cluster")

    @property
    def highest(self) -> int:
        return highest_number(self.run)


def earlier_groups(followed: Run | None, kind: GroupKind) -> Earlier | None:
    """An argument for a stage, or None if no run is followed or that run has no groups of this kind."""
    if followed is None or not (highest := highest_number(run := followed.of_kind(kind))):
        return None
    return Given(Earlier(run), fingerprint=[kind, highest, run.clustering, run.digest])  # type: ignore[return-value]


def highest_number(run: Run) -> int:
    """The highest number that a group of the run's kind has had, there or in any run that it follows."""
    numbers = run.scan(tables.CLUSTERS, "cluster", clustering=[run.clustering])["cluster"]
    return max(pc.max(numbers).as_py() or 0, run.manifest.get("earlier_numbers", {}).get(run.kind, 0))
