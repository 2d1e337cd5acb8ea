"""References in whatever style the publisher printed them."""

import re

from commfind.ingest.conventions import fields as values
from commfind.ingest.linking import keys
from commfind.schema.record import Reference

_NUMBERING = re.compile(r"^\W*\d{1,4}\W+")
_SURNAME = re.compile(r"(?:[^\W\d_]\.[ -]*|[A-Z]{1,2} )*([^\W\d_][^,.;(]*?)(?:,? ([A-Z])[A-Z.-]{0,5}\b|[,.;(])")
_BREAK = re.compile(r"[.?!] +|,? ?[\"\u201c\u201d]|\(\d{4}[a-z]?\)[.,:]? *")
_PLACE = re.compile(
    r"([^.;()]{2,80})[.,]? (?:\d{4}(?: \w{3,9}(?: \d\d?)?)?; ?)?(\d{1,4})(?: ?\([^)]{1,20}\))?: ?([A-Za-z]?\d+)"
)
"""Journal, volume and page, as in `J Ex. 1997 Mar;34(2):347` or `J Ex 34:347`."""
_LONGEST = 1000


def parse_reference(text: str, cited_id: str = "", doi: str = "") -> Reference:
    """A reference, with the id or DOI that may have come beside it. Each longer sentence in it may be the title."""
    dois = [doi] if doi else values.dois_in(text)
    cited = _NUMBERING.sub("", text[:_LONGEST])
    author, place = _SURNAME.match(cited), _PLACE.search(cited)
    sentences = [sentence for sentence in _BREAK.split(cited)[1:] if sentence.count(" ") > 2 and "://" not in sentence]
    return keys.reference(
        text or None,
        cited_id=cited_id,
        dois=dois,
        author=f"{author[1]}, {author[2] or ''}" if author and not (place and place.start() == 0) else "",
        year=values.year_in(cited),
        source=place[1] if place else "",
        volume=place[2] if place else "",
        page=place[3] if place else "",
        titles=sorted(sentences, key=lambda sentence: -sum(map(str.islower, sentence)))[:3],
        wording=cited,
    )
