"""Ids in canonical form. The patterns suit Python, Arrow and Spark alike, so all three apply one set of rules."""

import re

from commfind.errors import CommfindError

NO_VALUE = r"^(NA|N/A|n/a|#N/A|NULL|null|None|NaN|nan|<NA>|\\N|)$"
"""What R, pandas, databases and spreadsheets write for a missing value."""

DECORATION = r"(?i)^(?:https?://)?(?:(?:dx\.|www\.)?doi\.org/|(?:api\.)?openalex\.org/(?:works/)?)|^doi:? *\b"
DOI = r"^10\.\d{4,9}/"
WHOLE_NUMBER = r"^(\d+)\.0$"
"""An integer id that went through a floating-point column."""

SEVERAL_IDS = r"^omid:.*?\bdoi:(\S+).*$|^(omid:\S+) .*$"
"""OpenCitations lists all of a work's ids in one cell. The DOI is the one that other sources share."""

ROUNDED = r"^\d([.,]\d+)?[Ee]\+\d+$"
"""What a spreadsheet leaves of a long number."""

IRREGULAR = rf"[/:]|\.0$|{NO_VALUE}"
"""A quick test: any id that a rule above would change matches this."""

DELETED_WORK = "W4285719527"
"""OpenAlex's stand-in for every deleted work."""

NO_AUTHOR_IDS = ("A9999999999", "A5317838346")
"""OpenAlex's stand-ins for unknown and for deleted authors."""

NO_AUTHOR_TEXTS = (
    "", "anonymous", "anon", "unknown", "no author", "no authors listed", "no author found",
    "no author name available", "no author id available",
)  # fmt: skip
"""In lower case and without brackets."""


def canonical_id(text: str) -> str:
    """One id as the tables spell it: without a URL prefix, and a DOI in lower case."""
    bare = re.sub(DECORATION, "", text.strip())
    return bare.lower() if re.match(DOI, bare) else bare


def rounded_id_error(where: str, value: str) -> CommfindError:
    return CommfindError(
        f"{where} has the id {value}: a spreadsheet has rounded a long number, and its digits are lost. "
        "Export the table again with its ids as text."
    )
