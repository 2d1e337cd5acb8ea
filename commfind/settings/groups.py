"""Settings for describing groups of articles."""

from typing import Annotated

from pydantic import Field

from commfind.settings.section import Before, Section


class GrowthSettings(Section):
    """Whether a group's share of each year's records rises or falls."""

    enabled: Annotated[bool, Before(False)] = Field(True, description="Measure the growth of every group.")
