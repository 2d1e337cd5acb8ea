"""From the decisions of the name blocks to people with ids. A person with several surnames is in several blocks."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from commfind.people.identity.schemes import scheme_ranks
from commfind.people.identity.usual_names import usual_rows
from commfind.people.name_columns import read_names

IDENTIFIED = (
    "byline bigint, article_id string, position int, source_id string, written string, "
    "part bigint, part_odds double, rival bigint, rival_odds double, author_id string"
)
"""A byline with its author."""
IDENTIFIED_NAMES = [column.split()[0] for column in IDENTIFIED.split(",")]
_DIGITS = np.frombuffer(b"0123456789abcdefghijklmnopqrstuvwxyz", np.uint8)
_MARK_LENGTH = 8


def with_author_ids(rows: pa.Table) -> pa.Table:
    """Add `author_id` to all the bylines of some people: the best of their ids, or else their usual `name_id`.

    Where that name `has_namesake`, a mark is added to it, as in `name:li.y~3kq0z81f`.
    """
    person, _ = pd.factorize(rows["person"].to_numpy())
    ids = rows["source_id"].combine_chunks()
    with_id = np.flatnonzero(pc.is_valid(ids).to_numpy(zero_copy_only=False))
    best = _first_of_each(person, with_id[np.argsort(scheme_ranks(ids)[with_id], kind="stable")])
    # The mark comes from a person's earliest byline, so that it stays when later years are added to the corpus.
    byline = rows["byline"].to_numpy()
    earliest = _first_of_each(person, np.argsort(rows["year"].to_numpy().astype(np.int64) << 48 | byline & 2**48 - 1))
    places = len(_DIGITS) ** np.arange(_MARK_LENGTH)
    digits = _DIGITS[byline[earliest.to_numpy()][:, None] // places % len(_DIGITS)]
    marks = pa.array(digits.view(f"S{_MARK_LENGTH}").ravel(), pa.binary()).cast(pa.string())
    usual = rows.select(["name_id", "has_namesake"]).take(usual_rows(person, rows["written"]))
    marked = pc.binary_join_element_wise(usual["name_id"], marks, "~")
    found = pc.coalesce(ids.take(best), pc.if_else(usual["has_namesake"], marked, usual["name_id"]))
    return rows.append_column("author_id", found.take(person))


def families(links: pa.Table) -> pa.Table:
    """Give one `family` to all the values of `person` that a chain of pairs of `link` and `person` connects."""
    ends = np.concatenate([links["link"].to_numpy(), links["person"].to_numpy()])
    nodes, number = np.unique(ends, return_inverse=True)
    graph = coo_array((np.ones(len(links), bool), tuple(np.split(number, 2))), shape=(len(nodes), len(nodes)))
    _, component = connected_components(graph, directed=False)
    return pa.table({"person": nodes, "family": nodes[np.unique(component, return_index=True)[1]][component]})


def linked(decisions: pa.Table) -> pa.Table:
    """The `IDENTIFIED` rows for all the decisions about the people of some families.

    What was decided under a whole surname comes first. What was decided under a word of it then joins those people,
    unless they share an article or have two ids of one scheme.
    """
    rows = decisions.sort_by([(name, "ascending") for name in ("block", "person", "byline")])
    is_home, byline = rows["is_home"].to_numpy(), rows["byline"].to_numpy()
    of_row = _people_by_anchor(rows)
    decided = list(zip(rows["block"].to_pylist(), rows["person"].to_pylist(), strict=True))
    first: dict[tuple[str, int], int] = {}
    has_namesake = set(byline[is_home & rows["has_namesake"].to_numpy()].tolist())
    for row in np.argsort(~is_home, kind="stable").tolist():
        one, other = of_row[first.setdefault(decided[row], row)], of_row[row]
        if one.may_be(other):
            stays, added = (one, other) if len(one.rows) >= len(other.rows) else (other, one)
            stays.add(added)
            for each in added.rows:
                of_row[each] = stays
        elif one is not other and is_home[row]:
            has_namesake.update(byline[one.rows + other.rows].tolist())

    # Of a byline's rows, one that names a rival is kept, and otherwise that of its whole surname.
    preferred = np.lexsort((~is_home, pc.is_null(rows["rival"]).to_numpy()))
    kept = preferred[np.unique(byline[preferred], return_index=True)[1]]
    rows = rows.drop_columns(["person", "has_namesake", "author_id"]).take(kept)
    names = read_names(rows["written"])
    columns = {
        "person": pa.array([of_row[row].rows[0] for row in kept.tolist()]),
        "has_namesake": np.isin(byline[kept], list(has_namesake)),
        "name_id": names.id.take(pc.index_in(np.arange(len(rows)), pa.array(names.row))),
    }
    joined = pa.table(dict(zip(rows.column_names, rows.columns, strict=True)) | columns)
    return with_author_ids(joined).select(IDENTIFIED_NAMES)


@dataclass(slots=True)
class _Person:
    rows: list[int]
    articles: set[str]
    schemes: int
    """A bit for each scheme of which they have an id."""

    def may_be(self, other: _Person) -> bool:
        return not self.schemes & other.schemes and self.articles.isdisjoint(other.articles)

    def add(self, other: _Person) -> None:
        self.rows += other.rows
        self.articles |= other.articles
        self.schemes |= other.schemes


def _people_by_anchor(rows: pa.Table) -> list[_Person]:
    """The person of each row. The rows of one id are one person, and so are those of one byline."""
    found: dict[str | int, _Person] = {}
    of_row = []
    ranks = scheme_ranks(rows["source_id"].combine_chunks()).tolist()
    columns = (rows[name].to_pylist() for name in ("source_id", "byline", "article_id"))
    for row, (rank, source_id, byline, article) in enumerate(zip(ranks, *columns, strict=True)):
        of_row.append(person := found.setdefault(source_id or byline, _Person([], set(), bool(source_id) << rank)))
        person.rows.append(row)
        person.articles.add(article)
    return of_row


def _first_of_each(person: np.ndarray, rows: np.ndarray) -> pa.Array:
    """For each person, the first of these rows that is theirs, or null."""
    first = np.full(person.max() + 1, len(rows))
    np.minimum.at(first, person[rows], np.arange(len(rows)))
    return pa.array(rows).take(pa.array(first, mask=first == len(rows)))
