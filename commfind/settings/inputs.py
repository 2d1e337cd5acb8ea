"""Settings for reading the user's files."""

from typing import Annotated

from pydantic import AfterValidator, Field

from commfind.settings.section import Section


def _known_encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise ValueError("should name a text encoding, such as utf-8 or windows-1252") from None
    return name


class ColumnSettings(Section):
    """Your own names for the columns of plain tables. The usual names need no setting."""

    citing: str | None = Field(None, description="Citations: the id of the article that cites.")
    cited: str | None = Field(None, description="Citations: the id of the article that is cited.")
    id: str | None = Field(None, description="Articles: the id.")
    year: str | None = Field(None, description="Articles: the year or date of publication.")
    title: str | None = Field(None, description="Articles: the title.")
    abstract: str | None = Field(None, description="Articles: the abstract.")
    subjects: str | None = Field(None, description="Articles: the subject codes or names.")
    type: str | None = Field(None, description="Articles: the document type.")
    language: str | None = Field(None, description="Articles: the language.")
    doi: str | None = Field(None, description="Articles: the DOI.")
    article_id: str | None = Field(None, description="Authorships and imported clusterings: the article's id.")
    author_id: str | None = Field(None, description="Authorships: the author's id.")
    author_name: str | None = Field(None, description="Authorships: the author's name.")
    position: str | None = Field(None, description="Authorships: the author's place in the byline.")
    cluster: str | None = Field(None, description="Imported clusterings: the cluster.")


class InputSettings(Section):
    """How input files are read."""

    keep_unmatched: bool = Field(False, description="Keep references that match no record, as nodes without text.")
    encoding: Annotated[str, AfterValidator(_known_encoding)] | None = Field(
        None, description="The encoding of all text files, such as `windows-1250`. Detected for each file if unset."
    )
    columns: ColumnSettings = Field(default_factory=ColumnSettings)
