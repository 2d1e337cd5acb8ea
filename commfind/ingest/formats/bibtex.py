"""BibTeX and BibLaTeX, from Scopus, from Web of Science and from reference managers such as Zotero."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterator

import pyarrow as pa

from commfind.errors import CommfindError
from commfind.ingest.conventions import fields as values
from commfind.ingest.conventions import libraries, scopus_records, wos_records
from commfind.ingest.conventions.json_documents import whole_text
from commfind.ingest.conventions.named_columns import Fields
from commfind.ingest.conventions.wos_bylines import CORRESPONDING
from commfind.ingest.decoding.streams import Source
from commfind.ingest.formats.registry import Sample, register
from commfind.ingest.records import ExportedRecord, listed

_ENTRY = re.compile(r"^[ \t]*@[A-Za-z]+\s*[{(][^\n=]{0,200},\s*[\w -]{1,40}=", re.MULTILINE)
_COMMAND = re.compile(r"\\[^&%_$#{}\s]")
_ESCAPE = re.compile(r"\\([&%_$#{}])|[{}]")
_WOS_TAGS = {
    "title": "ti", "year": "py", "abstract": "ab", "doi": "di", "type": "dt", "language": "la", "keywords": "de",
    "web-of-science-categories": "wc", "times-cited": "tc", "funding-acknowledgement": "fu", "author-email": "em",
    "orcid-numbers": "oi", "affiliations": "c3", "journal-iso": "ji", "volume": "vl", "article-number": "ar",
    "early access date": "ea", "earlyaccessdate": "ea", "book-group-author": "gp", "group-author": "ca",
}  # fmt: skip
_SCOPUS_COLUMNS = {
    "title": "title", "year": "year", "journal": "sourcetitle", "volume": "volume", "doi": "doi", "url": "link",
    "abstract": "abstract", "affiliation": "affiliations", "affiliations": "affiliations", "references": "references",
    "author_keywords": "authorkeywords", "funding_details": "fundingdetails", "art_number": "artno",
    "correspondence_address": "correspondenceaddress", "correspondence_address1": "correspondenceaddress",
    "language": "languageoforiginaldocument", "abbrev_source_title": "abbreviatedsourcetitle", "pmid": "pubmedid",
    "pubmed_id": "pubmedid", "type": "documenttype", "document_type": "documenttype",
    "publication_stage": "publicationstage",
}  # fmt: skip


@register("bibtex", "BibTeX")
def read_entries(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    # Comments and macros may come first, but a manual that shows an entry is no library.
    if not (first := _ENTRY.search(sample.head)) or "```" in sample.head[: first.start()]:
        return None
    records = (_record(kind, key, fields) for kind, key, fields in _entries(sample.source))
    return sample.batches(libraries.records(records, sample.source.path, sample.tally))


def _entries(source: Source) -> Iterator[tuple[str, str, Fields]]:
    """Each entry's type, key and fields. Scopus repeats both keys and fields, so neither is a fault."""
    import bibtexparser
    from bibtexparser import model

    logging.getLogger("bibtexparser").setLevel(logging.ERROR)
    macros: dict[str, str] = {}
    for parsed in bibtexparser.parse_string(whole_text(source, "Split it into several files."), parse_stack=[]).blocks:
        block = parsed.ignore_error_block if isinstance(parsed, model.ParsingFailedBlock) else parsed
        if block is None:
            raise CommfindError(
                f"{source.path}, line {(parsed.start_line or 0) + 1}: this BibTeX entry is cut short, or its braces "
                "or commas do not add up. Mend it, or export the file again."
            )
        if isinstance(block, model.String):
            macros[block.key.lower()] = _value(block.value, macros)
        elif isinstance(block, model.Entry):
            fields: Fields = defaultdict(str)
            for field in block.fields:
                name, value = field.key.strip().lower(), _value(field.value, macros)
                fields[name] = f"{fields[name]}; {value}" if name == "funding_details" and fields[name] else value
            yield block.entry_type.lower(), block.key.strip(), fields


def _value(written: str, macros: dict[str, str]) -> str:
    written = written.strip()
    if written[:1] + written[-1:] in ("{}", '""'):
        return written[1:-1]
    return "".join(macros.get(part.lower(), part.strip('"{}')) for part in listed(written, "#"))


def _record(kind: str, key: str, written: Fields) -> ExportedRecord:
    from bibtexparser.middlewares.names import split_multiple_persons_names

    authors = [_plain(name) for name in split_multiple_persons_names(written["author"]) if name != "others"]
    fields: Fields = defaultdict(str, {name: _plain(value) for name, value in written.items()})
    fields["page"] = values.first_page(fields["pages"])
    fields["journal"] = fields["journal"] or fields["journaltitle"] or fields["booktitle"]
    if accession := fields["unique-id"] or (key if re.fullmatch(r"(WOS|ISI):\w+", key) else ""):
        own = {"ut": accession, "af": "\n".join(authors), "so": fields["journal"], "bp": fields["page"]}
        own["cr"] = "\n".join(line.removesuffix(".") for line in _lines(written["cited-references"]))
        own["c1"], own["rp"] = _wos_addresses(_lines(written["affiliation"]), authors)
        return wos_records.record(_renamed(fields, _WOS_TAGS) | own)
    if fields["source"] == "Scopus" or "eid=2-s2.0" in fields["url"]:
        own = {"authors": ";".join([*authors, ""]), "pagestart": fields["page"]}
        own["citedby"] = libraries.times_cited(fields["note"])
        return scopus_records.record(_renamed(fields, _SCOPUS_COLUMNS) | own)
    keywords = fields["keywords"] or fields["keyword"]
    return libraries.record(
        fields
        | {
            "type": kind,
            "year": values.year_in(fields["year"] or fields["date"]),
            "authors": "\n".join(authors),
            "keywords": keywords.replace(";" if ";" in keywords else ",", "\n"),
            "language": fields["language"] or fields["langid"],
            "addresses": fields["affiliation"].replace("; ", "\n"),
            "references": fields["references"].replace("; ", "\n"),
            "notes": fields["note"],
        }
    )


def _renamed(fields: Fields, names: dict[str, str]) -> Fields:
    return defaultdict(str, {names[name]: value for name, value in fields.items() if value and name in names})


def _wos_addresses(lines: list[str], authors: list[str]) -> tuple[str, str]:
    """The fields C1 and RP, from lines that start with their authors' names and have no brackets around them."""
    addresses, corresponding, known = [], [], set(authors)
    for line in lines:
        if CORRESPONDING.search(line):
            corresponding.append(line)
            continue
        last_start = line.rfind("; ") + 2 if "; " in line else 0
        ends = (comma.start() for comma in re.finditer(", ", line))
        end = max((end for end in ends if line[last_start:end] in known), default=0)
        addresses.append(f"[{line[:end]}] {line[end + 2 :]}" if end else line)
    return "\n".join(addresses), "; ".join(corresponding)


def _lines(value: str) -> list[str]:
    return list(filter(None, map(_plain, value.split("\n"))))


def _plain(latex: str) -> str:
    """The text on one line, without braces, and with `é` for `\\'e`."""
    if not _COMMAND.search(latex):
        return " ".join(_ESCAPE.sub(r"\1", latex).split())
    from pylatexenc.latex2text import LatexNodes2Text

    logging.getLogger("pylatexenc").setLevel(logging.ERROR)
    # Exports leave these signs bare, where LaTeX would take them for a comment or a table's column.
    return " ".join(LatexNodes2Text().latex_to_text(re.sub(r"(?<!\\)([%&])", r"\\\1", latex)).split())
