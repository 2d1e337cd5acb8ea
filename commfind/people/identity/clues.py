"""The clues that a byline gives to its author: co-authors, affiliation, e-mail address, references and words.

A clue is a 32-bit number, whose top bits are its kind and whose other bits are a hash of its text.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from commfind.folding import folded
from commfind.people.name_fit import Reading, readings
from commfind.spark.partitions import pack

SLOTS = 2**22
"""Clues are counted in this many slots, which bounds the counts' memory whatever the size of the corpus."""
CLUE_ROWS = (
    "block string, byline bigint, article bigint, article_id string, position int, source_id string, written string, "
    "year int, clues binary"
)
"""A byline in one of its blocks."""
_HASH_BITS = 29


class Kind(IntEnum):
    COAUTHOR = 0
    AFFILIATION = 1
    EMAIL = 2
    REFERENCE = 3
    WORD = 4
    GIVEN_NAME = 5
    """Only counted, to tell how common a name is."""


_MOST = {Kind.COAUTHOR: 50, Kind.REFERENCE: 150, Kind.WORD: 40}
"""How many clues of a kind an article passes on to each of its bylines."""


@dataclass(frozen=True)
class Rarity:
    """How many of some articles have each clue."""

    counts: np.ndarray
    articles: int

    def count(self, clues: np.ndarray) -> np.ndarray:
        return self.counts[clues % SLOTS].astype(np.uint32)

    def of(self, clues: np.ndarray) -> np.ndarray:
        """The inverse document frequency, which is near 0 for a clue that every article has."""
        return np.log((self.articles + 1) / np.clip(self.count(clues), 1, max(self.articles, 1)))


@dataclass(frozen=True)
class _Held:
    """Distinct pairs of a holder, which is the row number of an article or a byline, and a clue, in that order."""

    holder: np.ndarray
    clue: np.ndarray

    @classmethod
    def of(cls, holder: np.ndarray, clue: np.ndarray) -> _Held:
        pairs = distinct(holder.astype(np.int64) << 32 | clue)
        return cls(pairs >> 32, pairs.astype(np.uint32))

    def first(self, most: int, order: np.ndarray | None = None) -> _Held:
        """At most this many clues of each holder: the lowest by `order`, and then by hash."""
        rows = np.arange(len(self.clue)) if order is None else np.argsort(self.holder << 32 | order, kind="stable")
        kept = rows[np.arange(len(rows)) - np.searchsorted(self.holder, self.holder) < most]
        return _Held(self.holder[kept], self.clue[kept])

    def passed_on(self, holders: np.ndarray) -> _Held:
        """Give heir number i the clues of `holders[i]`."""
        starts = np.searchsorted(self.holder, holders)
        heir, rows = ranges(starts, np.searchsorted(self.holder, holders, side="right") - starts)
        return _Held(heir, self.clue[rows])


def distinct(numbers: np.ndarray) -> np.ndarray:
    """The distinct numbers in order. For millions of them, sorting is several times quicker than `np.unique`."""
    numbers = np.sort(numbers)
    return numbers[np.r_[True, numbers[1:] != numbers[:-1]][: len(numbers)]]


def ranges(starts: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The numbers in all these ranges, one range after another, preceded by the range that each belongs to."""
    owner = np.repeat(np.arange(len(starts)), lengths)
    return owner, np.arange(len(owner)) + (starts - np.cumsum(lengths) + lengths)[owner]


def hashes(texts: list[str]) -> np.ndarray:
    return pd.util.hash_array(np.array(texts, dtype=object), categorize=False).view(np.int64)


def as_clues(kind: Kind, hashed: np.ndarray) -> np.ndarray:
    return (hashed % 2**_HASH_BITS).astype(np.uint32) | np.uint32(kind << _HASH_BITS)


def kinds_of(clues: np.ndarray) -> np.ndarray:
    return clues >> _HASH_BITS


class Articles:
    """Whole articles, from rows that each have an `article` (the hash of its id) and say one of three things.

    A byline has article_id, position, source_id, written, email_key and affiliation. A record has year and text.
    A list of references has `cited`, the hashes of their ids.
    """

    def __init__(self, rows: pa.Table) -> None:
        is_byline = pc.is_valid(rows["article_id"]).to_numpy()
        number, ids = pd.factorize(rows["article"].to_numpy())
        self._bylines, self._article = rows.filter(is_byline), number[is_byline]
        self._others, self._described, self._count = rows.filter(~is_byline), number[~is_byline], len(ids)
        spellings = pc.dictionary_encode(self._bylines["written"].fill_null("").combine_chunks())
        self._spelling = spellings.indices.to_numpy()
        self._readings = [readings(written) for written in spellings.dictionary.to_pylist()]

    def clue_counts(self) -> pa.Table:
        """For each slot that has clues, the number of articles with them."""
        of_bylines = (self._affiliations(), self._given_names(), *self._emails())
        own = [_Held.of(self._article[held.holder], held.clue) for held in of_bylines]
        found = [*own, self._authors(), self._references(), self._words()]
        counts = np.bincount(np.concatenate([held.clue for held in found]) % SLOTS)
        slots = np.flatnonzero(counts)
        return pa.table({"slot": slots.astype(np.int32), "articles": counts[slots]})

    def clue_rows(self, rarity: Rarity) -> pa.Table:
        """Each byline with its clues, once for each block of its name. Without a name, an id is a block of its own."""
        words = self._words()
        coauthors = self._authors().first(_MOST[Kind.COAUTHOR]).passed_on(self._article)
        is_other = coauthors.clue != self._author_clues()[coauthors.holder]
        emails, under_surname = self._emails()
        # An address that is mostly given under other surnames is an office's or a placeholder. The 2 allows for clues
        # that happen to share a slot.
        is_personal = rarity.count(emails.clue) <= 2 * rarity.count(under_surname.clue) + 2
        found = [
            _Held(coauthors.holder[is_other], coauthors.clue[is_other]),
            self._affiliations(),
            _Held(emails.holder[is_personal], emails.clue[is_personal]),
            self._references().first(_MOST[Kind.REFERENCE]).passed_on(self._article),
            # The rarest words that another article has too. Counts below 2 wrap around, and so come last.
            words.first(_MOST[Kind.WORD], rarity.count(words.clue) - 2).passed_on(self._article),
        ]
        held = _Held.of(np.concatenate([each.holder for each in found]), np.concatenate([each.clue for each in found]))
        clues = pack(np.searchsorted(held.holder, np.arange(len(self._bylines) + 1)), held.clue)

        years = np.zeros(self._count, np.int32)
        np.maximum.at(years, self._described, self._others["year"].fill_null(0).to_numpy())
        listed = [[name.block for name in names] if names else [None] for names in self._readings]
        blocks = pa.array(listed, pa.list_(pa.string())).take(self._spelling)
        rows = self._bylines.select(["byline", "article", "article_id", "position", "source_id", "written"])
        rows = rows.append_column("year", pa.array(years[self._article])).append_column("clues", clues)
        rows = rows.take(pc.list_parent_indices(blocks))
        by_id = pc.binary_join_element_wise("", rows["source_id"], " ")
        rows = rows.add_column(0, "block", pc.coalesce(blocks.flatten(), by_id))
        return rows.filter(pc.is_valid(rows["block"]))

    def _author_clues(self) -> np.ndarray:
        """For each byline, the clue that it is to its co-authors: its surname and first initial."""
        keys = [f"{names[0].block} {''.join(names[0].given)[:1]}" if names else "" for names in self._readings]
        return as_clues(Kind.COAUTHOR, hashes(keys))[self._spelling]

    def _authors(self) -> _Held:
        named = np.array([bool(names) for names in self._readings], bool)[self._spelling]
        return _Held.of(self._article[named], self._author_clues()[named])

    def _given_names(self) -> _Held:
        clues = as_clues(Kind.GIVEN_NAME, hashes([_first_name(names) for names in self._readings]))
        return _Held(np.arange(len(self._bylines)), clues[self._spelling])

    def _emails(self) -> tuple[_Held, _Held]:
        """The bylines' addresses, and the same joined with their surnames."""
        rows = np.flatnonzero(pc.is_valid(self._bylines["email_key"]).to_numpy())
        keys = self._bylines["email_key"].drop_null().to_pylist()
        names = (self._readings[spelling] for spelling in self._spelling[rows])
        joined = [f"{key} {name[0].block if name else ''}" for key, name in zip(keys, names, strict=True)]
        return _Held(rows, as_clues(Kind.EMAIL, hashes(keys))), _Held(rows, as_clues(Kind.EMAIL, hashes(joined)))

    def _affiliations(self) -> _Held:
        return _Held.of(*_words_of(self._bylines["affiliation"], Kind.AFFILIATION, shortest=2))

    def _words(self) -> _Held:
        row, clue = _words_of(self._others["text"], Kind.WORD, shortest=4)
        return _Held.of(self._described[row], clue)

    def _references(self) -> _Held:
        cited = self._others["cited"].combine_chunks()
        citing = self._described[pc.list_parent_indices(cited).to_numpy()]
        return _Held.of(citing, as_clues(Kind.REFERENCE, cited.flatten().to_numpy()))


def _first_name(names: list[Reading]) -> str:
    return names[0].given[0] if names and names[0].given else ""


def _words_of(texts: pa.ChunkedArray, kind: Kind, shortest: int) -> tuple[np.ndarray, np.ndarray]:
    """The row and the clue of every word. Only its first seven letters count, which joins most of its forms."""
    texts = pc.utf8_lower(texts.cast(pa.large_string()).combine_chunks())
    split = pc.utf8_split_whitespace(pc.replace_substring_regex(texts, r"[^\pL\pN\s]+", " "))
    words = pc.dictionary_encode(split.flatten())
    stems = [folded(word)[:7] for word in words.dictionary.to_pylist()]
    word = words.indices.to_numpy()
    kept = np.array([len(stem) >= shortest or not stem.isascii() for stem in stems], bool)[word]
    return pc.list_parent_indices(split).to_numpy()[kept], as_clues(kind, hashes(stems))[word[kept]]
