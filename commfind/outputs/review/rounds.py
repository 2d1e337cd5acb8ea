"""What is recorded about a round of review, so that its ratings keep their meaning after any rerun."""

import re

from pydantic import BaseModel, ValidationError

from commfind.errors import CommfindError
from commfind.results.reader import Run

KEY_FILE = "key.json"
RATINGS_FILE = ".ratings.json"


class Item(BaseModel):
    """One cluster in one reviewer's workbook, with its measures when it was drawn."""

    code: str
    reviewer: str
    name: str
    cluster: int
    practice: bool
    size: int
    conductance: float | None
    ienr: float
    ienr_quartile: int | None = None
    jaccard: float | None = None
    convergent: bool | None = None
    selected: bool | None = None


class Design(BaseModel):
    """How to draw a sample. Each field is the option of that name."""

    reviewers: list[str]
    clusters: int
    stage: str
    band: str | None
    conductance: float
    high_share: float
    size_split: int | None
    overlap: int
    practice: int
    relevance: bool
    seed: int


class Round(BaseModel):
    number: int
    clustering: str
    digest: str
    design: Design
    items: list[Item]


class Rating(BaseModel):
    code: str
    score: int
    keywords: str
    relevance: str | None


class Ratings(BaseModel):
    """The valid ratings of a round, as last summarised."""

    ratings: list[Rating]


def review_folder(run: Run) -> str:
    return f"{run.folder}/review"


def round_folder(run: Run, number: int) -> str:
    return f"{review_folder(run)}/round-{number}"


def current_clustering(run: Run) -> tuple[str, str]:
    """The name and digest of the primary clustering."""
    name = run.settings.selection.primary
    return name, run.manifest["clusterings"][name]["digest"]


def is_current(run: Run, round_: Round) -> bool:
    return (round_.clustering, round_.digest) == current_clustering(run)


def key_files(run: Run) -> list[str]:
    folder = review_folder(run)
    paths = (file.path for file in run.files.under(folder))
    return [path for path in paths if re.search(rf"/review/round-\d+/{re.escape(KEY_FILE)}$", path)]


def last_ratings(run: Run, round_: Round) -> list[Rating]:
    path = f"{round_folder(run, round_.number)}/{RATINGS_FILE}"
    return load(run, path, Ratings).ratings if run.files.under(path) else []


def load[Record: BaseModel](run: Run, path: str, kind: type[Record]) -> Record:
    try:
        return kind.model_validate_json(run.files.local(path).read_bytes())
    except ValidationError:
        raise CommfindError(f"{path} is damaged. Restore it from a copy, or move it out of the run.") from None
