"""Settings of the report."""

from pydantic import Field

from commfind.settings.section import Section


class ReportSettings(Section):
    """What report.html holds."""

    pages: int = Field(300, ge=0, description="The most communities, best first, that get a page with their networks.")
    megabytes: float = Field(24, gt=0, description="The lowest-ranked pages are left out to keep the file under this.")
