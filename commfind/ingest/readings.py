"""How each kind of input was read, as run.json stores it and as one line for people."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

_MOST_NAMED = 8


@dataclass(kw_only=True)
class Reading:
    """The files of one kind that were read in the same way. It names no folder, since reports repeat it."""

    kind: str
    """`exports`, or the name of a plain table."""
    format: str
    files: list[str] = field(default_factory=list)
    columns: dict[str, str] = field(default_factory=dict)
    """The table's own name for the column in each role."""
    rivals: dict[str, list[str]] = field(default_factory=dict)
    """The other columns that may hold the ids of a role, until one has been chosen."""
    unused_columns: list[str] = field(default_factory=list)
    unused_sheets: list[str] = field(default_factory=list)
    encodings: list[str] = field(default_factory=list)
    """Those other than Unicode."""
    guessed_encoding: bool = False
    remarks: list[str] = field(default_factory=list)
    rows: int = 0
    """For exports, the number of different records."""
    sought: int = 0
    """The references of records, the works that citations name, or the rows of another table."""
    matched: int = 0
    """How many of those were found among the articles."""

    @property
    def key(self) -> str:
        """What the readings have in common that make one line."""
        return repr((self.kind, self.format, self.columns, self.rivals))

    @property
    def rival_names(self) -> list[str]:
        return [name for names in self.rivals.values() for name in names]

    def stored(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value or name == "rows"}

    def absorb(self, other: Reading) -> None:
        """Add the files and counts of a reading with the same key."""
        for part in ("unused_columns", "unused_sheets", "encodings", "remarks"):
            setattr(self, part, _once(getattr(self, part), getattr(other, part)))
        self.files = sorted(self.files + other.files)
        self.guessed_encoding |= other.guessed_encoding
        self.rows += other.rows

    def settled(self, chosen: Mapping[str, str]) -> Reading:
        """The reading once these columns have been chosen for their roles."""
        columns = self.columns | dict(chosen)
        others = [name for name in (*self.columns.values(), *self.rival_names) if name not in columns.values()]
        return replace(self, columns=columns, rivals={}, unused_columns=_once(others, self.unused_columns))


def input_lines(manifest: Mapping[str, Any]) -> list[str]:
    """A line for each kind of input of a stored run. A run of format 1 has only its match rate to tell."""
    facts = manifest["reading"]
    if "readings" not in manifest and facts.get("references"):
        return [f"{_share(facts['matched_references'], facts['references'], 'reference')} matched a record."]
    return _once([input_line(Reading(**stored)) for stored in manifest.get("readings", ())])


def input_line(reading: Reading) -> str:
    files = reading.files[0] if len(reading.files) == 1 else counted(len(reading.files), "file")
    origin = f"{reading.format}, {files}" if reading.files else reading.format
    sentences = [f"{reading.kind.capitalize()} ({origin}): {_counts(reading)}.", _match_rate(reading)]
    if reading.encodings:
        advice = ", which is a guess; if names look wrong, set input.encoding" if reading.guessed_encoding else ""
        sentences.append(f"Read as {' and '.join(reading.encodings)}{advice}.")
    if reading.columns:
        roles = (role if role == name else f"{role} = {name}" for role, name in reading.columns.items())
        sentences.append(f"Columns: {', '.join(roles)}.")
    for noun, names in (("Columns", reading.unused_columns), ("Sheets", reading.unused_sheets)):
        if names:
            more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
            sentences.append(f"{noun} not used: {', '.join(names[:_MOST_NAMED])}{more}.")
    return " ".join(filter(None, [*sentences, *reading.remarks]))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _counts(reading: Reading) -> str:
    return counted(reading.rows, "record" if reading.kind in ("exports", "articles") else "row")


def _match_rate(reading: Reading) -> str:
    if not reading.sought:
        return ""
    if reading.kind == "citations":
        return f"There is a record for {_share(reading.matched, reading.sought, 'citing or cited work')}."
    if reading.kind == "authorships":
        return f"{_share(reading.matched, reading.sought, 'row')} matched an article of the run."
    return f"{_share(reading.matched, reading.sought, 'reference')} matched a record."


def _share(part: int, whole: int, noun: str) -> str:
    return f"{part:,} of {counted(whole, noun)} ({part / whole:.1%})"


def _once(*lists: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(name for names in lists for name in names))
