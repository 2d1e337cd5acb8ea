"""The clues that a byline gives to its author: co-authors, affiliation, e-mail address, references and words.

A clue is a 32-bit number, whose top bits are its kind and whose other bits are a hash of its text.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from commfind.algorithms.namesakes import HASH_BITS
from commfind.algorithms.packed import pack, unpack
from commfind.algorithms.word_stems import hash_stems
from commfind.people.name_columns import read_names

SLOTS = 2**22
"""Clues are counted in this many slots, which bounds the counts' memory whatever the size of the corpus."""
CLUE_ROWS = (
    "block string, byline bigint, article bigint, article_id string, position int, source_id string, written string, "
    "year int, clues binary"
)
"""A byline in one of its blocks."""
_STEM = 7
"""Only a word's first letters count, which joins most of its forms."""
_TEXTS_AT_ONCE = 2000


class Kind(IntEnum):
    COAUTHOR = 0
    AFFILIATION = 1
    EMAIL = 2
    REFERENCE = 3
    WORD = 4
    ARTICLE = 5
    """The byline's own article, which shows that two bylines are not one person's."""
    GIVEN_NAME = 6
    """Only counted, to tell how common a name is."""


_MOST = {Kind.COAUTHOR: 50, Kind.REFERENCE: 150, Kind.WORD: 40}
"""How many clues of a kind an article passes on to each of its bylines."""


@dataclass(frozen=True)
class Rarity:
    """How many of some articles have each clue."""

    counts: np.ndarray
    articles: int

    @classmethod
    def counted(cls, clue_counts: pa.Table, articles: int) -> Rarity:
        """From the rows of `Articles.clue_counts` for this many articles."""
        slots, numbers = (unpack(column, np.uint32)[1] for column in clue_counts.columns)
        return cls(np.minimum(np.bincount(slots, numbers, SLOTS), 2**16 - 1).astype(np.uint16), articles)

    def count(self, clues: np.ndarray) -> np.ndarray:
        return self.counts[clues & SLOTS - 1]

    def of(self, clues: np.ndarray) -> np.ndarray:
        """The inverse document frequency, which is near 0 for a clue that every article has."""
        return self._of_counts[self.count(clues)]

    @cached_property
    def _of_counts(self) -> np.ndarray:
        return np.log((max(self.articles, 1) + 1) / np.clip(np.arange(2**16), 1, max(self.articles, 1)))


@dataclass(frozen=True)
class _Held:
    """Distinct pairs of a holder, which is the row number of an article or a byline, and a clue, in that order."""

    holder: np.ndarray
    clue: np.ndarray

    @classmethod
    def of(cls, holder: np.ndarray, clue: np.ndarray) -> _Held:
        pairs = distinct(holder.astype(np.int64) << 32 | clue)
        return cls(pairs >> 32, pairs.astype(np.uint32))

    def first(self, most: int) -> _Held:
        kept = np.arange(len(self.clue)) - self._offsets()[self.holder] < most
        return _Held(self.holder[kept], self.clue[kept])

    def passed_on(self, holders: np.ndarray, count: int) -> _Held:
        """Give heir number i the clues of `holders[i]`, which is below `count`."""
        offsets = self._offsets(count)
        heir, rows = ranges(offsets[holders], np.diff(offsets)[holders])
        return _Held(heir, self.clue[rows])

    def packed(self, count: int) -> pa.Array:
        """The clues of each of this many holders as one value."""
        return pack(self._offsets(count), self.clue)

    def _offsets(self, count: int = 0) -> np.ndarray:
        return np.r_[0, np.cumsum(np.bincount(self.holder, minlength=count))]


def distinct(numbers: np.ndarray) -> np.ndarray:
    """The distinct numbers in order. For millions of them, sorting is several times quicker than `np.unique`."""
    numbers = np.sort(numbers)
    return numbers[np.r_[True, numbers[1:] != numbers[:-1]][: len(numbers)]]


def ranges(starts: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The numbers in all these ranges, one range after another, preceded by the range that each belongs to."""
    owner = np.repeat(np.arange(len(starts)), lengths)
    return owner, np.arange(len(owner)) + (starts - np.cumsum(lengths) + lengths)[owner]


def hashes(texts: list[str] | pa.Array) -> np.ndarray:
    """A number for each text. A null counts as an empty text."""
    encoded = pc.dictionary_encode(pa.array(texts, pa.string()).fill_null(""))
    found = pd.util.hash_array(encoded.dictionary.to_numpy(zero_copy_only=False), categorize=False)
    return found.view(np.int64)[encoded.indices.to_numpy()]


def as_clues(kind: Kind, hashed: np.ndarray) -> np.ndarray:
    return (hashed & 2**HASH_BITS - 1).astype(np.uint32) | np.uint32(kind << HASH_BITS)


def kinds_of(clues: np.ndarray) -> np.ndarray:
    return clues >> HASH_BITS


def with_words(rows: pa.Table, rarity: Rarity | None = None) -> pa.Table:
    """Replace the column `text` by its packed `words`. Given their rarity, only the most telling ones are kept."""
    texts = (rows["text"][start : start + _TEXTS_AT_ONCE] for start in range(0, len(rows), _TEXTS_AT_ONCE))
    packed = [_words(some.combine_chunks(), rarity).packed(len(some)) for some in texts]
    return rows.drop_columns("text").append_column("words", pa.chunked_array(packed, pa.binary()))


class Articles:
    """Whole articles, from rows that each have an `article` (the hash of its id) and say one of three things.

    A byline has article_id, position, source_id, written, email_key and affiliation. A record has year and words.
    A list of references has `cited`, the hashes of their ids.
    """

    def __init__(self, rows: pa.Table) -> None:
        is_byline = pc.is_valid(rows["article_id"]).to_numpy()
        number, ids = pd.factorize(rows["article"].to_numpy())
        self._bylines, self._article = rows.drop_columns(["words", "cited"]).filter(is_byline), number[is_byline]
        self._others = rows.select(["year", "words", "cited"]).filter(~is_byline)
        self._described, self._count = number[~is_byline], len(ids)

        self._names = names = read_names(self._bylines["written"])
        home = names.is_home
        self._named, self._form = names.row[home], names.form[home]
        # A byline is known to its co-authors by its surname and first initial.
        initials = hashes(["".join(form.given)[:1] for form in names.forms])
        self._surname, self._as_coauthor = np.zeros(len(self._bylines), np.int64), np.zeros(len(self._bylines), "u4")
        self._surname[self._named] = hashes(names.block.filter(home))
        self._as_coauthor[self._named] = as_clues(Kind.COAUTHOR, self._surname[self._named] + initials[self._form])

    def clue_counts(self) -> pa.Table:
        """One row with two packed lists: the `slots` that have clues, and the number of `articles` with those."""
        first_names = hashes([form.given[0] if form.given else "" for form in self._names.forms])
        given_names = _Held(self._named, as_clues(Kind.GIVEN_NAME, first_names[self._form]))
        own = [
            _Held.of(self._article[held.holder], held.clue) for held in (self._places(), given_names, *self._emails())
        ]
        found = [held.clue for held in (*own, self._authors(), self._references())]
        counts = np.bincount(np.concatenate([*found, unpack(self._others["words"], np.uint32)[1]]) % SLOTS)
        slots = np.flatnonzero(counts)
        columns = {"slots": slots, "articles": counts[slots]}
        return pa.table(
            {name: pack(np.array([0, len(slots)]), each.astype(np.uint32)) for name, each in columns.items()}
        )

    def clue_rows(self, rarity: Rarity) -> pa.Table:
        """Each byline with its clues, once for each block of its name. Without a name, an id is a block of its own."""
        years = np.zeros(self._count, np.int32)
        np.maximum.at(years, self._described, self._others["year"].fill_null(0).to_numpy())
        rows = self._bylines.select(["byline", "article", "article_id", "position", "source_id", "written"])
        rows = rows.append_column("year", pa.array(years[self._article])).append_column("clues", self._clues(rarity))
        has_id_alone = pc.is_valid(rows["source_id"]).to_numpy().copy()
        has_id_alone[self._named] = False
        by_id = rows.filter(has_id_alone)
        return pa.concat_tables(
            [
                rows.take(self._names.row).add_column(0, "block", self._names.block),
                by_id.add_column(0, "block", pc.binary_join_element_wise("", by_id["source_id"], " ")),
            ]
        )

    def _clues(self, rarity: Rarity) -> pa.Array:
        coauthors = self._authors().first(_MOST[Kind.COAUTHOR]).passed_on(self._article, self._count)
        is_other = coauthors.clue != self._as_coauthor[coauthors.holder]
        emails, under_surname = self._emails()
        # An address that is mostly given under other surnames is an office's or a placeholder. The 2 allows for clues
        # that happen to share a slot.
        is_personal = rarity.count(emails.clue) <= 2 * rarity.count(under_surname.clue).astype(int) + 2
        count = len(self._bylines)
        own = [
            _Held(np.arange(count), as_clues(Kind.ARTICLE, self._bylines["article"].to_numpy())),
            _Held(coauthors.holder[is_other], coauthors.clue[is_other]),
            self._places(),
            _Held(emails.holder[is_personal], emails.clue[is_personal]),
        ]
        references = self._references().first(_MOST[Kind.REFERENCE]).packed(self._count).take(self._article)
        record, has_words = (
            np.full(self._count, -1),
            pc.binary_length(self._others["words"]).fill_null(0).to_numpy() > 0,
        )
        record[self._described[has_words]] = np.flatnonzero(has_words)
        words = self._others["words"].combine_chunks().take(pa.array(record, mask=record < 0).take(self._article))
        return pc.binary_join_element_wise(*(held.packed(count) for held in own), references, words.fill_null(b""), b"")

    def _authors(self) -> _Held:
        return _Held.of(self._article[self._named], self._as_coauthor[self._named])

    def _emails(self) -> tuple[_Held, _Held]:
        """The bylines' addresses, and the same joined with their surnames."""
        rows = np.flatnonzero(pc.is_valid(self._bylines["email_key"]).to_numpy())
        keys = hashes(self._bylines["email_key"].drop_null().combine_chunks())
        return _Held(rows, as_clues(Kind.EMAIL, keys)), _Held(rows, as_clues(Kind.EMAIL, keys + self._surname[rows]))

    def _places(self) -> _Held:
        row, stems = _stems(self._bylines["affiliation"].combine_chunks(), shortest=2)
        return _Held.of(row, as_clues(Kind.AFFILIATION, stems))

    def _references(self) -> _Held:
        cited = self._others["cited"].combine_chunks()
        citing = self._described[pc.list_parent_indices(cited).to_numpy()]
        return _Held.of(citing, as_clues(Kind.REFERENCE, cited.flatten().to_numpy()))


def _words(texts: pa.Array, rarity: Rarity | None) -> _Held:
    row, stems = _stems(texts, shortest=4)
    if rarity is None:
        return _Held.of(row, as_clues(Kind.WORD, stems))
    # The rarest words that another article has too come first. Counts below 2 wrap around, and so come last.
    clues = as_clues(Kind.WORD, stems)
    ranked = distinct(row << 48 | (rarity.count(clues) - np.uint16(2)).astype(np.int64) << 32 | clues)
    return _Held(ranked >> 48, ranked.astype(np.uint32)).first(_MOST[Kind.WORD])


def _stems(texts: pa.Array, shortest: int) -> tuple[np.ndarray, np.ndarray]:
    return hash_stems(*unpack(pa.chunked_array([texts.fill_null("")]), np.uint8), shortest, _STEM)
