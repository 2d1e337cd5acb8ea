"""PubMed's records: the XML of efetch and of the baseline files, and the text that its website saves."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, ParseError

import pyarrow as pa

from commfind.errors import CommfindError
from commfind.ingest.conventions import advice, free_text
from commfind.ingest.conventions import fields as values
from commfind.ingest.decoding import streams
from commfind.ingest.decoding.streams import Source
from commfind.ingest.formats.registry import Sample, register
from commfind.ingest.records import ExportedRecord
from commfind.schema.record import Affiliation, Byline, Funder

Tagged = list[tuple[str, str]]
"""The tags and values of a record in the text format, in order."""

_XML = re.compile(r"\s*<(?:.{0,2000}?<)?(?:!DOCTYPE )?Pubmed(?:ArticleSet|Article|BookArticle)\b", re.DOTALL)
_TAGGED = re.compile(r"([A-Z]{2,4}) {0,2}-(?: |$)(.*)")
_KINDS = ("retraction of publication", "published erratum", "editorial", "letter", "review", "systematic review")


@register("pubmed", "PubMed XML")
def read_xml(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    return _batches(_xml_records(sample), sample) if _XML.match(sample.head) else None


@register("pubmed", "PubMed text")
def read_text(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    is_ours = re.match(r"\s*PMID- \d+", sample.head)
    return _batches(map(_text_record, _tagged_records(sample.source)), sample) if is_ours else None


def _batches(records: Iterator[ExportedRecord], sample: Sample) -> Iterator[pa.RecordBatch]:
    return sample.batches(advice.expecting_references(records, sample.source.path, "PubMed", sample.tally))


def _xml_records(sample: Sample) -> Iterator[ExportedRecord]:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import iterparse

    path = sample.source.path
    with streams.open_bytes(sample.source) as stream:
        try:
            for _, element in iterparse(stream, forbid_entities=True, forbid_external=True):
                if element.tag in ("PubmedArticle", "PubmedBookArticle"):
                    if not (record := _xml_record(element)).id:
                        raise CommfindError(f"{path} has a record without a PMID. Download the file again.")
                    yield record
                    element.clear()
                elif element.tag == "DeleteCitation":
                    sample.tally.notes[f"{path} lists records that PubMed deleted. That list is not applied."] = 1
        except ParseError as error:
            raise CommfindError(
                f"{path}, line {error.position[0]}: the PubMed XML is cut short or damaged "
                f"({str(error).partition(':')[0]}). Download it again, with each batch in a file of its own."
            ) from None
        except DefusedXmlException:
            raise CommfindError(f"{path} declares XML entities, which PubMed never does. Download it again.") from None


def _xml_record(record: Element) -> ExportedRecord:
    def first(*paths: str) -> str:
        return next((text for path in paths for text in _texts(record, path)), "")

    grants = (_texts(grant, "Agency") + _texts(grant, "Country") for grant in record.iterfind(".//Grant[Agency]"))
    authors = record.findall("*/Article/AuthorList/Author") or record.findall("BookDocument/AuthorList/Author")
    return ExportedRecord(
        id=first("*/PMID"),
        database="pubmed",
        title=first(".//ArticleTitle", ".//VernacularTitle", ".//BookTitle"),
        year=values.year_in(first(".//PubDate/Year", ".//PubDate/MedlineDate")),
        abstract=" ".join(_texts(record, ".//Abstract/AbstractText")),
        doi=values.doi(first("*/ArticleIdList/ArticleId[@IdType='doi']", ".//ELocationID[@EIdType='doi']")),
        type=_main_type(_texts(record, ".//PublicationType")),
        language=first(".//Language"),
        subjects=_texts(record, ".//MeshHeading/DescriptorName"),
        journal=first(".//Journal/Title", ".//BookTitle"),
        keywords=_texts(record, ".//KeywordList/Keyword"),
        funders=values.each_once(Funder(", ".join(parts)) for parts in grants if parts),
        bylines=[_xml_byline(author) for author in authors if author.get("ValidYN") != "N"],
        references=[
            free_text.parse_reference(
                "".join(_texts(cited, "Citation")),
                cited_id="".join(_texts(cited, ".//ArticleId[@IdType='pubmed']")[:1]),
                doi=values.doi("".join(_texts(cited, ".//ArticleId[@IdType='doi']")[:1])),
            )
            for cited in record.iter("Reference")
        ],
        venues=(first(".//ISOAbbreviation", ".//MedlineTA"),),
        volume=first(".//JournalIssue/Volume"),
        page=values.first_page(first(".//StartPage", ".//MedlinePgn")),
        groups=tuple(_texts(record, ".//Author/CollectiveName")),
        early_year=first(".//ArticleDate/Year"),
        early=first(".//PublicationStatus") == "aheadofprint",
    )


def _xml_byline(author: Element) -> Byline:
    surname, given, group, orcid = (
        " ".join(_texts(author, path))
        for path in ("LastName", "ForeName", "CollectiveName", "Identifier[@Source='ORCID']")
    )
    name = values.inverted_name(surname, given or " ".join(_texts(author, "Initials"))) or group
    return Byline(values.orcid(orcid), name or None, affiliations=[*map(Affiliation, _texts(author, ".//Affiliation"))])


def _texts(element: Element, path: str) -> list[str]:
    """The text of each such element that has any, without the formatting tags inside it."""
    return [text for found in element.iterfind(path) if (text := " ".join("".join(found.itertext()).split()))]


def _tagged_records(source: Source) -> Iterator[Tagged]:
    record: Tagged = []
    for number, line in enumerate(streams.lines(source), 1):
        if tagged := _TAGGED.match(line if record else line.lstrip()):
            if tagged[1] == "PMID" and record:
                yield record
                record = []
            record.append((tagged[1], tagged[2].strip()))
        elif line[:1].isspace() and record:
            record[-1] = record[-1][0], f"{record[-1][1]} {line.strip()}".strip()
        elif line.strip():
            raise CommfindError(
                f"{source.path}, line {number}: {line[:60]!r} starts with no field tag and is not indented. "
                "Mend the line, or save the file from PubMed again."
            )
    yield record


def _text_record(record: Tagged) -> ExportedRecord:
    """An author's id and addresses follow the name, as do those of investigators and editors, who are no authors."""
    found: dict[str, list[str]] = defaultdict(list)
    bylines: list[Byline] = []
    in_author = False
    for tag, value in record:
        found[tag].append(value)
        if tag in ("FAU", "CN"):
            bylines.append(Byline(author_name=value))
        elif tag == "AD" and in_author:
            bylines[-1] = bylines[-1]._replace(affiliations=[*bylines[-1].affiliations, Affiliation(value)])
        elif tag == "AUID" and in_author:
            bylines[-1] = bylines[-1]._replace(author_id=values.orcid(value))
        in_author = tag in ("FAU", "CN") or (in_author and tag in ("AU", "AUID", "AD"))
    first = defaultdict(str, {tag: listed[0] for tag, listed in found.items()})
    doi = next((value for value in found["AID"] + found["LID"] if value.endswith(" [doi]")), "")
    # A grant is `number/acronym/agency/country`, or `agency/country`, and the number may hold slashes.
    grants = (", ".join(filter(None, grant.split("/")[-2:])) for grant in found["GR"])
    return ExportedRecord(
        id=first["PMID"],
        database="pubmed",
        title=first["TI"] or first["BTI"],
        year=values.year_in(first["DP"]),
        abstract=first["AB"],
        doi=values.doi(doi.removesuffix(" [doi]")),
        type=_main_type(found["PT"]),
        language=first["LA"],
        subjects=[heading.partition("/")[0].lstrip("*") for heading in found["MH"]],
        journal=first["JT"],
        keywords=[keyword.lstrip("*") for keyword in found["OT"]],
        funders=[Funder(name) for name in values.each_once(grants) if name],
        bylines=bylines,
        venues=(first["TA"],),
        volume=first["VI"],
        page=values.first_page(first["PG"]),
        groups=tuple(found["CN"]),
        early_year=first["DEP"][:4],
        early=first["PST"] == "aheadofprint",
    )


def _main_type(types: Sequence[str]) -> str:
    """One of a record's many types. Those that name a study's design or its funding leave it an article."""
    named = [name.lower() for name in types]
    if kind := next((kind for kind in _KINDS if kind in named), None):
        return kind.removeprefix("systematic ")
    return "article" if "journal article" in named else "".join(named[:1])
