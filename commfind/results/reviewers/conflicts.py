"""Who has a conflict of interest with a proposal, as far as the corpus shows. Where it is unsure, it errs to safety."""

import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import pandas as pd

from commfind.results.author_search import people_named
from commfind.results.organisations import organisations_named
from commfind.results.people import coauthors_on, institutions_on
from commfind.results.reader import Run
from commfind.results.reviewers.proposals import Proposal
from commfind.schema import tables
from commfind.schema.tables import Role


@dataclass(frozen=True)
class Conflicts:
    """Those of one proposal. Each gives the reason by the person's id."""

    excluded: dict[str, str] = field(default_factory=dict)
    doubtful: dict[str, str] = field(default_factory=dict)
    """These stay in the ranking, with a caution."""


Applicants = dict[str, list[str]]
"""For each applicant's name, the ids of all whom it may mean."""


def find_applicants(run: Run, proposals: Sequence[Proposal], note: Callable[[str], None]) -> Applicants:
    names = list(dict.fromkeys(name for proposal in proposals for name in proposal.applicants))
    applicants = _grouped(people_named(run, names), "name", "author_id")
    _note_unsure(names, applicants, note)
    return applicants


def conflicts_of(
    run: Run,
    proposals: Sequence[Proposal],
    applicants: Applicants,
    bylines: pd.DataFrame,
    since: int,
    note: Callable[[str], None],
) -> list[Conflicts]:
    """`bylines` are the `dated_bylines` of the applicants and of everyone to check.

    Co-authorships and institutions count from the year `since` on, and so do those of unknown date.
    """
    given = _given_institutions(run, proposals, note)
    theirs = bylines[bylines["author_id"].isin(set().union(*applicants.values()))]
    if theirs.empty and not given:
        return [Conflicts() for _ in proposals]
    teams = coauthors_on(run, theirs, max_team=sys.maxsize)
    teams = teams[(teams["last_year"] >= since).fillna(True)]
    coauthors = _grouped(teams, "author_id", ["coauthor_id", "coauthor_name", "last_year"])
    alike = people_named(run, teams["coauthor_name"].dropna().unique(), among=bylines["author_id"].unique())
    namesakes, posts = _grouped(alike, "name", "author_id"), recent_institutions(run, bylines, since)
    workplaces, staff = _grouped(posts, "author_id", "institution"), _grouped(posts, "institution", "author_id")

    def of(proposal: Proposal) -> Conflicts:
        found = Conflicts()
        people = [(name, person) for name in proposal.applicants for person in applicants[name]]
        for name, person in people:
            reason = "is the applicant" if len(applicants[name]) == 1 else "may be the applicant"
            found.excluded.setdefault(person, f"{reason} {name}")
        for name, person in people:
            whom = name if len(applicants[name]) == 1 else f"someone who may be {name}"
            for coauthor, written, year in coauthors[person]:
                found.excluded.setdefault(coauthor, f"wrote with {whom}" + ("" if pd.isna(year) else f" in {year}"))
                for namesake in namesakes[written]:
                    found.doubtful.setdefault(namesake, f"may be the {written} who wrote with {whom}")
        for institution in (name for text in proposal.institutions for name in given[text]):
            for colleague in staff[institution]:
                found.excluded.setdefault(colleague, f"is at {institution}, an institution of the proposal")
        for name, person in people:
            # Every namesake's employer would rule out half the field for a common name.
            sure = len(applicants[name]) == 1
            for institution in workplaces[person]:
                reason = f"is at {institution}, like {name if sure else f'someone who may be {name}'}"
                for colleague in staff[institution]:
                    (found.excluded if sure else found.doubtful).setdefault(colleague, reason)
        return found

    return [of(proposal) for proposal in proposals]


def recent_institutions(run: Run, bylines: pd.DataFrame, since: int) -> pd.DataFrame:
    """The institutions on these bylines from the year `since` on, and each author's last known ones, latest first."""
    found = institutions_on(run, bylines)
    is_last = found["last_year"] == found.groupby("author_id")["last_year"].transform("max")
    return found[(is_last | (found["last_year"] >= since)).fillna(True)].drop_duplicates(["author_id", "institution"])


def _given_institutions(run: Run, proposals: Sequence[Proposal], note: Callable[[str], None]) -> dict[str, list[str]]:
    texts = list(dict.fromkeys(text for proposal in proposals for text in proposal.institutions))
    found = organisations_named(run, Role.INSTITUTION, texts) if texts else {}
    if not run.has(tables.AFFILIATIONS) or not run.count(tables.AFFILIATIONS):
        note("This run knows no institutions, so nobody was checked for working at an applicant's.")
    elif unknown := [text for text in texts if not found[text]]:
        note(f"These institutions are not in the corpus, so nobody was ruled out for them: {'; '.join(unknown)}.")
    return found


def _note_unsure(names: Sequence[str], applicants: Applicants, note: Callable[[str], None]) -> None:
    if missing := [name for name in names if not applicants[name]]:
        note(f"These applicants are not in the corpus, so their co-authors are unknown: {'; '.join(missing)}.")
    if unsure := [f"{name} ({len(applicants[name])} people)" for name in names if len(applicants[name]) > 1]:
        note(
            "These applicants cannot be told from their namesakes, so all of those and their co-authors are ruled "
            f"out. Give an author's id in place of the name to be exact: {'; '.join(unsure)}."
        )


def _grouped(rows: pd.DataFrame, key: str, values: str | list[str]) -> dict[str, list]:
    """The values for each key, and an empty list for any other key."""
    found = defaultdict(list)
    for name, value in zip(rows[key].tolist(), rows[values].to_numpy(object).tolist(), strict=True):
        found[name].append(value)
    return found
