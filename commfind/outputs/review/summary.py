"""The ratings of each round, saved beside its workbooks and offered to the report."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import pandas as pd

from commfind.errors import CommfindError
from commfind.outputs.review import rounds
from commfind.outputs.review.rounds import Item, Rating, Ratings, Round
from commfind.outputs.spreadsheet import csv_bytes
from commfind.results.reader import Run
from commfind.written import Writer

RATINGS_TABLE = "ratings.csv"
_RATING = ["cluster", "reviewer", "score", "keywords", "relevance"]
_MEASURES = ["size", "conductance", "ienr", "ienr_quartile", "jaccard", "convergent", "selected"]


@dataclass(frozen=True)
class Summary:
    round: Round
    rated: pd.DataFrame
    """A row for each valid rating, with the cluster's measures when it was drawn."""
    problems: list[str]


def summarize_rounds(run: Run, say: Callable[[str], None]) -> tuple[list[Summary], list[str]]:
    """Read the workbooks, which stay as they are, and save each round's ratings. Also names the files of no use."""
    from commfind.outputs.review.reading import check_ratings, read_entries

    drawn = sorted((rounds.load(run, path, Round) for path in rounds.key_files(run)), key=lambda round_: round_.number)
    if not drawn:
        raise CommfindError(f"{run.folder} has no review yet. Start one with `commfind review sample`.")
    codes = {item.code for round_ in drawn for item in round_.items}
    entries, unusable = read_entries(run, codes)
    summaries = []
    for round_ in drawn:
        ratings, problems = check_ratings(round_, entries, rounds.last_ratings(run, round_))
        rated, folder = _rated(round_.items, ratings), rounds.round_folder(run, round_.number)
        run.files.write(f"{folder}/{rounds.RATINGS_FILE}", Ratings(ratings=ratings).model_dump_json().encode())
        Writer(run.files, say).write(f"{folder}/{RATINGS_TABLE}", csv_bytes(rated.assign(digest=round_.digest)))
        summaries.append(Summary(round_, rated, problems))
    return summaries, unusable


def current_scores(run: Run) -> pd.DataFrame | None:
    """The ratings last summarised for the run's present primary clustering, or None. No workbook is opened.

    The columns are cluster, reviewer, score, keywords and relevance. Where a reviewer rated a cluster in two rounds,
    the later rating stands.
    """
    tables = {}
    for path in rounds.key_files(run):
        with suppress(CommfindError):  # `review summarize` names a damaged record; a report can do without it.
            round_ = rounds.load(run, path, Round)
            if rounds.is_current(run, round_) and (ratings := rounds.last_ratings(run, round_)):
                tables[round_.number] = _rated(round_.items, ratings)[_RATING]
    if not tables:
        return None
    scores = pd.concat(tables[number] for number in sorted(tables)).drop_duplicates(_RATING[:2], keep="last")
    return scores.sort_values(_RATING[:2], ignore_index=True)


def _rated(items: list[Item], ratings: list[Rating]) -> pd.DataFrame:
    by_code = {item.code: dict(item) for item in items}
    rows = [by_code[rating.code] | dict(rating) for rating in ratings if rating.code in by_code]
    return pd.DataFrame(rows, columns=_RATING + _MEASURES).sort_values(_RATING[:2], ignore_index=True)
