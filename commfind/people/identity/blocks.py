"""Who is who among the bylines of each name block. Each starts as a person, and those with one id as one person."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from commfind.algorithms.packed import unpack
from commfind.people.identity.clues import Rarity, distinct, hashes
from commfind.people.identity.linking import with_author_ids
from commfind.people.identity.name_sets import NameSets
from commfind.people.identity.profiles import Profiles
from commfind.people.identity.rounds import People, Rounds
from commfind.people.identity.schemes import scheme_ranks
from commfind.people.name_columns import read_names
from commfind.people.name_fit import Reading, assumed_bearers
from commfind.people.numbering import numbered

DECISIONS = (
    "block string, byline bigint, article_id string, position int, source_id string, written string, year int, "
    "person bigint, link bigint, is_home boolean, has_namesake boolean, "
    "part bigint, part_odds double, rival bigint, rival_odds double, author_id string"
)
"""A byline in one of its blocks, with what was decided there.

A byline's anchor is the hash of its id, or else its own hash, and `person` is the anchor that stands for its person.
`link` is its own anchor, where another block may know that as another person. `is_home` says that the block is its
whole surname, and `has_namesake` that somebody else there signs with the same name. `part` names the bylines that
joined their person in one doubtful merge. `rival` is a byline of the person who came closest to being merged with this
one, where that is doubtful too. `author_id` stands unless a link leads to the person.
"""
_BATCH = 20_000
"""About how many bylines go through the rounds together."""
_NO_NAME = Reading("", (), (), "", False)


def decide(rows: pa.Table, rarity: Rarity) -> pa.Table:
    """The `DECISIONS` for whole blocks of `CLUE_ROWS`."""
    rows, forms = _in_order(rows)
    name_sets = NameSets(rarity, forms)
    initials = np.array([ord(form.given[0][0]) if form.given else 0 for form in forms])
    return pa.concat_tables([_decisions(batch, rarity, name_sets, initials) for batch in _batches(rows)])


def _in_order(rows: pa.Table) -> tuple[pa.Table, list[Reading]]:
    """The rows by block, name and year, with their name as their block reads it; and the forms of those names."""
    names = read_names(rows["written"])
    here = np.flatnonzero(pc.equal(rows["block"].take(names.row), names.block).to_numpy())
    # An id without a name has no entry.
    entry = np.full(len(rows), -1)
    entry[names.row[here]] = here
    forms = names.forms if _NO_NAME in names.forms[:1] else [_NO_NAME, *names.forms]
    columns = {
        "number": numbered(rows["block"]),
        "form": np.r_[names.form + len(forms) - len(names.forms), 0][entry],
        "name_id": names.id.take(pa.array(entry, mask=entry < 0)),
        "is_home": np.r_[names.is_home, True][entry],
        "has_other_blocks": np.bincount(names.row, minlength=len(rows)) > 1,
        "clues": rows["clues"].cast(pa.large_binary()),
    }
    by_year = np.argsort(rows["year"].to_numpy().astype(np.int64) << 48 | rows["byline"].to_numpy() & 2**48 - 1)
    order = by_year[np.argsort((columns["number"] << 32 | columns["form"])[by_year], kind="stable")]
    return pa.table(dict(zip(rows.column_names, rows.columns, strict=True)) | columns).take(order), forms


def _batches(rows: pa.Table) -> Iterator[pa.Table]:
    number = rows["number"].to_numpy()
    bounds = [*np.unique(np.searchsorted(number, number[::_BATCH])).tolist(), len(rows)]
    return (rows[start:end] for start, end in pairwise(bounds))


def _decisions(rows: pa.Table, rarity: Rarity, name_sets: NameSets, initials: np.ndarray) -> pa.Table:
    byline, ids = rows["byline"].to_numpy(), rows["source_id"].combine_chunks()
    has_id = pc.is_valid(ids).to_numpy(zero_copy_only=False)
    anchor = np.where(has_id, hashes(ids), byline)
    block, form = rows["number"].to_numpy() - rows["number"][0].as_py(), rows["form"].to_numpy()
    year = np.where(rows["year"].to_numpy() > 0, rows["year"].to_numpy(), np.nan)
    offsets, clues = unpack(rows["clues"], np.uint32)
    bylines = People(
        row=np.arange(len(rows)),
        block=block,
        initial=initials[form],
        names=form,
        schemes=has_id << scheme_ranks(ids),
        bylines=np.ones(len(rows), np.int64),
        first_year=year,
        last_year=year,
        profiles=Profiles.of_bylines(block, offsets, clues, rarity),
    )
    person, _ = pd.factorize(block << 32 | pd.factorize(anchor)[0])
    people = bylines.regrouped(person, name_sets.union_by(person, form)[person])
    surnames = rows["block"].take(np.flatnonzero(np.diff(block, prepend=-1))).to_pylist()
    decided = Rounds(people, people.row[person], name_sets, np.array([assumed_bearers(each) for each in surnames]))

    # An id stands for its person, so that the blocks of all the person's surnames agree on them.
    anchors, person_has_id = np.full(len(rows), np.iinfo(np.int64).max), np.zeros(len(rows), bool)
    person_has_id[decided.person[has_id]] = True
    standing = np.flatnonzero(has_id == person_has_id[decided.person])
    np.minimum.at(anchors, decided.person[standing], anchor[standing])
    is_link = rows["has_other_blocks"].to_numpy() | (has_id & (anchors[decided.person] != anchor))
    name = numbered(rows["name_id"])
    signers = np.bincount(distinct(name << 32 | decided.person) >> 32)
    columns = {
        "person": anchors[decided.person],
        "link": pa.array(anchor, mask=~is_link),
        "has_namesake": signers[name] > 1,
        "part": pa.array(byline[decided.part], mask=np.isnan(decided.part_odds)),
        "part_odds": pa.array(decided.part_odds, from_pandas=True),
        "rival": pa.array(byline[decided.rival], mask=np.isnan(decided.rival_odds)),
        "rival_odds": pa.array(decided.rival_odds, from_pandas=True),
    }
    found = with_author_ids(pa.table(dict(zip(rows.column_names, rows.columns, strict=True)) | columns))
    return found.select([column.split()[0] for column in DECISIONS.split(",")])
