"""Settings of the report."""

from pydantic import Field

from commfind.settings.section import Section


class ReportSettings(Section):
    """What report.html holds."""

    title: str | None = Field(
        None, description="The corpus's name. By default it is made of the largest areas' labels."
    )
    link: str | None = Field(
        None,
        pattern=r"^https?://.*\{id\}",
        description="The web address of an article whose id is a bare number, with `{id}` in place of that number.",
    )
    pages: int = Field(300, ge=0, description="The most communities, best first, that get a page with their networks.")
    megabytes: float = Field(
        24, gt=0, description="The lowest-ranked pages, and then articles, are left out to keep the file under this."
    )
