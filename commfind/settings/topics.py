"""Settings of the topics."""

from typing import Annotated

from pydantic import Field

from commfind.settings.section import Before, Section


class TopicSettings(Section):
    """A topic and an area for every record."""

    enabled: Annotated[bool, Before(False)] = Field(True, description="Give every record a topic.")
