"""Suggested reviewers in the terminal."""

import textwrap

from rich.console import Console

from commfind.outputs.terminal.printing import plain, print_table
from commfind.outputs.wording import counted
from commfind.results.reviewers.ranking import Reviewers

_PROPOSALS_SHOWN = 3
_NOTE_LENGTH = 600


def print_reviewers(found: Reviewers, console: Console) -> None:
    """The first few proposals, and every note."""
    suggestions, conflicts = found.suggestions, found.conflicts
    proposals = list(dict.fromkeys([*suggestions["proposal"], *conflicts["proposal"]]))
    for proposal in proposals[:_PROPOSALS_SHOWN]:
        rows = suggestions[suggestions["proposal"] == proposal]
        rows = rows.assign(
            author_name=rows["author_name"] + (" (" + rows["caution"].astype("str") + ")").fillna(""),
            closest=rows["closest_articles"].str.partition(" | ", expand=False).str[0],
        )
        listed = rows[["rank", "author_name", "institution", "last_year", "closest"]].to_numpy(object)
        headers = [">rank", "~name", "~institution", "last year", "~closest article"]
        print_table(console, f"Reviewers for proposal {proposal}", headers, listed)
        ruled_out = conflicts.loc[conflicts["proposal"] == proposal, ["author_name", "conflict"]]
        print_table(console, f"Ruled out for proposal {proposal}", ["~name", "~reason"], ruled_out.to_numpy(object))
    total = (
        f"{counted(len(suggestions), 'suggestion')} and {counted(len(conflicts), 'conflict')} "
        f"for {counted(len(proposals), 'proposal')}."
    )
    notes = (textwrap.shorten(note, _NOTE_LENGTH, placeholder=" ... (--out writes them all)") for note in found.notes)
    console.print("", *map(plain, [total, *notes]), sep="\n")
