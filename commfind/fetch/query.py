"""What to ask OpenAlex for, what to keep of its answers, and how much that will come to."""

import gzip
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil
from statistics import fmean
from typing import Any

from pydantic import ValidationError

from commfind.errors import CommfindError
from commfind.fetch.api import PAGE_SIZE, Api, Parameters, Work, credits_for
from commfind.settings.graph import Years
from commfind.settings.section import Section, Words

LATER_FIELDS = ("authorships", "primary_location", "biblio", "keywords", "cited_by_count", "funders")
"""The fields that release 0.1.0 did not fetch, or kept only in part."""
FIELDS = (
    "id", "doi", "title", "publication_year", "type", "language", "primary_topic", "referenced_works",
    "abstract_inverted_index", *LATER_FIELDS,
)  # fmt: skip
_KEPT_PARTS = {
    "authorships": ("author", "raw_author_name", "institutions", "affiliations", "raw_affiliation_strings"),
    "institutions": ("id", "display_name", "ror", "country_code"),
    "primary_location": ("source",),
    "source": ("id", "display_name"),
    "keywords": ("display_name",),
}
"""The parts of these fields that a run reads. The API selects only whole fields."""
_FREE_CREDITS = 10_000
_FILTERS = {
    "subfield": ("primary_topic.subfield.id", r"\d{4}", "a subfield number such as 2403"),
    "topic": ("primary_topic.id", r"[Tt]\d+", "a topic id such as T10087"),
    "type": ("type", r"[A-Za-z-]+", "a type such as article"),
    "language": ("language", r"[A-Za-z]{2}", "a language code such as en"),
}


class SeedQuery(Section):
    """The seeds of a fetch. Each field is the option of that name."""

    subfield: Words = ()
    topic: Words = ()
    type: Words = ()
    language: Words = ()
    search: str | None = None
    years: Years | None = None
    sample: int | None = None
    seed: int = 2020


@dataclass(frozen=True)
class Estimate:
    """Works that several seeds share are counted for each, so all but `matches` and `seeds` tend to be too high."""

    matches: int
    seeds: int
    cited: int
    citing: int
    gigabytes: float
    days: float


def seed_query(**options: object) -> SeedQuery:
    """Check the options. Ids may be given as OpenAlex URLs."""
    try:
        query = SeedQuery.model_validate(options)
    except ValidationError as error:
        fault = error.errors()[0]
        problem = fault["msg"].removeprefix("Value error, ")
        raise CommfindError(f"--{fault['loc'][0]} {fault['input']} {problem}.") from None
    tidied = {}
    for option, (_, pattern, example) in _FILTERS.items():
        values = sorted({value.rsplit("/", 1)[-1].lower() for value in getattr(query, option)})
        if wrong := [value for value in values if not re.fullmatch(pattern, value)]:
            raise CommfindError(f"--{option} {wrong[0]} should be {example}.")
        if len(values) > PAGE_SIZE:
            raise CommfindError(f"--{option} has {len(values)} values. OpenAlex takes at most {PAGE_SIZE}.")
        tidied[option] = tuple(value.upper() if option == "topic" else value for value in values)
    return query.model_copy(update=tidied | {"search": (query.search or "").strip() or None})


def seed_requests(query: SeedQuery) -> list[Parameters]:
    """One request to page through by cursor or, since a sample has no cursor, one for each page of the sample."""
    if query.sample is None:
        return [_seeds(query) | {"cursor": "*"}]
    pages = range(1, ceil(query.sample / PAGE_SIZE) + 1)
    return [_seeds(query) | {"sample": query.sample, "seed": query.seed, "page": page} for page in pages]


def citing_requests(seeds: Sequence[str]) -> list[Parameters]:
    return [request | {"cursor": "*"} for request in _by_ids("cites", seeds)]


def cited_requests(works: Sequence[str]) -> list[Parameters]:
    return _by_ids("openalex", works)


def later_field_requests(works: Sequence[str]) -> list[Parameters]:
    return _by_ids("openalex", works, ("id", *LATER_FIELDS))


def _by_ids(name: str, ids: Sequence[str], fields: Sequence[str] = FIELDS) -> list[Parameters]:
    batches = ("|".join(ids[start : start + PAGE_SIZE]) for start in range(0, len(ids), PAGE_SIZE))
    return [{"filter": f"{name}:{batch}", "select": ",".join(fields)} for batch in batches]


def _seeds(query: SeedQuery) -> Parameters:
    filters = [
        f"{name}:{'|'.join(values)}" for key, (name, _, _) in _FILTERS.items() if (values := getattr(query, key))
    ]
    if query.years:
        filters.append("publication_year:{}-{}".format(*query.years))
    parameters = {"filter": ",".join(filters), "search": query.search, "select": ",".join(FIELDS)}
    return {name: value for name, value in parameters.items() if value}


def json_lines(works: Iterable[Work]) -> bytes:
    return "".join(json.dumps(_trimmed(work), separators=(",", ":")) + "\n" for work in works).encode()


def _trimmed(document: Work) -> Work:
    return {name: _kept(name, value) if name in _KEPT_PARTS else value for name, value in document.items()}


def _kept(name: str, value: Any) -> Any:
    if isinstance(value, list):
        return [_kept(name, entry) for entry in value]
    return value and _trimmed({part: value[part] for part in _KEPT_PARTS[name] if part in value})


def estimate(api: Api, query: SeedQuery) -> Estimate:
    """Scale a random page of seeds up to all of them. It takes two requests, as a sample's count is its own size."""
    seeds_request = _seeds(query)
    counted = api.page(seeds_request | {"select": "id", "per_page": 1})
    if not counted.total:
        raise CommfindError("OpenAlex has no work that passes all of these options. Loosen one of them.")
    drawn = api.page(seeds_request | {"sample": PAGE_SIZE, "seed": query.seed}).works
    seeds = min(counted.total, query.sample or counted.total)
    cited = round(seeds * fmean(len(work.get("referenced_works") or []) for work in drawn))
    citing = round(seeds * fmean(work.get("cited_by_count") or 0 for work in drawn))
    batches = ceil(seeds / PAGE_SIZE)
    credits = batches * credits_for(seeds_request) + batches + ceil(citing / PAGE_SIZE) + ceil(cited / PAGE_SIZE)
    work_bytes = len(gzip.compress(json_lines(drawn))) / len(drawn)
    gigabytes = (seeds + cited + citing) * work_bytes / 1e9
    return Estimate(counted.total, seeds, cited, citing, gigabytes, credits / (counted.daily_credits or _FREE_CREDITS))
