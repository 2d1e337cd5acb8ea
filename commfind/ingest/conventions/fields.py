"""Small values that many formats write alike."""

import re
from collections.abc import Iterable

from commfind.ingest.linking.identifiers import canonical_id

_DOI = re.compile(r"10\.\d{4,9}/[^\s,\"]+")
_ORCID = re.compile(r"(\d{4})-?(\d{4})-?(\d{4})-?(\d{3}[\dXx])")
_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_ARTICLE = re.compile(r"journal[ -]?article|jour", re.IGNORECASE)


def dois_in(text: str) -> list[str]:
    """The DOIs in running text, without the punctuation that follows them."""
    found = []
    for doi in _DOI.findall(text.replace("\u2010", "-")):
        doi = doi.rstrip(".;")
        is_unopened = (doi[-1] == ")" and "(" not in doi) or (doi[-1] == "]" and "[" not in doi)
        found.append((doi[:-1].rstrip(".") if is_unopened else doi).lower())
    return list(dict.fromkeys(found))


def doi(text: str) -> str:
    """The DOI that a field holds, or nothing for a filler such as `n/a`."""
    bare = canonical_id(text)
    return bare if bare.startswith("10.") else "".join(dois_in(text)[:1])


def orcid(text: str) -> str | None:
    found = _ORCID.search(text)
    return f"orcid:{'-'.join(found.groups()).upper()}" if found else None


def year_in(date: str) -> str:
    found = _YEAR.search(date)
    return found[0] if found else ""


def first_page(pages: str) -> str:
    return re.split(r"[-\u2010-\u2015,]", pages)[0].strip()


def document_type(name: str) -> str:
    """`article` for each database's word for one, so that one filter suits them all."""
    return "article" if _ARTICLE.fullmatch(name) else name


def inverted_name(surname: str, given: str) -> str:
    return ", ".join(filter(None, (surname.strip(), given.strip())))


def without_url(identifier: str) -> str:
    return identifier.rpartition("/")[2]


def each_once[T](entries: Iterable[T]) -> list[T]:
    return list(dict.fromkeys(entries))
