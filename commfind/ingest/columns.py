"""The kinds of plain table, and the names that people give their columns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from commfind.errors import CommfindError
from commfind.schema.record import BYLINE_FIELDS, RECORD_FIELDS
from commfind.settings.inputs import ColumnSettings

# Best name first: a table with `id` and `doi` is keyed by `id`.
_USUAL_NAMES = {
    "citing": "citing citingid citingpaper citingpaperid citingarticle citingarticleid citingwork citingdoi citingpmid "
    "citer source sourceid src from fromid fromnode fromnodeid paperid workid",
    "cited": "cited citedid citedpaper citedpaperid citedarticle citedarticleid citedwork citeddoi citedpmid "
    "referenced referencedid referencedworkid paperreferenceid referenceid target targetid dst to toid tonode tonodeid",
    "article_id": "articleid paperid workid documentid docid publicationid pubid "
    "pmid eid ut nodeid node article paper id doi",
    **{field.name: field.about.headers for field in (*RECORD_FIELDS, *BYLINE_FIELDS)},
    "affiliation": "affiliation affiliations address addresses rawaffiliationstring",
    "institution": "institution institutions institutionname organisation organization",
    "country": "country countries countrycode",
    "cluster": "cluster clusterid community communityid label membership modularityclass group",
}


@dataclass(frozen=True)
class Kind:
    name: str
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()
    needs_one_of: tuple[str, ...] = ()
    header_optional: bool = False

    @property
    def columns(self) -> tuple[str, ...]:
        return self.required + self.optional


CITATIONS = Kind("citations", ("citing", "cited"), header_optional=True)
AFFILIATION_COLUMNS = {"affiliation": "text", "institution": "institution", "country": "country"}
"""The columns of an authorships table that make up a byline's affiliations, each with the part that it fills."""
ARTICLES = Kind(
    "articles",
    required=tuple(field.name for field in RECORD_FIELDS if field.required),
    optional=tuple(field.name for field in RECORD_FIELDS if field.about.headers and not field.required),
)
AUTHORSHIPS = Kind(
    "authorships",
    required=("article_id",),
    optional=(*(field.name for field in BYLINE_FIELDS if field.about.headers), *AFFILIATION_COLUMNS),
    needs_one_of=("author_name", "author_id"),
)
CLUSTERING = Kind("clustering", ("article_id", "cluster"), header_optional=True)
ID_COLUMNS = ("citing", "cited", "id", "article_id", "doi")


def simplified(name: str) -> str:
    """A column name without case, spaces or punctuation."""
    return re.sub(r"[\W_]+", "", name.casefold())


def find_columns(header: Sequence[str], kind: Kind, own: ColumnSettings) -> dict[str, int]:
    """The position of each column of `kind` that the header has. The user's own name goes before the usual ones."""
    names = [simplified(cell) for cell in header]
    chosen = {column: simplified(name) for column, name in own if name and column in kind.columns}
    found = {column: names.index(name) for column, name in chosen.items() if name in names}
    taken = set(found.values())
    for column in kind.columns:
        usual = (name for name in _USUAL_NAMES.get(column, simplified(column)).split() if name in names)
        places = [place for name in usual if (place := names.index(name)) not in taken]
        if places and column not in found:
            found[column] = places[0]
    return found


def fits(header: Sequence[str], kind: Kind, own: ColumnSettings) -> bool:
    return not _missing(find_columns(header, kind, own), kind)


def kind_of(header: Sequence[str], own: ColumnSettings) -> Kind | None:
    """What a table is, where the user did not say."""
    if fits(header, CITATIONS, own):
        return CITATIONS
    about_articles = set(find_columns(header, ARTICLES, own))
    if fits(header, AUTHORSHIPS, own) and not about_articles & {"title", "abstract"}:
        return AUTHORSHIPS
    return ARTICLES if "id" in about_articles and about_articles - {"id", "doi"} else None


def require_columns(header: Sequence[str], kind: Kind, own: ColumnSettings, where: str) -> dict[str, int]:
    """As `find_columns`, but a column that is missing, mistyped in the settings or there twice is an error."""
    found = find_columns(header, kind, own)
    names = [simplified(cell) for cell in header]
    shown = ", ".join(cell.strip()[:40] for cell in header[:30])
    for column, name in own:
        if name and column in kind.columns and column not in found:
            raise CommfindError(
                f"input.columns.{column} is {name!r}, but {where} has no such column. Its columns are: {shown}."
            )
    if missing := _missing(found, kind):
        setting = f", or name yours with --set input.columns.{missing[0]}=NAME" if missing[0] in dict(own) else ""
        raise CommfindError(
            f"{where} has no column named {' or '.join(missing)}, which the {kind.name} table needs. "
            f"Its columns are: {shown}. Add or rename it{setting}."
        )
    for place in found.values():
        if names.count(names[place]) > 1:
            raise CommfindError(f"{where} has two columns named {header[place].strip()}. Remove or rename one.")
    return found


def _missing(found: dict[str, int], kind: Kind) -> tuple[str, ...]:
    if absent := tuple(column for column in kind.required if column not in found):
        return absent
    return () if found.keys() & set(kind.needs_one_of) else kind.needs_one_of
