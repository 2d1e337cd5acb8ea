"""References as Web of Science writes them: `Roe AB, 1997, J EXAMPLES, V34, P347, DOI 10.1000/x`."""

import re

from commfind.ingest.linking import keys
from commfind.ingest.remembering import remembered
from commfind.schema.record import Reference

_YEAR = re.compile(r", (\d{4})(?:, |$)")
_PLACE = re.compile(
    r"(?:, V(\d[\w -]{0,11}|[IVXLC]+|[A-Z]{1,3}[ -]?\d+)(?=,|$))?"
    r"(?:, [A-Za-z]{1,6}(?=, P\d))?(?:, (?:[Pp]|ARTN )([A-Za-z]{0,3}\d[^\s,]{0,15})(?=,|$))?"
)
_PLACE_START = re.compile(r", (?:V(?:\d|[IVXLC]+(?:,|$)|[A-Z]{1,3}[ -]?\d)|(?:[Pp]|ARTN )[A-Za-z]{0,3}\d)")
_DOI = re.compile(r"10\.\d{4,9}/\S+")
_ARTICLE_NUMBER = re.compile(r"\b(?:ARTN|UNSP) (\w+)")
_NO_WORK = re.compile(r"(?:THESIS|COMMUNICATION|UNPUB|IN PRESS|PREPRINT|REPORT|ARXIV|)", re.IGNORECASE)
"""A source that tells no work from another, unless an author comes with it."""
_LATIN = re.compile(r"[A-Za-z][\x20-\u024f]*$")


@remembered
def parse_reference(text: str) -> Reference:
    """Any part may be missing. Author and source may be in two scripts, and a title may stand last."""
    cited, _, links = text.partition(", DOI ")
    dois = _dois(links) if links else []
    if not (dated := _YEAR.search(padded := f", {cited}")):
        author = cited.partition(", ")[0]
        is_named = _author(author) and _names_a_work(author, cited)
        return keys.reference(text, dois=dois, wording=cited if is_named else "")
    author, rest = _author(padded[2 : dated.start()]), padded[dated.end() :]
    source, volume, page, title = rest, "", "", ""
    if (start := _PLACE_START.search(rest)) and (place := _PLACE.match(rest, start.start())) and place[0]:
        source, volume, page, title = rest[: place.start()], place[1] or "", place[2] or "", rest[place.end() :]
    if links and not page and (number := _ARTICLE_NUMBER.search(links)):
        page = number[1]
    if source[:1] == "[" and source[-1] == "]":
        source = _latin(source).lstrip(", ")
    return keys.reference(
        text,
        dois=dois,
        author=author,
        year=dated[1],
        source=source,
        volume=volume,
        page=page,
        titles=[title] if title else () if volume or dois else _titles(source),
        wording=rest if _names_a_work(author, rest) else "",
    )


def _dois(links: str) -> list[str]:
    found = _DOI.findall(links.removesuffix("]") if links[0] == "[" else links)
    dois = [doi.rstrip(",.").lower() for doi in found]
    return dois if len(dois) < 2 else list(dict.fromkeys(dois))


def _author(written: str) -> str:
    """Brackets hold `Anonymous`, or a name in two scripts with its surname first."""
    if written[:1] != "[":
        return written
    return "" if written.lower() == "[anonymous]" else _latin(written).replace(" ", ", ", 1)


def _latin(bracketed: str) -> str:
    """The closing part of a text in two scripts, which is in Latin letters."""
    found = _LATIN.search(bracketed[-300:].strip("[]"))
    return found[0] if found else bracketed.strip("[]")


def _titles(source: str) -> list[str]:
    """Where no volume follows, the source is often the work's own title. A short one in capitals is an abbreviation."""
    return [source] if len(source) > 30 or not source.isupper() else []


def _names_a_work(author: str, rest: str) -> bool:
    return "[no title captured]" not in rest.lower() and bool(author or not _NO_WORK.fullmatch(rest))
