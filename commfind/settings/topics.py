"""Settings of the topics."""

from typing import Annotated

from pydantic import Field

from commfind.settings.section import Before, Section


class TopicSettings(Section):
    """A topic and an area for every record."""

    enabled: Annotated[bool, Before(False)] = Field(True, description="Give every record a topic.")
    granularity: float = Field(
        1.0, ge=0.1, le=10, description="2 gives about twice as many topics as the corpus would get, and 0.5 half."
    )
    seed: int = Field(2020, ge=0, description="Seed of the clustering.")
