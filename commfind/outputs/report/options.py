"""What one build of the report is asked for, beyond the run's settings."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from commfind.results.portfolio import Portfolio


@dataclass(frozen=True)
class Options:
    clusters: Sequence[int] = ()
    """Primary clusters that get a full page, whatever their rank and the size of the file."""
    pages: int | None = None
    """In place of `report.pages`."""
    title: str | None = None
    """In place of `report.title`."""
    portfolio: Portfolio | None = None
    """It is laid over the map and the lists."""
