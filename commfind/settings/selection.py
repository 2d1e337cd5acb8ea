"""Settings that choose the communities among the clusters."""

import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from commfind.settings.section import Section


def _as_threshold(value: Any) -> float | str:
    found = re.fullmatch(r"(p?)(\d+(?:\.\d*)?|\.\d+)", str(value).strip().lower())
    if not found or (found[1] and float(found[2]) > 100):
        raise ValueError("should be a number from 0 up, or a percentile from p0 to p100")
    return found[0] if found[1] else float(found[2])


Threshold = Annotated[float | str, BeforeValidator(_as_threshold)]


class SizeRange(Section):
    """The cluster sizes of interest, both ends included."""

    min_size: int = Field(30, ge=1, description="The smallest community, in articles.")
    max_size: int = Field(350, ge=1, description="The largest community, in articles.")


class Convergence(SizeRange):
    """Which clusters of those sizes are convergent."""

    jaccard: Threshold = Field(
        "p25", description="The Jaccard index that makes a cluster convergent: a number, or a percentile."
    )
    jaccard_floor: float = Field(0.2, ge=0, le=1, description="The least that a `jaccard` percentile can come to.")
    drop_stars: bool = Field(True, description="A star is never convergent.")
    star_share: float = Field(
        0.9, gt=0, le=1, description="A cluster is a star if one article is an end of this share of its internal edges."
    )


class SelectionSettings(Convergence):
    """Which clusters become communities."""

    primary: str = Field("mcl", description="Whose clusters are kept: `mcl`, `leiden`, `graclus` or an imported name.")
    secondary: str = Field("leiden", description="The clustering that must agree with it, or `none` to skip that step.")
    ienr: Threshold = Field(
        "p99", description="The IENR that makes a convergent cluster selected: a number, or a percentile."
    )
    min_conductance: float = Field(0, ge=0, le=1, description="The lowest conductance of a selected cluster.")
    max_conductance: float = Field(1, ge=0, le=1, description="The highest conductance of a selected cluster.")

    @property
    def sizes(self) -> SizeRange:
        return SizeRange(min_size=self.min_size, max_size=self.max_size)

    @property
    def convergence(self) -> Convergence:
        return Convergence(**self.model_dump(include=set(Convergence.model_fields)))

    @model_validator(mode="after")
    def _check(self) -> Self:
        for low, high in (("min_size", "max_size"), ("min_conductance", "max_conductance")):
            if getattr(self, low) > getattr(self, high):
                raise ValueError(f"{low} ({getattr(self, low)}) is above {high} ({getattr(self, high)}); lower it")
        if isinstance(self.jaccard, float) and self.jaccard > 1:
            raise ValueError(f"jaccard ({self.jaccard:g}) is above 1; for a percentile write p{self.jaccard:g}")
        if self.primary == self.secondary:
            raise ValueError(f"primary and secondary are both {self.primary}; change one, or set secondary to none")
        return self
