"""Finding authors from what a user types. A surname is matched as a surname, under any spelling that they sign with."""

import re
from collections.abc import Iterable
from enum import StrEnum

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from commfind import folding
from commfind.errors import CommfindError
from commfind.people.name_fit import Fit, Reading, agreement, readings
from commfind.people.names import parse_name
from commfind.results.descriptions import named
from commfind.results.people import Ids, spellings_of
from commfind.results.reader import Run
from commfind.results.search import all_of, has_surname, has_word_starting
from commfind.schema import tables

type _Spellings = dict[str, list[tuple[str, Reading]]]
"""For each surname, or word of one, the authors who have signed with it and how."""

_ORCID = re.compile(r"(?:\d{4}-){3}\d{3}[\dX]")
_FEW_SURNAMES = 30
"""Up to this many, one regular expression narrows the names down quickest."""


class Match(StrEnum):
    """How a query matches the authors that it finds. Only the first kind that finds anyone is used."""

    EXACT = "exact"
    """It is their id, or a name that they have signed with."""
    FITS = "fits"
    """They have its surname, and given names or initials that agree with it."""
    WORDS = "words"
    """Each of its words starts a word of their name."""


def find_authors(run: Run, query: str) -> pd.DataFrame:
    """The rows of `authors` that the query may mean, most cited first, with their `match`. None is an error."""
    if not run.has(tables.AUTHORS):
        raise CommfindError("This run has no authors. Run it again with --authorships, or with exports that name them.")
    fitting = people_named(run, [query])
    if len(exact := fitting[fitting["fit"] == Fit.SAME]):
        match, found = Match.EXACT, run.rows(tables.AUTHORS, author_id=exact["author_id"])
    elif len(fitting):
        match, found = Match.FITS, run.rows(tables.AUTHORS, author_id=fitting["author_id"])
    else:
        words = all_of(has_word_starting("author_name", [word]) for word in folding.words(query))
        match, found = Match.WORDS, run.rows(tables.AUTHORS, where=words)
    if found.empty:
        raise CommfindError(f"No author has the id or name {query!r}. Try the surname alone.")
    return _best_first(found).assign(match=match)


def people_named(run: Run, names: Iterable[str], among: Ids | None = None) -> pd.DataFrame:
    """A row of (name, author_id, fit) for each author whom one of these names may mean. It reads the tables once.

    `fit` is the best `Fit` of the author's spellings. An id, or an ORCID in any form, finds only its holder, with the
    fit `SAME`. A surname alone fits all who have it. Given `among`, names are compared with those authors alone.
    """
    ids = {name: _as_ids(name) for name in names}
    known = set(run.rows(tables.AUTHORS, "author_id", author_id=sorted(set().union(*ids.values())))["author_id"])
    rows = [(name, id_, Fit.SAME) for name in ids for id_ in ids[name] & known]
    typed = {name: (readings(name), _other_orders(name)) for name in ids if known.isdisjoint(ids[name])}
    spelled = _spellings(run, {each.block for usual, others in typed.values() for each in (*usual, *others)}, among)
    for name, (usual, others) in typed.items():
        # In another order `James Coe` would fit any `James, C.`, so there an initial is not enough.
        reordered = {author: fit for author, fit in _fits(others, spelled).items() if fit <= Fit.MIDDLE_NAME}
        fits = _fits(usual, spelled)
        chosen = fits if fits and min(fits.values()) <= min(reordered.values(), default=Fit.LOOSE) else reordered
        rows += [(name, author, fit) for author, fit in chosen.items()]
    found = pd.DataFrame(rows, columns=["name", "author_id", "fit"]).astype({"fit": int})
    return found.sort_values(["name", "fit", "author_id"], ignore_index=True)


def namesakes(run: Run, author_id: str) -> pd.DataFrame:
    """The rows of `authors` for those who were kept apart from this author, although their names could be one."""
    usual = run.rows(tables.AUTHORS, "author_name", author_id=[author_id])["author_name"].dropna()
    written = {*usual, *spellings_of(run, [author_id])["printed_name"]}
    names = [name for spelling in written for name in readings(spelling)]
    fits = _fits(names, _spellings(run, {name.block for name in names}))
    return _best_first(run.rows(tables.AUTHORS, author_id=sorted(fits.keys() - {author_id})))


def _as_ids(query: str) -> set[str]:
    """The ids that the query may be."""
    orcid = _ORCID.search(query.upper())
    return {query.strip(), *([orcid[0], f"orcid:{orcid[0]}", f"https://orcid.org/{orcid[0]}"] if orcid else [])}


def _other_orders(query: str) -> list[Reading]:
    """Without a comma, a name may also start with its surname, or be a surname of several words."""
    words = [] if "," in query else query.split()
    cuts = [f"{' '.join(words[:cut])}, {' '.join(words[cut:])}" for cut in range(1, len(words))]
    return [name for written in (*cuts, "-".join(words)) for name in readings(written)[:1]]


def _spellings(run: Run, surnames: set[str], among: Ids | None = None) -> _Spellings:
    if not surnames:
        return {}
    chosen = {} if among is None else {"author_id": among}
    # A run stored in format 1 has only the usual names.
    sources = ((tables.AUTHORS, "author_name"), (tables.AUTHORSHIPS, "printed_name"))
    pairs: set[tuple[str, str]] = set()
    for table, column in sources:
        if not chosen and len(surnames) <= _FEW_SURNAMES:
            rows = run.scan(table, f"author_id {column}", has_surname(column, surnames))
        else:
            rows = run.scan(table, f"author_id {column}", None, **chosen)
            rows = rows.filter(pc.is_in(rows[column], _with_any_word(rows[column], surnames)))
        pairs.update(zip(rows["author_id"].to_pylist(), rows[column].to_pylist(), strict=True))
    found: _Spellings = {}
    for author, written in pairs:
        for name in readings(written):
            found.setdefault(name.block, []).append((author, name))
    return found


def _with_any_word(names: pa.ChunkedArray, surnames: set[str]) -> pa.Array:
    """The distinct names with a word that is one of the surnames. Only the distinct words are parsed."""
    distinct = names.drop_null().unique()
    split = pc.split_pattern_regex(distinct, r"[\s,.~-]+")
    words = pc.dictionary_encode(split.flatten())
    is_wanted = [bool(name and name.surname in surnames) for name in map(parse_name, words.dictionary.to_pylist())]
    return distinct.take(pc.list_parent_indices(split).filter(pa.array(is_wanted, pa.bool_()).take(words.indices)))


def _fits(names: list[Reading], spelled: _Spellings) -> dict[str, Fit]:
    """For each author whose spellings agree with any of these names, the best fit."""
    found: dict[str, Fit] = {}
    for name in names:
        for author, other in spelled.get(name.block, []):
            if not name.given:
                found.setdefault(author, Fit.MIDDLE_NAME)
            elif agreed := agreement(name, other):
                found[author] = min(agreed.fit, found.get(author, agreed.fit))
    return found


def _best_first(authors: pd.DataFrame) -> pd.DataFrame:
    order = ["citations", "articles", "author_id"]
    return named(authors).sort_values(order, ascending=[False, False, True], ignore_index=True)
