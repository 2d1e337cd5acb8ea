"""Settings for reading the user's files."""

from pydantic import Field

from commfind.settings.section import Section


class InputSettings(Section):
    """How input files are read."""

    keep_unmatched: bool = Field(False, description="Keep references that match no record, as nodes without text.")
