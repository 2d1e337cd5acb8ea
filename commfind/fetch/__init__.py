"""A corpus from the OpenAlex API: the seeds, the works that cite them and the works that they cite."""

import gzip
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from itertools import count, islice
from pathlib import Path

from commfind.errors import CommfindError
from commfind.fetch.api import Api
from commfind.fetch.query import SeedQuery, cited_requests, citing_requests, seed_requests
from commfind.fetch.state import STATE_FILE, State, open_state
from commfind.files import LocalFiles

SEEDS_FILE = ".seeds.txt"
"""Hidden, so that a run on the folder does not take it for an input."""

_CONNECTIONS = 4
_PAGES_PER_FILE = 200

Progress = Callable[[str, int], None]
"""Told the step (`seeds`, `citing` or `cited`) and the number of works so far."""


@dataclass(frozen=True)
class Corpus:
    seeds: int
    works: int
    unavailable: int
    """Works that seeds cite and that OpenAlex no longer lists."""
    files: list[str]


def begun_query(folder: Path) -> SeedQuery | None:
    """The query of the fetch in this folder, or None where the folder is free for a new one."""
    if (folder / STATE_FILE).exists():
        with open_state(folder) as state:
            if query := state.fact("query"):
                return SeedQuery.model_validate(query)
    if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
        raise CommfindError(f"{folder} holds other files, which a run would read too. Name a new or empty folder.")
    return None


def fetch_corpus(api: Api, query: SeedQuery, folder: Path, progress: Progress) -> Corpus:
    """Fetch, or go on fetching. The works appear in the folder only once all are there."""
    with open_state(folder) as state:
        if state.fact("step") is None:
            state.begin(seed_requests(query), step="seeds", query=query.model_dump())
        if state.fact("step") == "seeds":
            _download(api, state, progress)
            state.begin(citing_requests(state.seeds()), step="citing")
        # Citing works come first: many are also cited, and then need no request of their own.
        if state.fact("step") == "citing":
            _download(api, state, progress)
            state.begin(cited_requests(state.missing()), step="cited")
        if state.fact("step") == "cited":
            _download(api, state, progress)
            state.begin([], step="done", corpus=asdict(_write_corpus(state, folder)))
        state.shrink()
        corpus = Corpus(**state.fact("corpus"))
    if lost := [name for name in (*corpus.files, SEEDS_FILE) if not (folder / name).exists()]:
        raise CommfindError(f"{folder} has lost {lost[0]} since it was fetched. Fetch again into a new folder.")
    return corpus


def _download(api: Api, state: State, progress: Progress) -> None:
    step, works = state.fact("step"), state.works()
    pool = ThreadPoolExecutor(_CONNECTIONS)
    try:
        while requests := state.pending(_CONNECTIONS):
            answers = [pool.submit(api.page, parameters) for _, parameters in requests]
            # Pages that arrived are paid for, so they are saved before another's failure is raised.
            for (number, parameters), answer in zip(requests, answers, strict=True):
                if answer.exception() is None:
                    works += state.save(number, parameters, answer.result(), seeds=step == "seeds")
            progress(step, works)
            for answer in answers:
                answer.result()
    finally:
        pool.shutdown(wait=False)


def _write_corpus(state: State, folder: Path) -> Corpus:
    files, seeds, pages, names = LocalFiles(), state.seeds(), state.pages(), []
    for number in count(1):
        if not (lines := b"".join(islice(pages, _PAGES_PER_FILE))):
            break
        names.append(f"works-{number:05}.jsonl.gz")
        files.write(str(folder / f".{names[-1]}"), gzip.compress(lines, compresslevel=6, mtime=0))
    files.write(str(folder / SEEDS_FILE), "".join(f"{seed}\n" for seed in seeds).encode())
    for name in names:
        (folder / f".{name}").replace(folder / name)
    return Corpus(len(seeds), state.works(), len(state.missing()), names)
