"""Settings of the organisations."""

from typing import Annotated

from pydantic import Field

from commfind.settings.section import Before, Section


class OrganisationSettings(Section):
    """The institutions, countries, funders and journals behind each group."""

    enabled: Annotated[bool, Before(False)] = Field(True, description="Find them, where the input names any.")
