"""Merging bylines into people, under the two rules that no evidence overrides."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from commfind.people.identity.schemes import precedence


@dataclass(slots=True)
class Person:
    rows: list[int]
    articles: set[int]
    ids: dict[int, str]
    """Their id of each scheme, by the scheme's rank."""

    def may_be(self, other: Person) -> bool:
        """Two authors of one article are two people, and so are the holders of two ids of one scheme."""
        return self.articles.isdisjoint(other.articles) and self.ids.keys().isdisjoint(other.ids)


class Persons:
    """The person behind each row. Rows with the same key start as one person."""

    def __init__(self, keys: Sequence[object], articles: list[int], source_ids: list[str | None]) -> None:
        found: dict[object, Person] = {}
        self.of_row: list[Person] = []
        for row, (key, article, source_id) in enumerate(zip(keys, articles, source_ids, strict=True)):
            if key not in found:
                found[key] = Person([], set(), {precedence(source_id)[0]: source_id} if source_id else {})
            self.of_row.append(person := found[key])
            person.rows.append(row)
            person.articles.add(article)

    def merge(self, one: Person, other: Person) -> tuple[Person, Person]:
        """Add the person with fewer rows to the other, and return the one who stays and the one who was added."""
        stays, added = (one, other) if len(one.rows) >= len(other.rows) else (other, one)
        stays.rows += added.rows
        stays.articles |= added.articles
        stays.ids |= added.ids
        for row in added.rows:
            self.of_row[row] = stays
        return stays, added

    def numbers(self) -> tuple[np.ndarray, np.ndarray]:
        """The first row of each person, and each row's person. People are numbered in the order of those first rows."""
        numbered: dict[int, int] = {}
        person = np.array([numbered.setdefault(each.rows[0], len(numbered)) for each in self.of_row])
        return np.unique(person, return_index=True)[1], person
