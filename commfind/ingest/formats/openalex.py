"""OpenAlex works: JSON Lines, pages of the API, and CSV."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, zip_longest
from typing import Any

import pyarrow as pa

from commfind.errors import CommfindError
from commfind.ingest.decoding import streams, tabular
from commfind.ingest.decoding.streams import Source
from commfind.ingest.decoding.tabular import Grid
from commfind.ingest.formats.registry import Sample, register
from commfind.ingest.linking import keys
from commfind.ingest.linking.identifiers import DELETED_WORK, canonical_id
from commfind.ingest.records import ExportedRecord, Tally, listed
from commfind.schema.record import Byline, Reference

Work = dict[str, Any]

FIELDS = (
    "id", "doi", "updated_date", "publication_year", "title", "display_name", "abstract_inverted_index", "authorships",
    "type", "language", "primary_topic", "primary_location",
)  # fmt: skip
"""The fields of a work that describe it, beside its references."""

_WORK_ID = re.compile(r"W\d+")


def _is_json(head: str) -> bool:
    has_work = re.search(r'"id"\s*:\s*"(?:https:\\?/\\?/openalex\.org\\?/)?W\d|"referenced_works"', head)
    return bool(has_work and re.match(r"\s*((```|//|#).*\n\s*)?[{\[]", head))


def _is_header(cells: Sequence[str]) -> bool:
    names = set(map(_field_name, cells))
    return "id" in names and any(name == "referenced_works" or name.startswith("authorships_") for name in names)


@register("openalex", "OpenAlex JSON")
def read_json(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    if not _is_json(sample.head):
        return None
    return sample.batches(_records(_json_works(sample.source), sample.source, sample.tally))


@register("openalex", "an OpenAlex table")
def read_table(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    grid = sample.table(_is_header)
    return sample.batches(_records(_table_works(grid), sample.source, sample.tally)) if grid else None


def as_record(work: Work, tally: Tally) -> ExportedRecord:
    """An author without an id is OpenAlex's way to say that it knows of none, and is left out."""
    authors = [entry.get("author") or {} for entry in work.get("authorships") or ()]
    biblio, venue = work.get("biblio") or {}, (work.get("primary_location") or {}).get("source") or {}
    cited = [_bare(reference) for reference in work.get("referenced_works") or () if reference]
    if deleted := cited.count(DELETED_WORK):
        tally.dropped["references to works that OpenAlex deleted"] += deleted
    return ExportedRecord(
        id=_bare(work["id"]),
        database="openalex",
        title=str(work.get("title") or work.get("display_name") or ""),
        year=str(work.get("publication_year") or ""),
        abstract=str(work.get("abstract") or _abstract(work.get("abstract_inverted_index"), tally)),
        doi=canonical_id(work.get("doi") or ""),
        type=work.get("type") or "",
        language=work.get("language") or "",
        subjects=listed(_bare(str(((work.get("primary_topic") or {}).get("subfield") or {}).get("id") or ""))),
        bylines=[Byline(f"openalex:{_bare(one['id'])}", one.get("display_name")) for one in authors if one.get("id")],
        references=[Reference(one, [keys.BY_ID + one]) for one in cited if one != DELETED_WORK],
        journal=venue.get("display_name") or "",
        volume=biblio.get("volume") or "",
        pages=(biblio.get("first_page") or "",),
        version=work.get("updated_date") or "",
    )


def _records(works: Iterable[tuple[int, Work]], source: Source, tally: Tally) -> Iterator[ExportedRecord]:
    has_references = False
    for line, work in works:
        try:
            record = as_record(work, tally)
        except AttributeError, KeyError, TypeError:
            record = None
        if not record or not _WORK_ID.fullmatch(record.id):
            raise CommfindError(
                f"{source.path}, line {line}: {str(work)[:60]!r} is no OpenAlex work with an id such as W123 and "
                "fields of the usual types. Remove it, or download the file again."
            )
        has_references = has_references or "referenced_works" in work
        yield record
    if not has_references:
        tally.without_references[
            f"{source.path} is an OpenAlex export without references. Export it again with the field "
            "referenced_works, or let `commfind fetch` download the works."
        ] = 1


def _json_works(source: Source) -> Iterator[tuple[int, Work]]:
    for line, document in _documents(source):
        works = document.get("results", [document]) if isinstance(document, dict) else document
        yield from ((line, work) for work in (works if isinstance(works, list) else [works]))


def _documents(source: Source) -> Iterator[tuple[int, Any]]:
    """A document a line or, if the first line leaves a bracket open at its end, one for the whole file."""
    lines = ((number, line) for number, line in enumerate(streams.lines(source), 1) if line.strip())
    first = next(lines)
    if first[1].rstrip()[-1] not in "{[,":
        yield from ((number, _loads(line, source, number)) for number, line in chain([first], lines))
        return
    text = ""
    for block in streams.blocks(source):
        if len(text := text + block) > streams.MAX_LINE:
            raise CommfindError(
                f"{source.path} is one JSON document of over {streams.MAX_LINE:,} characters, which is the limit. "
                "Save it as JSON Lines, with one work a line."
            )
    yield 1, _loads(text, source, 1)


def _loads(text: str, source: Source, line: int) -> Any:
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise CommfindError(
            f"{source.path}, line {line + getattr(error, 'lineno', 1) - 1}: the JSON is cut short or damaged "
            f"({getattr(error, 'msg', 'nested too deeply')}). Download the file again."
        ) from None


def _table_works(grid: Grid) -> Iterator[tuple[int, Work]]:
    names = [_field_name(cell) for cell in grid.header]
    for line, cells in tabular.rows(grid):
        if len(cells) != len(names):
            raise tabular.wrong_width(grid, line, cells)
        work: Work = dict(zip(names, map(str.strip, cells), strict=True))
        if "referenced_works" in work:
            work["referenced_works"] = _WORK_ID.findall(work["referenced_works"])
        ids, people = (work.get(f"authorships_author_{part}", "").split("|") for part in ("id", "display_name"))
        work["authorships"] = [
            {"author": {"id": "".join(re.findall(r"A\d+", author)), "display_name": name}}
            for author, name in zip_longest(ids, people if len(people) == len(ids) else ())
        ]
        work["primary_topic"] = {"subfield": {"id": work.get("primary_topic_subfield_id")}}
        work["primary_location"] = {"source": {"display_name": work.get("primary_location_source_display_name")}}
        work["biblio"] = {part: work.get(f"biblio_{part}") for part in ("volume", "first_page")}
        yield line, work


def _field_name(cell: str) -> str:
    return re.sub(r"\W+", "_", cell.strip().lower())


def _abstract(index: Any, tally: Tally) -> str:
    """The text of `{"word": [positions]}`, which may itself come as a JSON string."""
    try:
        index = (json.loads(index) if index and isinstance(index, str) else index) or {}
        index = index["InvertedIndex"] if isinstance(index.get("InvertedIndex"), dict) else index
        placed = {place: word for word, places in index.items() for place in places or ()}
        return " ".join([placed[place] for place in sorted(placed)])
    except ValueError, AttributeError, TypeError:
        tally.dropped["abstracts whose word index is damaged"] += 1
        return ""


def _bare(url: str) -> str:
    return url.rpartition("/")[2]
