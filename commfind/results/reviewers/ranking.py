"""Ranking people by how close their articles are to each proposal."""

import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from commfind.algorithms.relevance import person_scores
from commfind.errors import CommfindError
from commfind.results.author_search import people_named
from commfind.results.people import dated_bylines
from commfind.results.reader import Run
from commfind.results.reviewers import proposals as reading
from commfind.results.reviewers.conflicts import Conflicts, conflicts_of, find_applicants
from commfind.results.reviewers.narrowing import records_to_compare
from commfind.results.reviewers.pool import Pool, pool_of, queries_of
from commfind.results.reviewers.reasons import with_reasons
from commfind.schema import tables

MIDDLE_AUTHOR = 0.4
"""The part that an article plays for an author who is neither its first nor its last."""
CLOSEST_ARTICLES = 3
_BATCH = 100
_RANKED = ["proposal", "rank", "author_id", "panel_member", "score", "closest", "caution", "conflict"]


@dataclass(frozen=True)
class Reviewers:
    suggestions: pd.DataFrame
    conflicts: pd.DataFrame
    """Everyone ruled out who is on the panel or, without a panel, who would have been among the suggestions."""
    notes: list[str]


@dataclass(frozen=True)
class _Candidates:
    ids: pd.Index
    members: np.ndarray
    """What each is called on the panel. Namesakes share an entry. Without a panel, each has their own id."""
    wrote: csr_array
    """Each one's part in each of `documents`."""
    documents: np.ndarray
    output: np.ndarray
    """Each one's summed parts in all their articles, inside the pool or not."""


def suggest_reviewers(
    run: Run,
    proposals: reading.Table,
    panel: reading.Table | None = None,
    top: int = 10,
    conflict_months: int = 48,
    active_years: int = 5,
) -> Reviewers:
    """The `top` people for each proposal. Both spans count back from the corpus's last year."""
    if not run.has(tables.AUTHORSHIPS):
        raise CommfindError("This run has no authors. Run it again with --authorships, or with exports that name them.")
    notes: list[str] = []
    asked = reading.read_proposals(proposals, notes.append)
    members = None if panel is None else _panel(run, reading.read_panel(panel, notes.append), notes.append)
    theirs = run.scan(tables.AUTHORSHIPS, "article_id", author_id=[] if members is None else members.index)
    last_year = min(pc.max(run.scan(tables.ARTICLES, "year")["year"]).as_py() or 9999, date.today().year)
    since, active_since = last_year - math.ceil(conflict_months / 12), last_year - active_years + 1
    with ThreadPoolExecutor(1) as beside:
        finding = beside.submit(find_applicants, run, asked, notes.append)
        queries = queries_of(run, asked)
        ids = records_to_compare(run, queries, required=theirs["article_id"].combine_chunks())
        pooling, in_pool = beside.submit(pool_of, run, queries, ids), _pool_bylines(run, ids)
        applicants, people = finding.result(), in_pool["author_id"].unique() if members is None else members.index
        bylines = dated_bylines(run, sorted(set(people).union(*applicants.values())))
        candidates = _candidates(in_pool, bylines, members, active_since)
        checked = bylines[bylines["author_id"].isin(set(candidates.ids).union(*applicants.values()))]
        conflicts, pool = conflicts_of(run, asked, applicants, checked, since, notes.append), pooling.result()

    rows = []
    for start in range(0, len(asked), _BATCH):
        closeness = pool.space.closeness(slice(start, min(start + _BATCH, len(asked))), candidates.documents)
        for place, scores in enumerate(person_scores(closeness, candidates.wrote, candidates.output)):
            ranked = _ranked(candidates, scores, closeness[place], conflicts[start + place], top, members is not None)
            rows += [(asked[start + place].id, *row) for row in ranked]
    found = with_reasons(run, pd.DataFrame(rows, columns=_RANKED), ids, checked)
    found = found if members is not None else found.drop(columns="panel_member")
    suggestions = found[found["conflict"].isna()].drop(columns="conflict").astype({"rank": int})
    ruled_out = found[found["conflict"].notna()].drop(columns=["rank", "caution"])
    scope = _scope(asked, pool, since, None if members is not None else active_since, set(suggestions["proposal"]))
    return Reviewers(suggestions.reset_index(drop=True), ruled_out.reset_index(drop=True), [*scope, *notes])


def _panel(run: Run, entries: Sequence[str], note: Callable[[str], None]) -> pd.Series:
    """By the id of each person who fits best, the entry on the panel."""
    found = people_named(run, entries)
    found = found[found["fit"] == found.groupby("name")["fit"].transform("min")].sort_values(["fit", "name"])
    counts = found["name"].value_counts()
    if found.empty:
        raise CommfindError(f"Nobody on the panel is in the corpus, which has no {entries[0]!r}. Check the names.")
    if missing := [entry for entry in entries if entry not in counts]:
        note(f"These panel members are not in the corpus, and so are not ranked: {'; '.join(missing)}.")
    if unsure := [f"{entry} ({counts[entry]} people)" for entry in entries if counts.get(entry, 0) > 1]:
        note(
            "These panel members cannot be told from their namesakes, of whom the closest is suggested. Give their "
            f"author_id to be exact: {'; '.join(unsure)}."
        )
    return found.drop_duplicates("author_id").set_index("author_id")["name"]


def _pool_bylines(run: Run, ids: pa.Array) -> pd.DataFrame:
    """Each `author_id` with their `part` in each `document` of the pool."""
    bylines = run.rows(tables.AUTHORSHIPS, "article_id author_id position", article_id=ids)
    bylines["document"] = pc.index_in(pa.array(bylines["article_id"], pa.string()), ids).to_numpy()
    last = bylines.groupby("document")["position"].transform("max")
    is_middle = ((bylines["position"] > 1) & (bylines["position"] < last)).fillna(False)
    return bylines.assign(part=np.where(is_middle, MIDDLE_AUTHOR, 1.0))


def _candidates(
    in_pool: pd.DataFrame, dated: pd.DataFrame, members: pd.Series | None, active_since: int
) -> _Candidates:
    """The panel, or else everyone in the pool who has an article from `active_since` on or of unknown date."""
    careers = dated.groupby("author_id")["year"].agg(["size", "max"])
    eligible = careers.index[(careers["max"] >= active_since).fillna(True)] if members is None else members.index
    bylines = in_pool[in_pool["author_id"].isin(eligible)]
    person, found = pd.factorize(bylines["author_id"], sort=True)
    documents, document = np.unique(bylines["document"], return_inverse=True)
    wrote = csr_array((bylines["part"].to_numpy(np.float32), (person, document)), (len(found), len(documents)))
    output = wrote.sum(axis=1) / np.diff(wrote.indptr) * careers["size"][found].to_numpy()
    return _Candidates(
        found, np.asarray(found if members is None else members[found], object), wrote, documents, output
    )


def _ranked(
    candidates: _Candidates, scores: np.ndarray, closeness: np.ndarray, conflicts: Conflicts, top: int, is_panel: bool
) -> Iterator[tuple[object, ...]]:
    """The rows of one proposal. A conflict of any of a panel member's namesakes rules the member out."""
    places = candidates.ids.get_indexer(list(conflicts.excluded))
    reasons = zip(places, conflicts.excluded.values(), strict=True)
    barred = {candidates.members[place]: reason for place, reason in reasons if place >= 0}
    seen, rank = set[str](), 0
    for place in np.argsort(-scores, kind="stable"):
        member, person = candidates.members[place], candidates.ids[place]
        is_full = rank == top or scores[place] <= 0
        if is_full and not (is_panel and barred.keys() - seen):
            return
        if member in seen or (is_full and member not in barred):
            continue
        seen.add(member)
        rank += member not in barred
        own = candidates.wrote.indices[candidates.wrote.indptr[place] : candidates.wrote.indptr[place + 1]]
        closest = own[np.argsort(-closeness[own], kind="stable")[:CLOSEST_ARTICLES]]
        cautions = [conflicts.doubtful.get(person)]
        if is_panel and (candidates.members == member).sum() > 1:
            cautions.append("may be a namesake of the panel member")
        caution, articles = "; ".join(filter(None, cautions)) or None, candidates.documents[closest].tolist()
        yield rank, person, member, round(float(scores[place]), 4), articles, caution, barred.get(member)


def _scope(
    asked: Sequence[reading.Proposal], pool: Pool, since: int, active_since: int | None, answered: set[str]
) -> list[str]:
    notes = [
        "Only this corpus was searched for conflicts: the applicants, their co-authors from "
        f"{since} on, and people at their institutions. Ask each reviewer about any others."
    ]
    if unchecked := sum(not (one.applicants or one.institutions) for one in asked):
        notes.append(
            f"{unchecked:,} of {len(asked):,} proposals name no applicant or institution, and were not checked."
        )
    if active_since is not None:
        notes.append(f"Everyone with an article from {active_since} on counts as active.")
    if references := sum(len(set(one.references)) for one in asked):
        notes.append(f"The corpus knows {pool.known_references:,} of the proposals' {references:,} references.")
    if empty := [one.id for one in asked if one.id not in answered]:
        notes.append(f"Nobody without a conflict has written anything close to these proposals: {'; '.join(empty)}.")
    return notes
