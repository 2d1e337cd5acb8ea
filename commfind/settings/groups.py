"""Settings for describing groups of articles."""

from typing import Annotated

from pydantic import Field

from commfind.settings.section import Before, Section


class GrowthSettings(Section):
    """Whether a group's share of each year's records rises or falls."""

    enabled: Annotated[bool, Before(False)] = Field(True, description="Measure the growth of every group.")
    recent_years: int | None = Field(
        None, ge=1, description="How many of the last years are recent. By default, those with a fifth of the records."
    )
