"""RIS, from Scopus, from Web of Science and from reference managers such as Zotero, EndNote and Mendeley."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from string import ascii_uppercase, digits

import pyarrow as pa

from commfind.errors import CommfindError
from commfind.ingest.conventions import fields as values
from commfind.ingest.conventions import libraries, scopus_records, wos_records
from commfind.ingest.conventions.named_columns import Fields
from commfind.ingest.decoding import streams
from commfind.ingest.decoding.streams import Source
from commfind.ingest.formats.registry import Sample, register
from commfind.ingest.records import ExportedRecord

Entry = dict[str, list[str]]
"""The lines under each tag. An absent tag has none."""

_START = re.compile(r"^[ \t]*TY {1,2}- +\w+ *\n\s*[A-Z][A-Z0-9] {1,2}-", re.MULTILINE)
_TAG = re.compile(r"\s*([A-Z][A-Z0-9])(?:  [-\u2013]| -(?= |$)) ?")
_JOINED_LINE = re.compile(r"(?<=\S)(?=(?:AD|AN|C[367]|CP|CR|CY|F[UX]|MA|N1|P[AIU]|WE)  - )")
"""Web of Science leaves out the line break after some fields."""
_NOTE = re.compile(
    r"(?:^|; )(Cited By|Export Date|CODEN|Correspondence Address|References|Funding details|Funding text(?: \d+)?"
    r"|Conference \w+|Chemicals/CAS|Tradenames|Manufacturers|Molecular Sequence Numbers) ?:",
    re.MULTILINE,
)
_TYPES = {
    "JOUR": "article", "EJOUR": "article", "CONF": "conference paper", "CPAPER": "conference paper", "BOOK": "book",
    "CHAP": "book chapter", "THES": "thesis", "RPRT": "report",
}  # fmt: skip


@register("ris", "RIS")
def read_entries(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    if not (first := _START.search(sample.head)) or "```" in sample.head[: first.start()]:
        return None
    return sample.batches(libraries.records(map(_record, _entries(sample.source)), sample.source.path, sample.tally))


def _entries(source: Source) -> Iterator[Entry]:
    """The parser gets one entry at a time, since it would pass over one that is cut short."""
    from rispy import RisParser

    tags = {first + second: first + second for first, second in product(ascii_uppercase, ascii_uppercase + digits)}
    parser = RisParser(mapping=tags, list_tags=[tag for tag in tags if tag != "TY"], delimiter_tags_mapping={})
    lines: list[str] = []
    first = 0
    for number, line in enumerate(streams.lines(source), 1):
        tagged = _TAG.match(line)
        tag = tagged[1] if tagged else ""
        if (lines and tag == "TY") or (not lines and tag not in ("TY", "")):
            first = first if lines else number
            break
        if tagged:
            first = first if lines else number
            lines += _JOINED_LINE.split(f"{tag}  - {line[tagged.end() :]}")
        elif len(lines) > 1 and line.strip():
            lines.append(line)
        if tag == "ER":
            (entry,) = parser.parse_lines(iter(lines))
            yield defaultdict(list, entry | {"TY": [entry["TY"]]})
            lines = []
    else:
        if not lines:
            return
    raise CommfindError(
        f"{source.path}, line {first}: this RIS entry does not run from TY to ER, so the file is cut short or damaged. "
        "Export it again."
    )


def _record(entry: Entry) -> ExportedRecord:
    def text(*tags: str, joint: str = " ") -> str:
        """The text under the first of these tags that has any."""
        return next((joined for tag in tags if (joined := joint.join(filter(None, entry[tag])))), "")

    fields: Fields = defaultdict(
        str,
        type=_TYPES.get(text("TY"), text("TY")),
        title=text("TI", "T1"),
        year=values.year_in(text("PY", "Y1", "DA")),
        abstract=text("AB", "N2"),
        doi=text("DO"),
        url=text("UR"),
        language=text("LA"),
        journal=text("T2", "JF", "JO", "JA", "J2", "BT"),
        volume=text("VL"),
        page=values.first_page(text("SP")),
        authors=text("AU", "A1", joint="\n"),
        keywords=text("KW", joint="\n"),
        addresses=text("AD", joint="\n"),
        references=text("CR", joint="\n"),
        notes=text("N1", joint="\n"),
    )
    if re.fullmatch(r"(WOS|ISI|BCI|BIOSIS|MEDLINE|ZOOREC):\w+", text("AN")):
        own = {"ut": text("AN"), "j9": text("J9"), "ji": text("JI"), "ar": text("C7"), "ea": text("C6")}
        own |= {"fu": text("FU", joint="; "), "c3": text("C3", joint="; "), "ca": text("A1", joint="\n")}
        return wos_records.record(_wos_fields(fields) | own)
    if text("DB") == "Scopus" or "eid=2-s2.0" in fields["url"]:
        own = {"abbreviatedsourcetitle": text("J2"), "artno": text("C7"), "pubmedid": text("C2")}
        return scopus_records.record(_scopus_fields(fields) | own | {"documenttype": text("M3") or fields["type"]})
    return libraries.record(fields)


def _wos_fields(fields: Fields) -> Fields:
    tags = {
        "dt": "type", "ti": "title", "py": "year", "ab": "abstract", "di": "doi", "la": "language", "so": "journal",
        "vl": "volume", "bp": "page", "au": "authors", "c1": "addresses", "cr": "references",
    }  # fmt: skip
    # The database's own keywords follow the authors', in capitals.
    keywords = fields["keywords"].split("\n")
    while keywords and keywords[-1].isupper():
        keywords.pop()
    own = {"de": ";".join(keywords), "tc": libraries.times_cited(fields["notes"])}
    return defaultdict(str, {tag: fields[name] for tag, name in tags.items()} | own)


def _scopus_fields(fields: Fields) -> Fields:
    """What RIS has no tag for stands in notes, each after its label."""
    notes: Fields = defaultdict(str)
    _, *parts = _NOTE.split(fields["notes"])
    for label, note in zip(parts[::2], parts[1::2], strict=True):
        notes[label] += f"{note.strip()}\n"
    return defaultdict(
        str,
        {name: fields[name] for name in ("title", "year", "abstract", "doi", "volume")},
        link=fields["url"],
        sourcetitle=fields["journal"],
        pagestart=fields["page"],
        languageoforiginaldocument=fields["language"],
        authors=f"{fields['authors']}\n".replace("\n", ";"),
        authorkeywords=fields["keywords"].replace("\n", ";"),
        affiliations=fields["addresses"].replace("\n", ";"),
        citedby=libraries.times_cited(fields["notes"]),
        correspondenceaddress=notes["Correspondence Address"],
        fundingdetails=notes["Funding details"],
        references=notes["References"].replace("\n", " "),
    )
