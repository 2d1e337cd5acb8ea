"""The kinds of plain table, and the names that people give their columns."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from commfind.errors import CommfindError
from commfind.ingest.readings import Reading
from commfind.ingest.remembering import remembered
from commfind.schema.record import BYLINE_FIELDS, RECORD_FIELDS
from commfind.settings.inputs import ColumnSettings

# The likeliest name comes first.
_USUAL_NAMES = {
    "citing": "citing citingid citingpaper citingpaperid citingarticle citingarticleid citingwork citingdoi citingpmid "
    "citer source sourceid src from fromid fromnode fromnodeid paperid workid",
    "cited": "cited citedid citedpaper citedpaperid citedarticle citedarticleid citedwork citeddoi citedpmid "
    "referenced referencedid referencedworkid paperreferenceid referenceid target targetid dst to toid tonode tonodeid",
    "article_id": "articleid paperid workid documentid docid publicationid pubid "
    "pmid eid ut nodeid node article paper id doi paperdoi articledoi",
    **{field.name: field.about.headers for field in (*RECORD_FIELDS, *BYLINE_FIELDS)},
    "affiliation": "affiliation affiliations address addresses rawaffiliationstring",
    "institution": "institution institutions institutionname organisation organization",
    "country": "country countries countrycode",
    "cluster": "cluster clusterid community communityid label membership modularityclass group",
    "weight": "weight weights",
}
_PARTNERS = {"citing": "cited referenced", "citer": "cited", "source": "target", "src": "dst", "from": "to"}
"""The words that tell the two ends of a citation apart, in names that are otherwise the same."""
_MAY_BE_COUNTS = ("cited", "referenced", "references", "citedreferences", "refs", "cites")

FirstData = Callable[[], Sequence[Sequence[str]]]
"""Gives the first rows of a table. It is called only where the header leaves doubt."""


@dataclass(frozen=True)
class Kind:
    """A kind of plain table, with the roles that its columns can play."""

    name: str
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()
    needs_one_of: tuple[str, ...] = ()
    header_optional: bool = False
    third_is_weight: bool = False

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


@dataclass(frozen=True)
class Roles:
    """Which column of one table plays which role."""

    kind: Kind
    header: Sequence[str]
    found: dict[str, int]
    rivals: dict[str, list[int]]
    """The other columns that may hold the ids of a role. The ids themselves decide later."""

    @property
    def places(self) -> dict[str, int]:
        """The place of each column to read, by its role or by the name that `rival_column` gives it."""
        rivals = (place for places in self.rivals.values() for place in places)
        return self.found | {rival_column(number): place for number, place in enumerate(rivals)}

    @property
    def id_columns(self) -> list[str]:
        return [name for name in self.places if name in self.kind.required or name not in self.found]

    def reading(self, format_name: str) -> Reading:
        is_named, used = any(self.header), self.places.values()
        unused = (place for place, cell in enumerate(self.header) if place not in used and (cell or not is_named))
        return Reading(
            kind=self.kind.name,
            format=format_name,
            columns={role: self._name(self.found[role]) for role in self.kind.columns if role in self.found},
            rivals={role: list(map(self._name, places)) for role, places in self.rivals.items()},
            unused_columns=list(map(self._name, unused)),
        )

    def _name(self, place: int) -> str:
        return " ".join(self.header[place].strip("#% ").split())[:60] or f"column {place + 1}"


def rival_column(number: int) -> str:
    """The name under which a table carries the rival column with this place in `Reading.rival_names`."""
    return f"rival_{number}"


@remembered
def simplified(name: str) -> str:
    """A column name without case, spaces or punctuation. Every format asks for that of each cell in the first rows."""
    return re.sub(r"[\W_]+", "", name.casefold())


def are_partners(one: str, other: str) -> bool:
    """Whether two names are the two ends of a citation, as `citing_doi` and `cited_doi` are."""
    names = {simplified(one), simplified(other)}
    return any(
        names == {name, partner + name.removeprefix(word)}
        for name in names
        for word, partners in _PARTNERS.items()
        if name.startswith(word)
        for partner in partners.split()
    )


def find_columns(
    header: Sequence[str], kind: Kind, own: ColumnSettings, first_data: FirstData | None = None
) -> dict[str, list[int]]:
    """The places of the columns that could play each role, likeliest first. A name that the user set has no rival."""
    names = [simplified(cell) for cell in header]
    chosen = {column: simplified(name) for column, name in own if name and column in kind.columns}
    found = {column: [names.index(name)] for column, name in chosen.items() if name in names}
    taken = {places[0] for places in found.values()}
    for column in kind.columns:
        usual = (name for name in _USUAL_NAMES.get(column, simplified(column)).split() if name in names)
        places = [place for name in usual if (place := names.index(name)) not in taken]
        places = [place for place in places if not (first_data and _holds_counts(place, names, first_data))]
        if places and column not in found:
            found[column] = places
    ends = [(citing, cited) for citing in found.get("citing", ()) for cited in found.get("cited", ())]
    if pairs := [(citing, cited) for citing, cited in ends if are_partners(names[citing], names[cited])]:
        found["citing"], found["cited"] = (list(dict.fromkeys(side)) for side in zip(*pairs, strict=True))
    return found


def fits(header: Sequence[str], kind: Kind, own: ColumnSettings, first_data: FirstData | None = None) -> bool:
    return not _missing(find_columns(header, kind, own, first_data), kind)


def kind_of(header: Sequence[str], own: ColumnSettings, first_data: FirstData | None = None) -> Kind | None:
    """What a table is, where the user did not say."""
    if fits(header, CITATIONS, own) and fits(header, CITATIONS, own, first_data):
        return CITATIONS
    about_articles = set(find_columns(header, ARTICLES, own))
    if fits(header, AUTHORSHIPS, own) and not about_articles & {"title", "abstract", "references"}:
        return AUTHORSHIPS
    return ARTICLES if "id" in about_articles and about_articles - {"id", "doi"} else None


def roles_of(
    header: Sequence[str], kind: Kind, own: ColumnSettings, where: str, first_data: FirstData, by_position: bool = False
) -> Roles:
    """The roles of a table's columns. One that is missing, mistyped in the settings or there twice is an error."""
    candidates = find_columns(header, kind, own, first_data)
    if by_position:
        candidates |= {column: [place] for place, column in enumerate(kind.required)}
    else:
        _require_columns(header, candidates, kind, own, where)
    found = {role: places[0] for role, places in candidates.items()}
    if kind.third_is_weight and "weight" not in found:
        if len(header) < 3 or 2 in found.values():
            raise CommfindError(f"--weights is given, but {where} has no third column of weights, and none so named.")
        found["weight"] = 2
    # An article is always found by its DOI as well, so that column need not compete with its id.
    rivals = {role: [place for place in candidates[role][1:] if place != found.get("doi")] for role in kind.required}
    can_be_joined = kind.name in (CITATIONS.name, ARTICLES.name, AUTHORSHIPS.name)
    return Roles(kind, header, found, {role: places for role, places in rivals.items() if places and can_be_joined})


def _require_columns(
    header: Sequence[str], found: dict[str, list[int]], kind: Kind, own: ColumnSettings, where: str
) -> None:
    names = [simplified(cell) for cell in header]
    shown = ", ".join(cell.strip()[:40] for cell in header[:30])
    for column, name in own:
        if name and column in kind.columns and column not in found:
            raise CommfindError(
                f"input.columns.{column} is {name!r}, but {where} has no such column. Its columns are: {shown}."
            )
    if missing := _missing(found, kind):
        if counts := find_columns(header, kind, own).get(missing[0]):
            name = header[counts[0]].strip()
            raise CommfindError(
                f"In {where}, the column {name} seems to hold counts, and the {kind.name} table needs ids there. "
                f"If they are ids, say so with --set input.columns.{missing[0]}={name}."
            )
        setting = f", or name yours with --set input.columns.{missing[0]}=NAME" if missing[0] in dict(own) else ""
        raise CommfindError(
            f"{where} has no column named {' or '.join(missing)}, which the {kind.name} table needs. "
            f"Its columns are: {shown}. Add or rename it{setting}."
        )
    for place, *_ in found.values():
        if names.count(names[place]) > 1:
            raise CommfindError(f"{where} has two columns named {header[place].strip()}. Remove or rename one.")


def _holds_counts(place: int, names: Sequence[str], first_data: FirstData) -> bool:
    """Whether a column with a name such as `cited` says how often, and not by what.

    It does if it holds small numbers, beside ids that are not numbers or in a table with one row for each article.
    """
    has_text = "title" in names or "abstract" in names
    if names[place] not in _MAY_BE_COUNTS or ("citing" in names and not has_text):
        return False
    rows = first_data()
    if not _are_numbers([row[place] for row in rows], most_digits=5):
        return False
    id_names = f"{_USUAL_NAMES['citing']} {_USUAL_NAMES['id']}".split()
    ids = {name: [row[names.index(name)] for row in rows] for name in id_names if name in names}
    if ids and not any(_are_numbers(cells) for cells in ids.values()):
        return True
    # A table of citations may number its rows in a column `id`.
    keys = [cells for name, cells in ids.items() if has_text or ("year" in names and name != "id")]
    describes_articles = any(len(set(cells)) == len(cells) for cells in keys)
    # In a list of references, an article that cites nothing has an empty cell; in a column of counts it has 0.
    is_list = names[place] not in ("cited", "referenced")
    return describes_articles and not (is_list and any(not row[place].strip() for row in rows))


def _are_numbers(cells: Sequence[str], most_digits: int = 30) -> bool:
    filled = [cell.strip().removesuffix(".0") for cell in cells if cell.strip()]
    return bool(filled) and all(cell.isdecimal() and len(cell) <= most_digits for cell in filled)


def _missing(found: dict[str, list[int]], kind: Kind) -> tuple[str, ...]:
    if absent := tuple(column for column in kind.required if column not in found):
        return absent
    return () if found.keys() & set(kind.needs_one_of) else kind.needs_one_of
