"""Settings of the report."""

from pydantic import Field

from commfind.settings.section import Section


class ReportSettings(Section):
    """The report."""

    pages: int = Field(300, ge=0, description="The most communities that get a page.")
