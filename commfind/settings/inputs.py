"""Settings for reading the user's files."""

from typing import TYPE_CHECKING, Annotated, Any

from pydantic import AfterValidator, Field, create_model

from commfind.schema.record import BYLINE_FIELDS, RECORD_FIELDS
from commfind.settings.section import Section


def _known_encoding(name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise ValueError("should name a text encoding, such as utf-8 or windows-1252") from None
    return name


class _KeyColumns(Section):
    citing: str | None = Field(None, description="Citations: the id of the article that cites.")
    cited: str | None = Field(None, description="Citations: the id of the article that is cited.")
    article_id: str | None = Field(None, description="Authorships and imported clusterings: the article's id.")
    cluster: str | None = Field(None, description="Imported clusterings: the cluster.")
    affiliation: str | None = Field(None, description="Authorships: the author's addresses.")
    institution: str | None = Field(None, description="Authorships: the author's institutions.")
    country: str | None = Field(None, description="Authorships: their countries.")
    id: str | None = Field(None, description="Articles: the id.")


_FIELD_COLUMNS: dict[str, Any] = {
    field.name: (
        str | None,
        Field(None, description=f"{table}: {field.about.meaning[0].lower()}{field.about.meaning[1:]}"),
    )
    for table, fields in (("Articles", RECORD_FIELDS), ("Authorships", BYLINE_FIELDS))
    for field in fields
    if field.about.headers and not field.required
}
if TYPE_CHECKING:
    _Columns = _KeyColumns
else:
    _Columns = create_model("_Columns", __base__=_KeyColumns, **_FIELD_COLUMNS)


class ColumnSettings(_Columns):
    """Your own names for the columns of plain tables. The usual names need no setting."""


class InputSettings(Section):
    """How input files are read."""

    keep_unmatched: bool = Field(False, description="Keep references that match no record, as nodes without text.")
    encoding: Annotated[str, AfterValidator(_known_encoding)] | None = Field(
        None, description="The encoding of all text files, such as `windows-1250`. Detected for each file if unset."
    )
    columns: ColumnSettings = Field(default_factory=ColumnSettings)
