"""The readings of a whole column of names.

Millions of names are made of far fewer surnames and given names. So a plain surname is taken out of its name and read
once, and the rest is read once with a stand-in in its place.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commfind.people.name_fit import Reading, is_syllable, readings
from commfind.people.names import NOBODY, parse_name

_STAND_INS = ("Xyzzy", "Zhuang")
"""For any surname, and for one that is a Chinese syllable, beside which given names are read as syllables too."""
_ENDS_OF_NOBODY = {text[start:] for text in NOBODY for start in range(len(text))}
_REMEMBERED = 2**19


@dataclass(frozen=True)
class NameColumn:
    """An entry for each reading of each name, in the order of the rows. One that stands for nobody has no entry."""

    row: np.ndarray
    block: pa.Array
    form: np.ndarray
    """The entry's place in `forms`."""
    forms: list[Reading]
    """The distinct readings in order, without their block. A surname that is the block is left out too."""
    id: pa.Array
    """The id that is made from the whole name."""

    @property
    def is_home(self) -> np.ndarray:
        """Whether each entry's block is the whole surname."""
        return np.diff(self.row, prepend=-1) > 0


def read_names(written: pa.ChunkedArray) -> NameColumn:
    """What `readings` gives for each of these names."""
    names = written.fill_null("").combine_chunks()
    patterns, surnames = _patterns(names)
    encoded = pc.dictionary_encode(patterns)
    is_sound = np.array([_keeps_stand_in(pattern) for pattern in encoded.dictionary.to_pylist()], bool)
    has_stand_in = pc.and_(pc.is_valid(surnames), is_sound[encoded.indices.to_numpy()])

    encoded = pc.dictionary_encode(pc.if_else(has_stand_in, patterns, names))
    read = [_read(pattern) for pattern in encoded.dictionary.to_pylist()]
    entries = [entry for its in read for entry in its]
    starts = pa.array(np.cumsum([0, *map(len, read)]), pa.int32())
    of_rows = pa.ListArray.from_arrays(starts, np.arange(len(entries))).take(encoded.indices)
    row, entry = pc.list_parent_indices(of_rows).to_numpy(), of_rows.flatten().to_numpy()

    forms = sorted({form for _, form, _ in entries})
    places = {form: place for place, form in enumerate(forms)}
    blocks, given = (pa.array([each[part] for each in entries], pa.string()).take(entry) for part in (0, 2))
    block = pc.if_else(has_stand_in.take(row), surnames.take(row), blocks)
    surname = block.take(np.maximum.accumulate(np.arange(len(row)) * (np.diff(row, prepend=-1) > 0)))
    form = np.array([places[each] for _, each, _ in entries], np.int64)[entry]
    return NameColumn(row, block, form, forms, pc.binary_join_element_wise("name:", surname, given, ""))


def _patterns(names: pa.Array) -> tuple[pa.Array, pa.Array]:
    """Each name with a stand-in for its surname, and that surname as it is read. It is null if it is no plain word."""
    has_comma = pc.match_substring(names, ",")
    # The added marks give every name two parts.
    at_comma = pc.split_pattern(pc.binary_join_element_wise(names, "", ","), ",", max_splits=1)
    at_space = pc.split_pattern(pc.binary_join_element_wise("", names, " "), " ", max_splits=1, reverse=True)
    words = pc.dictionary_encode(pc.if_else(has_comma, pc.list_element(at_comma, 0), pc.list_element(at_space, 1)))
    read = [_plain_surname(word) for word in words.dictionary.to_pylist()]
    surnames, stand_ins = (pa.array([each[part] for each in read], pa.string()).take(words.indices) for part in (0, 1))
    first = pc.binary_join_element_wise(stand_ins, pc.list_element(at_comma, 1), ",")
    last = pc.binary_join_element_wise(pc.list_element(at_space, 0), stand_ins, " ")
    return pc.if_else(has_comma, first, last).fill_null(""), surnames


@lru_cache(maxsize=_REMEMBERED)
def _plain_surname(word: str) -> tuple[str | None, str | None]:
    """The word as a surname, and its stand-in, if it is read alike wherever it stands."""
    name = parse_name(f"Ann {word}") if word.isalpha() and word.istitle() else None
    if name is None or name.given != ("ann",) or name.surname in _ENDS_OF_NOBODY:
        return None, None
    return name.surname, _STAND_INS[is_syllable(name.surname)]


def _keeps_stand_in(pattern: str) -> bool:
    """Whether the stand-in is the whole surname, which after a particle or in a consortium's name it is not."""
    found = _read(pattern)
    return len(found) == 1 and found[0][0].title() in _STAND_INS and bool(found[0][1].given)


@lru_cache(maxsize=_REMEMBERED // 4)
def _read(written: str) -> list[tuple[str, Reading, str]]:
    """The block and the form of each reading, and what follows the surname in the name's id."""
    name = parse_name(written)
    given = name.id.removeprefix(f"name:{name.surname}") if name else ""
    return [
        (each.block, each._replace(block="", surname="" if each.surname == each.block else each.surname), given)
        for each in readings(written)
    ]
