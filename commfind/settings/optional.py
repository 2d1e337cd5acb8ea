"""Settings of the stages that run only on request."""

from typing import Literal

from pydantic import Field

from commfind.settings.section import Section


class PageRankSettings(Section):
    """Field-wide influence, computed by GraphFrames."""

    enabled: bool = Field(False, description="Compute the PageRank of articles and authors.")
    damping: float = Field(0.85, gt=0, lt=1, description="The chance that a reader follows a citation.")
    iterations: int = Field(20, ge=1, description="Rounds of PageRank.")


class SliceSettings(Section):
    """Year slices, and the paper's protocol on them."""

    enabled: bool = Field(False, description="Also cluster the graph of each seed year, with MCL and a second method.")
    secondary: Literal["graclus", "leiden"] = Field("graclus", description="That second method.")
    jaccard: float = Field(0.9, ge=0, le=1, description="The Jaccard index that both matches of the protocol need.")


class NullModelSettings(Section):
    """The comparison with shuffled citations."""

    enabled: bool = Field(False, description="Shuffle the citations, cluster again and compare.")
    year: int | None = Field(None, description="Shuffle this year's slice in place of the whole graph.")
    swaps: int = Field(1_000_000, ge=0, description="Swaps to attempt, at least.")
    swaps_per_citation: float = Field(2, ge=0, description="Swaps to attempt for each citation, if that is more.")
    sample: int = Field(1000, ge=1, description="The most clusters to compare on each side.")
    seed: int = Field(2020, ge=0, description="Seed of the swaps and the sample.")


class StabilitySettings(Section):
    """How much the result owes to Leiden's seed."""

    runs: int = Field(0, ge=0, description="Further Leiden runs, each with the next seed.")
