"""The one spelling of an id. Python, Arrow and Spark all apply `RULES`, so its patterns suit all three."""

import re
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from commfind.errors import CommfindError

SPACES = " \t\r\n\f\v\x85\u00a0\u2007\u2009\u2028\u2029\u202f\u3000\ufeff"
NO_VALUE = r"^(NA|N/A|n/a|#N/A|NULL|null|None|NaN|nan|<NA>|\\N|-|)$"
"""What R, pandas, databases and spreadsheets write for a missing value."""

DECORATION = r"(?i)^(?:https?://)?(?:(?:dx\.|www\.)?doi\.org/|(?:api\.)?openalex\.org/(?:works/)?)"
DOI = r"^10\.\d{4,9}/"
WHOLE_NUMBER = r"^(\d+)\.0$"
"""An integer id that went through a floating-point column."""

ROUNDED = r"^\d([.,]\d+)?[Ee]\+\d+$"
"""What a spreadsheet leaves of a long number."""


class Rule(NamedTuple):
    pattern: str
    replacement: str | None
    """What replaces the match. None puts the whole id in lower case."""


RULES = (
    # OpenCitations lists all of a work's ids in one cell. The DOI is the one that other sources share.
    Rule(r"(?s)^omid:\S* (?:.* )?doi:(\S+).*$", r"\1"),
    Rule(r"(?s)^(omid:\S+) .*$", r"\1"),
    Rule(r"(?i)^doi:? *(10\.\d{4,9}/|https?://)", r"\1"),
    Rule(DECORATION, ""),
    Rule(WHOLE_NUMBER, r"\1"),
    Rule(DOI, None),
)
"""They apply in this order to an id without `SPACES` around it. What then matches `NO_VALUE` is no id."""
MARKS = ("/", ":", ".0")
"""No rule changes an id that has none of these, which spares most ids the regular expressions."""
_COMPILED = [(re.compile(pattern, re.ASCII), replacement) for pattern, replacement in RULES]
_MISSING = re.compile(NO_VALUE)

DELETED_WORK = "W4285719527"
"""OpenAlex's stand-in for every deleted work."""

NO_AUTHOR_IDS = ("A9999999999", "A5317838346")
"""OpenAlex's stand-ins for unknown and for deleted authors."""

NO_AUTHOR_TEXTS = (
    "", "anonymous", "anon", "unknown", "no author", "no authors listed", "no author found",
    "no author name available", "no author id available",
)  # fmt: skip
"""What sources write in place of an author, in lower case and without brackets."""


def canonical_id(text: str) -> str:
    """One id as the tables spell it, such as a DOI in lower case and without a URL prefix. A missing id is empty."""
    text = text.strip(SPACES)
    for pattern, replacement in _COMPILED if any(mark in text for mark in MARKS) else ():
        if pattern.match(text):
            text = text.lower() if replacement is None else pattern.sub(replacement, text)
    return "" if _MISSING.match(text) else text


def canonical_ids(ids: pa.ChunkedArray) -> pa.ChunkedArray:
    """`canonical_id` for an Arrow column. A missing id is null."""
    if pc.all(pc.ascii_is_decimal(ids), min_count=0).as_py():
        return ids
    ids = pc.utf8_trim(ids, SPACES)
    has_marks = any(pc.any(pc.match_substring(ids, mark)).as_py() for mark in MARKS)
    for pattern, replacement in RULES if has_marks else ():
        if not pc.any(matches := pc.match_substring_regex(ids, pattern)).as_py():
            continue
        if replacement is None:
            ids = pc.if_else(matches, pc.utf8_lower(ids), ids)
        else:
            ids = pc.replace_substring_regex(ids, pattern, replacement)
    return missing_as_null(ids)


def missing_as_null(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    missing = pc.match_substring_regex(cells, NO_VALUE)
    return pc.if_else(missing, pa.nulls(len(cells), pa.string()), cells) if pc.any(missing).as_py() else cells


def refuse_rounded(ids: pa.ChunkedArray, where: str) -> None:
    suspects = ids.filter(pc.match_substring(ids, "+"))
    if len(rounded := suspects.filter(pc.match_substring_regex(suspects, ROUNDED))):
        raise rounded_id_error(where, rounded[0].as_py())


def rounded_id_error(where: str, value: str) -> CommfindError:
    return CommfindError(
        f"{where} has the id {value}: a spreadsheet has rounded a long number, and its digits are lost. "
        "Export the table again with its ids as text."
    )
