"""Settings of the organisations."""

from typing import Annotated

from pydantic import Field

from commfind.settings.section import Before, FilePath, Section


class OrganisationSettings(Section):
    """The institutions, countries, funders and journals behind each group."""

    enabled: Annotated[bool, Before(False)] = Field(True, description="Find them, where the input names any.")
    aliases: FilePath = Field(
        None,
        description="A table with the columns `alias` and `name`, which has the last word on the names of "
        "institutions, funders and journals.",
    )
    leaders: int = Field(10, ge=1, description="How many of each are stored for a group.")
