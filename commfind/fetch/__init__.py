"""A corpus from the OpenAlex API: the seeds, the works that cite them and the works that they cite."""

import gzip
import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from itertools import count, islice
from pathlib import Path

from commfind.errors import CommfindError
from commfind.fetch.api import Api
from commfind.fetch.query import (
    SeedQuery,
    cited_requests,
    citing_requests,
    json_lines,
    later_field_requests,
    seed_requests,
)
from commfind.fetch.state import STATE_FILE, State, open_state
from commfind.files import LocalFiles
from commfind.ingest.conventions.fields import without_url

SEEDS_FILE = ".seeds.txt"
"""Hidden, so that a run on the folder does not take it for an input."""

_CONNECTIONS = 4
_PAGES_PER_FILE = 200

Progress = Callable[[str, int], None]
"""Told the step (`seeds`, `citing`, `cited` or `fields`) and the number of works so far."""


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
            state.begin(seed_requests(query), step="seeds", query=query.model_dump(), has_all_fields=True)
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
        if state.fact("step") == "done":
            state.shrink()
        corpus = Corpus(**state.fact("corpus"))
    if lost := [name for name in (*corpus.files, SEEDS_FILE) if not (folder / name).exists()]:
        raise CommfindError(f"{folder} has lost {lost[0]} since it was fetched. Fetch again into a new folder.")
    return corpus


def lacks_fields(folder: Path) -> bool:
    """Whether release 0.1.0 began this fetch, so that it lacks journals, affiliations, funders and more."""
    with open_state(folder) as state:
        return not state.fact("has_all_fields")


def add_fields(api: Api, corpus: Corpus, folder: Path, progress: Progress) -> int:
    """Add the missing fields, file by file, and count the works that got them. Works and references stay the same."""
    with open_state(folder) as state:
        added: dict[str, int] = state.fact("added") or {}
        for name in (name for name in corpus.files if name not in added):
            works = [json.loads(line) for line in gzip.decompress((folder / name).read_bytes()).splitlines()]
            if state.fact("step") != "fields":
                state.shrink()
                state.begin(later_field_requests([without_url(work["id"]) for work in works]), step="fields")
            _download(api, state, lambda step, so_far: progress(step, sum(added.values()) + so_far))
            answers = (json.loads(line) for page in state.pages() for line in page.splitlines())
            fields = {answer["id"]: answer for answer in answers}
            _write_hidden(folder, name, json_lines(work | fields.get(work["id"], {}) for work in works))
            (folder / f".{name}").replace(folder / name)
            added[name] = sum(work["id"] in fields for work in works)
            state.begin([], step="done", added=added)
        state.begin([], has_all_fields=True)
        state.shrink()
    return sum(added.values())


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
    seeds, pages, names = state.seeds(), state.pages(), []
    for number in count(1):
        if not (lines := b"".join(islice(pages, _PAGES_PER_FILE))):
            break
        names.append(f"works-{number:05}.jsonl.gz")
        _write_hidden(folder, names[-1], lines)
    LocalFiles().write(str(folder / SEEDS_FILE), "".join(f"{seed}\n" for seed in seeds).encode())
    for name in names:
        (folder / f".{name}").replace(folder / name)
    return Corpus(len(seeds), state.works(), len(state.missing()), names)


def _write_hidden(folder: Path, name: str, lines: bytes) -> None:
    """Write a file under a name that a run passes over, until it is renamed."""
    LocalFiles().write(str(folder / f".{name}"), gzip.compress(lines, compresslevel=6, mtime=0))
