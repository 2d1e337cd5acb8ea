"""Where several columns could hold a table's ids, choose the one whose ids join the other columns of ids."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

from commfind.errors import CommfindError
from commfind.ingest.columns import CITATIONS, are_partners, simplified

_CLOSE = 0.8
"""A column that fits at least this well, beside the best one, may be the right one too."""
_MOST_COMBINATIONS = 20_000


@dataclass(frozen=True)
class Slot:
    """One role in one table, such as the citing end of links.csv."""

    where: str
    role: str
    candidates: Mapping[int, str]
    """The name of each column that could play it, by a number that no other column has. The likeliest is first."""


def choose_columns(slots: Sequence[Slot], overlaps: Mapping[frozenset[int], int], alike: Collection[int]) -> list[int]:
    """The number of the column for each slot, or an error that names the candidates.

    `overlaps` counts the ids that occur in exactly each set of columns. The columns in `alike` never contradict the
    first candidate of their slot, so there is no wrong choice between them.
    """

    @cache
    def agreement(one: int, other: int) -> float:
        """The number of shared ids times their share. A column with few values, or with counts, scores low."""
        shared = sum(count for columns, count in overlaps.items() if one in columns and other in columns)
        either = sum(count for columns, count in overlaps.items() if one in columns or other in columns)
        return shared * shared / either if shared else 0

    def total(columns: Sequence[int]) -> float:
        pairs = combinations(zip(slots, columns, strict=True), 2)
        return sum(agreement(one, other) for (left, one), (right, other) in pairs if left.role != right.role)

    if math.prod(len(slot.candidates) for slot in slots) > _MOST_COMBINATIONS:
        widest = max(slots, key=lambda slot: len(slot.candidates))
        raise _undecided(widest, list(widest.candidates))
    chosen = list(max(product(*(slot.candidates for slot in slots)), key=total))
    for place, slot in enumerate(slots):
        others = {column: its for its, column in zip(slots, chosen, strict=True) if its.role != slot.role}
        fits = {column: sum(agreement(column, other) for other in others) for column in slot.candidates}
        close = [column for column, fit in fits.items() if fit >= _CLOSE * max(fits.values())]
        first = next(iter(slot.candidates))
        is_safe = all(column == first or column in alike for column in close)
        # Where no id of the articles joins, a later check says so and shows examples.
        if len(close) > 1 and not is_safe and (any(fits.values()) or slot.role in CITATIONS.required):
            chosen[place] = _by_name(slot, close, [its.candidates[column] for column, its in others.items()])
    return chosen


def _by_name(slot: Slot, close: list[int], others: list[str]) -> int:
    """Among columns that join equally well, the only one whose name says that it belongs with the `others`.

    The name `id` says nothing, since it is as often the number of the row.
    """
    names = {column: name for column in close if (name := simplified(slot.candidates[column])) != "id"}
    if slot.role in CITATIONS.required:
        telling = [column for column, name in names.items() if any(are_partners(name, other) for other in others)]
    else:
        telling = [column for column, name in names.items() if any(name in simplified(other) for other in others)]
        telling = telling or (list(names) if slot.role == "article_id" else [])
    if len(telling) != 1:
        raise _undecided(slot, close)
    return telling[0]


def _undecided(slot: Slot, close: list[int]) -> CommfindError:
    names = [slot.candidates[column] for column in close]
    return CommfindError(
        f"In {slot.where}, the columns {' and '.join(names)} fit equally well as `{slot.role}`, and their ids do not "
        f"tell which is meant. Choose one, as in --set input.columns.{slot.role}={names[-1]}."
    )
