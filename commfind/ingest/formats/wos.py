"""Web of Science exports: plain text, tab-delimited and Excel."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import pyarrow as pa

from commfind.errors import CommfindError
from commfind.folding import words
from commfind.ingest.decoding import streams, tabular
from commfind.ingest.decoding.streams import Source
from commfind.ingest.decoding.tabular import Grid
from commfind.ingest.formats.registry import Sample, register
from commfind.ingest.linking import keys
from commfind.ingest.linking.identifiers import canonical_id
from commfind.ingest.records import ExportedRecord, Tally, listed, stand_in_id
from commfind.schema.record import Affiliation, Byline, Funder, Reference

Fields = dict[str, str]
"""A record's values by tag. The entries of a list stand one a line."""

_LISTS = ("AU", "AF", "CR", "C1")
_EXCEL_TAGS = {
    "Publication Type": "PT", "Authors": "AU", "Author Full Names": "AF", "Article Title": "TI", "Source Title": "SO",
    "Language": "LA", "Document Type": "DT", "Abstract": "AB", "ORCIDs": "OI", "Cited References": "CR",
    "Cited Reference Count": "NR", "Journal Abbreviation": "J9", "Journal ISO Abbreviation": "JI",
    "Publication Year": "PY", "Volume": "VL", "Start Page": "BP", "Article Number": "AR", "DOI": "DI",
    "Early Access Date": "EA", "WoS Categories": "WC", "UT (Unique WOS ID)": "UT",
}  # fmt: skip
_TAGGED = re.compile(r"[A-Z][A-Z0-9](?: |$|(?=[A-Z][a-z]))")
_YEAR = re.compile(r", (\d{4})(?:, |$)")
_VOLUME = re.compile(r"V(?:\d[\w -]{0,11}|[IVXLC]+|[A-Z]{1,3}[ -]?\d+)")
_PAGE = re.compile(r"(?:[Pp]|ARTN )([A-Za-z]{0,3}\d\S{0,15})")
_DOI = re.compile(r"10\.\d{4,9}/\S+")
_ARTICLE_NUMBER = re.compile(r"\b(?:ARTN|UNSP) (\w+)")
_ORCID = re.compile(r"(.*)/ ?((?:\d{4}-){3}\d{3}[\dX])")
_GRANTS = re.compile(r" ?\[[^\]]*\]")
_ADDRESS = re.compile(r"(?:\[([^\]]*)\] *)?([^\n;\[]+)")
_NO_TITLE = "[no title captured]"


@register("web_of_science", "Web of Science plain text")
def read_plain_text(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    if not re.match(r"\s*(FN .*\n\s*VR |PT [A-Z] *\n[A-Z][A-Z0-9] )", sample.head):
        return None
    return sample.batches(_records(_tagged_fields(sample.source), sample.source, sample.tally))


@register("web_of_science", "a Web of Science table")
def read_table(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    grid = sample.table(_is_header)
    return sample.batches(_records(_table_fields(grid), sample.source, sample.tally)) if grid else None


def _is_header(cells: Sequence[str]) -> bool:
    tags = {cell.strip().upper() for cell in cells}
    return {"PT", "AU", "TI"} <= tags or "UT (UNIQUE WOS ID)" in tags


@lru_cache(maxsize=1 << 18)
def parse_reference(text: str) -> Reference:
    """The keys of `Roe AB, 1997, J EXAMPLES, V34, P347, DOI 10.1000/x`, any part of which may be missing."""
    cited, _, links = text.partition(", DOI ")
    dois = _dois(links) if links else []
    found = [keys.BY_DOI + doi for doi in dois]
    if dated := _YEAR.search(cited):
        author, year, rest = cited[: dated.start()], dated[1], cited[dated.end() :]
        if author[:1] != "[":
            found += _descriptive_keys(author, year, rest, links)
            cited = " ".join([*keys.cited_author(author), year, rest])
    if _NO_TITLE in text.lower():
        return Reference(None, found)
    return Reference(min(dois) if dois else " ".join(words(cited)) or None, found, text)


def _dois(links: str) -> list[str]:
    found = _DOI.findall(links.removesuffix("]") if links[0] == "[" else links)
    return list(dict.fromkeys(doi.rstrip(",.").lower() for doi in found))


def _descriptive_keys(author: str, year: str, rest: str, links: str) -> list[str]:
    source, volume, page = rest, "", ""
    before, _, last = source.rpartition(", ")
    if before and (place := _PAGE.fullmatch(last)):
        source, page = before, place[1]
        before, _, last = source.rpartition(", ")
    if before and _VOLUME.fullmatch(last):
        source, volume = before, last[1:]
    if not page and (number := _ARTICLE_NUMBER.search(links)):
        page = number[1]
    # Where the source is no abbreviation, it is often the work's own title.
    may_be_title = not volume and source.count(" ") > 3 and not source.isupper()
    if not (page or volume or may_be_title):
        return []
    surname, initial = keys.cited_author(author)
    found = keys.cited_title_keys(surname, year, words(source)) if may_be_title else []
    if surname and page:
        found.append(keys.page_key(surname, year, keys.venue_key(source), volume, page))
    elif surname and volume:
        found.append(keys.journal_key(surname, initial, year, keys.venue_key(source), volume))
    return found


def _records(all_fields: Iterable[Fields], source: Source, tally: Tally) -> Iterator[ExportedRecord]:
    has_references = expected = False
    for fields in all_fields:
        has_references = has_references or bool(fields["CR"])
        expected = expected or fields["NR"] != "0"
        yield _record(fields)
    if expected and not has_references:
        tally.without_references[
            f"{source.path} is a Web of Science export without cited references. Export it again as a plain text or "
            'tab-delimited file, with Record Content set to "Full Record and Cited References".'
        ] = 1


def _record(fields: Fields) -> ExportedRecord:
    doi, names = canonical_id(fields["DI"]), (fields["AF"] or fields["AU"]).splitlines()
    return ExportedRecord(
        id=re.sub("^ISI:", "WOS:", fields["UT"]) or stand_in_id("wos", doi, fields["TI"], fields["PY"], fields["SO"]),
        database="wos",
        title=fields["TI"],
        year=fields["PY"],
        abstract=fields["AB"],
        doi=doi,
        type=fields["DT"].partition(";")[0],
        language=fields["LA"],
        subjects=listed(fields["WC"]),
        journal=fields["SO"],
        keywords=listed(fields["DE"]),
        times_cited=fields["TC"],
        funders=[Funder(name) for name in listed(_GRANTS.sub("", fields["FU"]))],
        bylines=_bylines(names, fields),
        references=[parse_reference(line) for line in fields["CR"].split("\n") if line],
        venues=(fields["J9"], fields["JI"]),
        volume=fields["VL"],
        pages=(fields["BP"], fields["AR"]),
        early_year=fields["EA"][-4:],
        early="Early Access" in fields["DT"],
    )


def _tagged_fields(source: Source) -> Iterator[Fields]:
    values: dict[str, list[str]] = {}
    current: list[str] = []
    first = 0
    for number, line in enumerate(streams.lines(source), 1):
        if line[:1] in " \t" and values:
            current.append(line.strip())
            continue
        tag = line[:2]
        if not line.strip() or (not values and tag in ("FN", "VR", "EF")):
            continue
        if not _TAGGED.match(line):
            raise CommfindError(
                f"{source.path}, line {number}: {line[:60]!r} starts with no field tag and is not indented. "
                "Mend the line, or export the file again."
            )
        if tag == "ER":
            joined = {tag: ("\n" if tag in _LISTS else " ").join(filter(None, parts)) for tag, parts in values.items()}
            yield from [defaultdict(str, joined)] if joined else []
            values = {}
        elif tag in ("PT", "UT") and tag in values:
            break
        else:
            first = first if values else number
            current = values.setdefault(tag, [])
            current.append(line[2:].strip())
    if values:
        raise CommfindError(
            f"{source.path}, line {first}: this record does not end in ER, so the file is cut short or damaged. "
            "Export it again."
        )


def _table_fields(grid: Grid) -> Iterator[Fields]:
    tags = [_EXCEL_TAGS.get(cell.strip(), cell.strip().upper()) for cell in grid.header]
    width = max(place for place, tag in enumerate(tags, 1) if tag)
    for line, cells in tabular.rows(grid):
        if len(cells) < width or any(map(str.strip, cells[width:])):
            raise tabular.wrong_width(grid, line, cells)
        fields = defaultdict(str, zip(tags, map(str.strip, cells), strict=False))
        if not (fields["UT"] or fields["TI"]):
            raise tabular.no_record(grid, line, "UT or title")
        for tag in ("AU", "AF", "CR"):
            fields[tag] = fields[tag].replace("; ", "\n")
        yield fields


def _bylines(names: Sequence[str], fields: Fields) -> list[Byline]:
    """An address names its authors in brackets. Before 2008 it named none, and then belongs to no particular one."""
    addresses: dict[str, list[Affiliation]] = defaultdict(list)
    for authors, address in _ADDRESS.findall(fields["C1"]):
        owners = [name for name in listed(authors) if name in names] or [names[0] if len(names) == 1 else ""]
        for owner in owners if address.strip() else []:
            addresses[owner].append(Affiliation(address.strip().removesuffix(".")))
    orcids = _orcids(names, fields["OI"])
    bylines = [Byline(orcid, name, affiliations=addresses[name]) for orcid, name in zip(orcids, names, strict=True)]
    return [*bylines, *([Byline(affiliations=addresses[""])] if addresses[""] else [])]


def _orcids(names: Sequence[str], orcids: str) -> list[str | None]:
    """Each author's ORCID. The list of them is in no order and spells names as their owners' profiles do."""
    if not orcids:
        return [None] * len(names)
    bylines = [(words(name.partition(",")[0]), words(name.partition(",")[2])) for name in names]
    claims: list[set[str]] = [set() for _ in names]
    for entry in filter(None, map(_ORCID.search, orcids.split(";"))):
        owner = words(entry[1])
        same = [place for place, (surname, given) in enumerate(bylines) if surname + given == owner]
        places = same or [place for place, byline in enumerate(bylines) if _could_be(*byline, owner)]
        if len(places) == 1:
            claims[places[0]].add(f"orcid:{entry[2]}")
    return [min(claim) if len(claim) == 1 else None for claim in claims]


def _could_be(surname: list[str], given: list[str], owner: list[str]) -> bool:
    """Whether the owner's name has a part of the surname that is no particle, and a word with the first initial."""
    shared = {word for word in surname if len(word) > 3 or len(surname) == 1} | {"".join(surname)}
    if not given or shared.isdisjoint(owner):
        return False
    return any(word[0] == given[0][0] for word in owner if word not in shared)
