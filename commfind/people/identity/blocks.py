"""Who is who among the bylines of each name block.

Every byline starts as a person, and those with one id as one person. Each round scores pairs of people and merges the
likeliest, so that sure merges come first and later ones are judged on whole careers. Many blocks go through the rounds
together, and none has any effect on another.
"""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commfind.people.identity.clues import Rarity, distinct, hashes
from commfind.people.identity.name_sets import CONTRADICTION, NameSets
from commfind.people.identity.odds import Pairs, log_odds
from commfind.people.identity.persons import Persons
from commfind.people.identity.profiles import Profiles
from commfind.people.name_fit import Reading, assumed_bearers, readings
from commfind.spark.partitions import unpack

DECISIONS = (
    "block string, byline bigint, article bigint, article_id string, position int, source_id string, written string, "
    "year int, anchor bigint, person bigint, is_home boolean, is_link boolean, "
    "part bigint, part_odds double, rival bigint, rival_odds double"
)
"""A byline in one of its blocks, with what was decided there.

`anchor` is the hash of its id, or else its own hash, and `person` is the anchor that stands for its person. `is_home`
says that the block is its whole surname, and `is_link` that another block may know its anchor as another person.
`part` names the bylines that joined their person in one doubtful merge. `rival` is a byline of the person who came
closest to being merged with this one, where that is doubtful too.
"""
_THRESHOLDS = (4.0, 3.0, 2.0, 1.0, 0.5, *[0.0] * 25)
"""The log odds that a merge needs in each round. Most blocks are settled long before the last."""
_DOUBT = 1.5
"""A decision is doubtful if its log odds are nearer to 0 than this, which is a chance between 18% and 82%."""
_NAME_REACH, _CLUE_REACH = 20, 2
"""A person is compared with this many others in order of name, and with this many who share each of their clues."""
_BATCH = 20_000
"""About how many bylines go through the rounds together."""


def decide(rows: pa.Table, rarity: Rarity) -> pa.Table:
    """The `DECISIONS` for whole blocks of `CLUE_ROWS`."""
    return pa.concat_tables([_Blocks(batch, rarity).decisions() for batch in _batches(rows)])


def _batches(rows: pa.Table) -> Iterator[pa.Table]:
    # Taking rows from many chunks would join all the chunks again for every batch.
    rows = rows.drop_columns("clues").append_column("clues", rows["clues"].cast(pa.large_binary())).combine_chunks()
    block = pc.dictionary_encode(rows["block"]).combine_chunks().indices.to_numpy()
    batch = (np.cumsum(np.bincount(block)) // _BATCH)[block]
    order = np.argsort(batch, kind="stable")
    return (rows.take(chosen) for chosen in np.split(order, np.flatnonzero(np.diff(batch[order])) + 1))


class _Blocks:
    """Whole blocks on their way through the rounds. Rows, and so people, are in order of block, name and year."""

    def __init__(self, rows: pa.Table, rarity: Rarity) -> None:
        spelled = list(zip(rows["block"].to_pylist(), rows["written"].to_pylist(), strict=True))
        read = {spelling: _read(*spelling) for spelling in set(spelled)}
        names = sorted({name for name, _, _ in read.values()})
        number = {name: place for place, name in enumerate(names)}
        name = np.array([number[read[spelling][0]] for spelling in spelled])
        order = np.lexsort((rows["byline"].to_numpy(), rows["year"].to_numpy(), name))
        self.rows, name = rows.take(order), name[order]
        self.is_home, self.has_other_blocks = np.array([read[spelling][1:] for spelling in spelled])[order].T
        blocks, block = np.unique([each.block for each in names], return_inverse=True)
        self.block, self.assumed_bearers = block[name], np.array([assumed_bearers(each) for each in blocks])
        self.initial = np.array([ord(each.given[0][0]) if each.given else 0 for each in names])[name]

        ids = self.rows["source_id"].to_pylist()
        has_id = pc.is_valid(self.rows["source_id"]).to_numpy()
        self.anchor = np.where(has_id, hashes([id_ or "" for id_ in ids]), self.rows["byline"].to_numpy())
        keys = list(zip(self.block.tolist(), self.anchor.tolist(), strict=True))
        self.persons = Persons(keys, self.rows["article"].to_pylist(), ids)
        self.first, self.person = self.persons.numbers()

        # A person's spellings are kept at the first entry of their `rows`, which no merge changes.
        self.name_sets = NameSets(rarity, names)
        self.spellings = np.array([self.name_sets.number(frozenset([each])) for each in names])[name].tolist()
        for row in np.flatnonzero(has_id).tolist():
            kept_at = self.persons.of_row[row].rows[0]
            self.spellings[kept_at] = self.name_sets.union(self.spellings[kept_at], self.spellings[row])

        offsets, clues = unpack(self.rows["clues"], np.uint32)
        profiles = Profiles.of_bylines(self.block, self.rows["article"].to_numpy(), offsets, clues, rarity)
        self.profiles = profiles.merged(self.person) if has_id.any() else profiles
        self.part, self.part_odds = np.zeros(len(rows), np.int64), np.full(len(rows), np.nan)

    def decisions(self) -> pa.Table:
        is_open = every_block = np.ones(len(self.assumed_bearers), bool)
        for threshold in _THRESHOLDS:
            pairs = self._pairs(is_open)
            odds = log_odds(pairs)
            waiting = self.block[self.first[pairs.one[odds > 0]]] if threshold else []
            changed = self._merge(pairs, odds, threshold)
            is_open = np.isin(np.arange(len(every_block)), np.r_[changed, waiting])
            if not is_open.any():
                break
        return self._table(*self._rivals(self._pairs(every_block)))

    def _candidates(self, is_open: np.ndarray, citing: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The pairs worth comparing: all in a small block, and a bounded number for each person in a large one."""
        block = self.block[self.first]
        people = np.flatnonzero(is_open[block])
        found = [citing[is_open[block[citing >> 32]]]]
        for step in range(1, _NAME_REACH + 1):
            found.append((people[:-step] << 32 | people[step:])[block[people[:-step]] == block[people[step:]]])
        is_large = is_open & (np.bincount(block) > _NAME_REACH + 1)
        pairs = distinct(np.concatenate([*found, self.profiles.neighbours(is_large[block], _CLUE_REACH)]))
        return pairs >> 32, pairs & 0xFFFFFFFF

    def _pairs(self, is_open: np.ndarray) -> Pairs:
        """The candidates in the open blocks whose names agree, with all that is known of them."""
        people = [self.persons.of_row[row] for row in self.first.tolist()]
        spellings = np.array([self.spellings[each.rows[0]] for each in people])
        schemes = np.array([sum(1 << scheme for scheme in each.ids) if each.ids else 0 for each in people])
        citing = self.profiles.citing_pairs()
        both = np.array(self._candidates(is_open, citing))
        both = both[:, self.name_sets.may_agree(*spellings[both])]
        names = self.name_sets.compare(*spellings[both])
        agree = names[:, 0] != CONTRADICTION
        rivals = np.bincount(both[:, agree].ravel(), minlength=len(people))
        possible = agree & (schemes[both[0]] & schemes[both[1]] == 0)
        both, names = both[:, possible], names[possible]
        one, other = both

        block, lengths = self.block[self.first], self.profiles.lengths()
        _, initial, alike = np.unique(block << 32 | self.initial[self.first], return_inverse=True, return_counts=True)
        scale = lengths[one] * lengths[other]
        first_year, last_year = self._years()
        return Pairs(
            one=one,
            other=other,
            fit=names[:, 0],
            shared_words=names[:, 1],
            shared_initials=names[:, 2],
            name_rarity=names[:, 3],
            bearers=np.maximum(np.bincount(block)[block] - alike[initial], self.assumed_bearers[block])[one],
            rivals=rivals[both],
            bylines=np.bincount(self.person)[both],
            cosines=self.profiles.products(one, other) / np.where(scale > 0, scale, 1),
            comparable=scale > 0,
            cites=np.isin(one << 32 | other, citing),
            years_apart=np.nan_to_num(first_year[both].max(axis=0) - last_year[both].min(axis=0)),
            has_id=schemes[both].any(axis=0),
        )

    def _years(self) -> tuple[np.ndarray, np.ndarray]:
        """Each person's first and last year, or NaN."""
        year = self.rows["year"].to_numpy()
        known, (first, last) = np.where(year > 0, year, np.nan), np.full((2, len(self.first)), np.nan)
        np.fmin.at(first, self.person, known)
        np.fmax.at(last, self.person, known)
        return first, last

    def _likeliest(self, pairs: Pairs, odds: np.ndarray, least: float) -> Iterator[tuple[int, int, float]]:
        """The first rows and the odds of the pairs above `least`, from the likeliest down."""
        chosen = np.flatnonzero(odds > least)
        # Rounding keeps the order the same on every processor.
        chosen = chosen[np.argsort(-odds[chosen].round(6), kind="stable")]
        columns = self.first[pairs.one[chosen]], self.first[pairs.other[chosen]], odds[chosen].round(6)
        return zip(*(column.tolist() for column in columns), strict=True)

    def _merge(self, pairs: Pairs, odds: np.ndarray, threshold: float) -> np.ndarray:
        """Merge the pairs above the threshold, and return the blocks that changed."""
        merged: set[int] = set()
        byline = self.rows["byline"].to_numpy()
        for row, other_row, pair_odds in self._likeliest(pairs, odds, threshold):
            # Two people who have both grown in this round are judged again in the next, as what they have become.
            if row in merged and other_row in merged:
                continue
            one, other = self.persons.of_row[row], self.persons.of_row[other_row]
            names = self.spellings[one.rows[0]], self.spellings[other.rows[0]]
            if one.may_be(other) and self.name_sets.agree(*names):
                stays, added = self.persons.merge(one, other)
                self.spellings[stays.rows[0]] = self.name_sets.union(*names)
                merged |= {row, other_row}
                if pair_odds < _DOUBT:
                    moved = stays.rows[: -len(added.rows)] if added.ids and added.ids == stays.ids else added.rows
                    self.part[moved], self.part_odds[moved] = byline[moved].min(), pair_odds
        if merged:
            before = self.first
            self.first, self.person = self.persons.numbers()
            self.profiles = self.profiles.merged(self.person[before])
        return self.block[sorted(merged)]

    def _rivals(self, pairs: Pairs) -> tuple[np.ndarray, np.ndarray]:
        """At each person's first row, a row of the likeliest other who may be they, and the odds of that."""
        rival, rival_odds = np.zeros(len(self.rows), int), np.full(len(self.rows), np.nan)
        for row, other_row, pair_odds in reversed(list(self._likeliest(pairs, log_odds(pairs), -_DOUBT))):
            if self.persons.of_row[row].may_be(self.persons.of_row[other_row]):
                rival[[row, other_row]], rival_odds[[row, other_row]] = (other_row, row), pair_odds
        return rival, rival_odds

    def _table(self, rival: np.ndarray, rival_odds: np.ndarray) -> pa.Table:
        has_id = pc.is_valid(self.rows["source_id"]).to_numpy()
        # An id stands for its person, so that the blocks of all the person's surnames agree on them.
        best_first = np.lexsort((self.anchor, ~has_id, self.person))
        person = self.anchor[best_first[np.unique(self.person[best_first], return_index=True)[1]]][self.person]
        columns = {
            "anchor": self.anchor,
            "person": person,
            "is_home": self.is_home,
            "is_link": self.has_other_blocks | (has_id & (person != self.anchor)),
            "part": pa.array(self.part, mask=np.isnan(self.part_odds)),
            "part_odds": pa.array(self.part_odds, from_pandas=True),
            "rival": pa.array(self.rows["byline"].to_numpy()[rival], mask=np.isnan(rival_odds)),
            "rival_odds": pa.array(rival_odds, from_pandas=True),
        }
        kept = self.rows.drop_columns("clues")
        return pa.table(dict(zip(kept.column_names, kept.columns, strict=True)) | columns)


def _read(block: str, written: str | None) -> tuple[Reading, bool, bool]:
    """The name as this block reads it, whether the block is its whole surname, and whether it has other blocks."""
    names = readings(written or "") or [Reading(block, (), (), block, False)]
    return next(name for name in names if name.block == block), names[0].block == block, len(names) > 1
