"""Which author of a byline is meant where an export names one again, in another spelling."""

from collections.abc import Sequence

from commfind.folding import words


def only_bearer(names: Sequence[str], written: str) -> int | None:
    """The place of the one name, of the form `Surname, Given`, that may be written so. None if none or several may."""
    owner = words(written)
    bylines = [(words(name.partition(",")[0]), words(name.partition(",")[2])) for name in names]
    same = [place for place, (surname, given) in enumerate(bylines) if surname + given == owner]
    places = same or [place for place, byline in enumerate(bylines) if _could_be(*byline, owner)]
    return places[0] if len(places) == 1 else None


def spelled_in(names: Sequence[str], email: str) -> list[int]:
    """The places of the names whose surname the e-mail address spells. A short one must stand as a word of its own."""
    parts = words(email.partition("@")[0])
    surnames = ("".join(words(name.partition(",")[0])) for name in names)
    return [
        place
        for place, surname in enumerate(surnames)
        if surname in parts or (len(surname) > 4 and surname in "".join(parts))
    ]


def _could_be(surname: list[str], given: list[str], owner: list[str]) -> bool:
    """Whether the owner's name has a part of the surname that is no particle, and a word with the first initial."""
    shared = {word for word in surname if len(word) > 3 or len(surname) == 1} | {"".join(surname)}
    if not given or shared.isdisjoint(owner):
        return False
    return any(word[0] == given[0][0] for word in owner if word not in shared)
