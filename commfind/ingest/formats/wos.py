"""Web of Science's plain text, from the Core Collection and from its other collections."""

import re
from collections import defaultdict
from collections.abc import Iterator

import pyarrow as pa

from commfind.errors import CommfindError
from commfind.ingest.conventions import advice, wos_records
from commfind.ingest.conventions.named_columns import Fields
from commfind.ingest.decoding import streams
from commfind.ingest.decoding.streams import Source
from commfind.ingest.formats.registry import Sample, register
from commfind.ingest.records import ExportedRecord

_START = re.compile(r"\s*(FN .*\n\s*VR |(FN .*\n\s*)?PT [A-Za-z]+ *\n\s*[A-Z][A-Z0-9] )")
_RECORD = re.compile(r"^TI \S.*\n(?:.*\n)*?UT \S+ *\n(?:.*\n){0,9}?ER *$", re.MULTILINE)
_NEXT_FIELD = re.compile(r"\n(?![ \t])")
_TAGGED = re.compile(r"[A-Z][A-Z0-9](?:\s|$|(?=[A-Z][a-z]))")
_JOINTS = dict.fromkeys(wos_records.LISTS, "\n")


@register("web_of_science", "Web of Science plain text")
def read_plain_text(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    head = sample.head
    if not (_START.match(head) or ("\nER" in head and "\nUT " in head and _RECORD.search(head))):
        return None
    return sample.batches(_records(sample))


def _records(sample: Sample) -> Iterator[ExportedRecord]:
    fields, path = _tagged_fields(sample.source), sample.source.path
    # OpenAlex's website writes this layout too.
    if sample.head.lstrip().startswith("FN OpenAlex"):
        return advice.expecting_references(map(wos_records.record, fields), path, "OpenAlex", sample.tally)
    return wos_records.records(fields, path, sample.tally)


def _tagged_fields(source: Source) -> Iterator[Fields]:
    values: dict[str, list[str]] = {}
    current: list[str] = []
    first, following = 0, 1
    for field in (field for block in streams.blocks(source) for field in _NEXT_FIELD.split(block[:-1])):
        line, *indented = field.split("\n")
        number, following = following, following + 1 + len(indented)
        if line[:1] in " \t" and values:
            current += map(str.strip, (line, *indented))
            continue
        tag = line[:2].lower()
        if indented and (tag in ("er", "") or line[:2] in ("FN", "VR", "EF")) and any(map(str.strip, indented)):
            raise CommfindError(f"{source.path}, line {number + 1}: this indented text belongs to no record. Mend it.")
        if not line.strip() or (not values and line[:2] in ("FN", "VR", "EF")):
            continue
        if not _TAGGED.match(line):
            raise CommfindError(
                f"{source.path}, line {number}: {line[:60]!r} starts with no field tag and is not indented. "
                "Mend the line, or export the file from Web of Science again."
            )
        if tag == "er":
            yield from [_joined(values)] if values else []
            values = {}
        elif tag in ("pt", "ut") and tag in values:
            break
        else:
            first = first if values else number
            current = values.setdefault(tag, [])
            current += map(str.strip, (line[2:], *indented))
    if values:
        raise CommfindError(
            f"{source.path}, line {first}: this record does not end in ER, so the file is cut short or damaged. "
            "Export it again."
        )


def _joined(values: dict[str, list[str]]) -> Fields:
    return defaultdict(str, {tag: _JOINTS.get(tag, " ").join(filter(None, parts)) for tag, parts in values.items()})
