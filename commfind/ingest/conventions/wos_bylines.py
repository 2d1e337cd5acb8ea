"""The authors of a Web of Science record, with the ORCIDs and addresses that the record lists apart from them."""

import re
from collections import defaultdict
from collections.abc import Sequence

from commfind.ingest.conventions import fields as values
from commfind.ingest.conventions.named_columns import Fields
from commfind.ingest.conventions.names import only_bearer, spelled_in
from commfind.ingest.conventions.wos_institutions import institutions_of
from commfind.ingest.records import listed
from commfind.schema.record import Affiliation, Byline

CORRESPONDING = re.compile(r" \((?:corresponding|reprint) author\),? ?", re.IGNORECASE)

_ADDRESS = re.compile(r"(?:\[([^\]]*)\] *)?([^\n;\[]+)")
_OWN_EMAIL = re.compile(r" *\(([^()]*@[^()]*)\)")


def bylines(fields: Fields) -> list[Byline]:
    """The authors in order, or else the group authors. A last one without a name has the addresses of nobody."""
    written = listed(fields["af"] or fields["au"] or fields["bf"] or fields["ba"] or fields["ca"] or fields["gp"], "\n")
    # BIOSIS and the Zoological Record put an author's e-mail address after the name.
    names = [_OWN_EMAIL.sub("", name) for name in written]
    corresponding = _corresponding(names, fields)
    emails = _emails(names, listed(fields["em"]), {place for place, _ in corresponding})
    emails |= {place: own[1] for place, name in enumerate(written) if (own := _OWN_EMAIL.search(name))}
    addresses, orcids = _affiliations(names, corresponding, fields), _orcids(names, fields["oi"])
    authors = [
        Byline(orcids.get(place), name, email=emails.get(place), affiliations=addresses[place])
        for place, name in enumerate(names)
    ]
    return [*authors, Byline(affiliations=addresses[None])] if addresses[None] else authors


def _corresponding(names: Sequence[str], fields: Fields) -> list[tuple[int | None, str]]:
    """The place and address of each corresponding author, from `Roe, A; Doe, J (corresponding author), Address.; `."""
    short = listed(fields["au"], "\n")
    found: list[tuple[int | None, str]] = []
    for entry in re.split(r"(?<=\.); ?", fields["rp"]) if fields["rp"] else ():
        *authors, address = CORRESPONDING.split(entry, maxsplit=1)
        places = [only_bearer(short if len(short) == len(names) else names, one) for one in listed("".join(authors))]
        found += [(place, address) for place in places or [None]]
    return found


def _emails(names: Sequence[str], emails: Sequence[str], corresponding: set[int | None]) -> dict[int, str]:
    """The list does not say whose each address is, so only those count whose owner is sure.

    That is the one author whose surname it spells. An only address that spells none is the only author's, or the only
    corresponding author's.
    """
    owned: dict[int, str] = {}
    for email in emails:
        owners: Sequence[int | None] = [0] if len(names) == 1 else spelled_in(names, email)
        if len(emails) == 1 and (not owners or corresponding < set(owners)):
            owners = list(corresponding)
        if len(owners) == 1 and owners[0] is not None:
            owned.setdefault(owners[0], email)
    return owned


def _affiliations(
    names: Sequence[str], corresponding: Sequence[tuple[int | None, str]], fields: Fields
) -> dict[int | None, list[Affiliation]]:
    """An address names its authors in brackets. Before 2008 it named none, and then belongs to no particular one."""
    places = defaultdict(list)
    for place, name in enumerate(names):
        places[name.casefold()].append(place)
    held: list[tuple[int | None, str]] = []
    for authors, address in _ADDRESS.findall(fields["c1"]):
        owners = [place for name in listed(authors) for place in places.get(name.casefold()) or _bearers(names, name)]
        held += [(place, address) for place in owners] if owners else [(None, address)]
    placed = {place for place, _ in held}
    held += [(place, address) for place, address in corresponding if place not in placed]
    held = [(0 if len(names) == 1 else place, text) for place, address in held if (text := address.strip(" ."))]
    tied = institutions_of({text for _, text in held}, listed(fields["c3"]))
    found: dict[int | None, list[Affiliation]] = defaultdict(list)
    for owner, text in values.each_once(held):
        found[owner].append(Affiliation(text, tied.get(text)))
    return found


def _bearers(names: Sequence[str], written: str) -> list[int]:
    return [] if (place := only_bearer(names, written)) is None else [place]


def _orcids(names: Sequence[str], orcids: str) -> dict[int, str]:
    """Each author's ORCID. The list of them is in no order and spells names as their owners' profiles do."""
    claims: dict[int, set[str]] = defaultdict(set)
    for owner, _, number in (entry.rpartition("/") for entry in listed(orcids)):
        if (orcid := values.orcid(number)) and (place := only_bearer(names, owner)) is not None:
            claims[place].add(orcid)
    return {place: min(claim) for place, claim in claims.items() if len(claim) == 1}
