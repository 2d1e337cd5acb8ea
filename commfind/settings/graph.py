"""Settings that choose the seeds of the graph."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from commfind.settings.section import Before, FilePath, Section, Words


def _as_years(value: Any) -> tuple[int, int]:
    text = "-".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    found = re.fullmatch(r"\s*(\d{4})\s*(?:[-–]\s*(\d{4})\s*)?", text)
    if not found:
        raise ValueError("should be a year or a range of years, such as 1985-1995")
    first, last = int(found[1]), int(found[2] or found[1])
    if first > last:
        raise ValueError("should name the earlier year first")
    return first, last


Years = Annotated[tuple[int, int], BeforeValidator(_as_years)]


class GraphSettings(Section):
    """Which articles are seeds. A seed passes every filter that is set; with none, every article is a seed."""

    subjects: Words = Field((), description="Seeds have one of these subject codes.")
    years: Years | None = Field(None, description="Seeds appeared in this year or range, such as `1985-1995`.")
    types: Words = Field((), description="Seeds have one of these document types, in any letter case.")
    languages: Words = Field(
        (), description="Every article, seed or not, is in one of these languages or in an unknown one."
    )
    seeds: Words = Field((), description="Seeds have one of these ids or DOIs.")
    seeds_file: FilePath = Field(None, description="A text file of further seed ids, one a line.")
    keep_unrecorded: Annotated[bool, Before(True)] = Field(
        False,
        description="Keep the works that a citations table names, but that have no record, as nodes.",
    )
    keep_outside_citations: bool = Field(
        False, description="Also keep the citations between two articles of the graph that are not seeds."
    )

    @property
    def picks_seeds(self) -> bool:
        """Whether some articles of the graph may be no seeds."""
        return bool(self.subjects or self.years or self.types or self.seeds or self.seeds_file)
