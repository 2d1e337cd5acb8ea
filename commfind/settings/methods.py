"""Settings of the clustering methods."""

from typing import Annotated, Literal

from pydantic import Field

from commfind.settings.section import Section


class MclSettings(Section):
    """Markov clustering."""

    inflation: Annotated[float, Field(gt=1)] | Literal["auto"] = Field("auto", description="Higher is finer.")


class LeidenSettings(Section):
    """Leiden with the Constant Potts Model."""

    resolution: Annotated[float, Field(gt=0)] | Literal["match"] = Field("match", description="Higher is finer.")
    seed: int = Field(2020, description="Seed of the random choices.")


class GraclusSettings(Section):
    """Multilevel weighted kernel k-means."""

    clusters: Annotated[int, Field(ge=1)] | Literal["match"] = Field("match", description="The number of clusters.")
