"""Tables under Web of Science's field tags: its tab-delimited and Excel exports, and bibliometrix's collections."""

import re
from collections.abc import Iterator, Sequence

import pyarrow as pa

from commfind.ingest.columns import simplified
from commfind.ingest.conventions import advice, named_columns, scopus_references, wos_records, wos_references
from commfind.ingest.conventions.named_columns import Fields, Layout
from commfind.ingest.conventions.scopus_records import EID, with_comma
from commfind.ingest.decoding import tabular
from commfind.ingest.decoding.streams import UnrecognisedFileError
from commfind.ingest.decoding.tabular import Grid
from commfind.ingest.formats.registry import Sample, near_miss, register
from commfind.ingest.linking import keys
from commfind.ingest.linking.identifiers import canonical_id
from commfind.ingest.records import ExportedRecord, Tally, listed
from commfind.schema.record import Reference

_EXCEL_TAGS = {
    "Publication Type": "pt", "Authors": "au", "Author Full Names": "af", "Book Authors": "ba",
    "Book Author Full Names": "bf", "Group Authors": "ca", "Book Group Authors": "gp", "Article Title": "ti",
    "Source Title": "so", "Language": "la", "Document Type": "dt", "Author Keywords": "de", "Abstract": "ab",
    "Addresses": "c1", "Affiliations": "c3", "Reprint Addresses": "rp", "Email Addresses": "em", "ORCIDs": "oi",
    "Funding Orgs": "fu", "Cited References": "cr", "Cited Reference Count": "nr", "Times Cited, WoS Core": "tc",
    "Journal Abbreviation": "j9", "Journal ISO Abbreviation": "ji", "Publication Year": "py", "Volume": "vl",
    "Start Page": "bp", "Article Number": "ar", "DOI": "di", "Early Access Date": "ea", "WoS Categories": "wc",
    "Pubmed Id": "pm", "UT (Unique WOS ID)": "ut", "UT (Unique ID)": "ut",
}  # fmt: skip
_TAGS = frozenset(_EXCEL_TAGS.values())
_ONLY_IN_EXCEL = frozenset({"utuniquewosid", "utuniqueid", "timescitedwoscore", "timescitedalldatabases"})
_WOS = Layout(
    "Web of Science",
    needs=["TI"],
    expects=["AU", "PY", "UT"],
    aliases={simplified(name): tag for name, tag in _EXCEL_TAGS.items()} | {"title": "ti", "year": "py"},
)
_BIBLIOMETRIX = Layout("bibliometrix", needs=["TI"], expects=["AU", "PY"], aliases={"pagestart": "bp", "artno": "ar"})
_NEXT_ENTRY = re.compile(r"\s*\n\s*|; +|;(?!(?<=\.CO;)2)", re.IGNORECASE)
"""bibliometrix writes no space after a semicolon. One inside a DOI comes as `.CO;2`."""
_WOS_STYLE = re.compile(r", \d{4}, ")


@register("web_of_science", "a Web of Science table")
def read_export(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    if not (grid := sample.table(lambda cells: _is_header(cells) and not _is_collection(cells))):
        return None
    return sample.batches(wos_records.records(_fields(grid, _WOS, sample.tally), grid.source.path, sample.tally))


@register("bibliometrix", "a bibliometrix table")
def read_collection(sample: Sample) -> Iterator[pa.RecordBatch] | None:
    if not (grid := sample.table(lambda cells: _is_header(cells) and _is_collection(cells))):
        return None
    records = map(_collected, _fields(grid, _BIBLIOMETRIX, sample.tally))
    return sample.batches(advice.expecting_references(records, grid.source.path, "bibliometrix", sample.tally))


@near_miss
def check(sample: Sample) -> None:
    if sample.table(lambda cells: {"totalcitations", "sourcetitle"} <= set(map(simplified, cells))):
        raise UnrecognisedFileError(
            f"{sample.source.path} is a Web of Science citation report, which has counts but no references. Export "
            'the records themselves, with Record Content set to "Full Record and Cited References".'
        )
    named_columns.refuse_by_ids(sample.readings, r"WOS:\w{15}", "Web of Science")


def _is_header(cells: Sequence[str]) -> bool:
    names = {simplified(cell) for cell in cells}
    tags = names & _TAGS
    return bool(names & _ONLY_IN_EXCEL) or {"pt", "au", "ti"} <= tags or (len(tags) > 3 and bool(tags & {"au", "ti"}))


def _is_collection(cells: Sequence[str]) -> bool:
    """bibliometrix adds the source database and a short reference to each record."""
    return not {"db", "sr"}.isdisjoint(map(simplified, cells))


def _fields(grid: Grid, layout: Layout, tally: Tally) -> Iterator[Fields]:
    for line, fields in named_columns.rows(grid, layout, tally):
        if not (fields["ut"] or fields["ti"]):
            raise tabular.no_record(grid, line, "UT or title")
        fields["cited"] = fields["cr"]
        for tag in ("au", "af", "ba", "bf", "ca", "gp", "cr"):
            is_as_exported = layout is _WOS and "; " in fields[tag]
            fields[tag] = fields[tag].replace("; ", "\n") if is_as_exported else _NEXT_ENTRY.sub("\n", fields[tag])
        if not fields["af"]:
            fields["au"] = "\n".join(map(with_comma, listed(fields["au"], "\n")))
        yield fields


def _collected(fields: Fields) -> ExportedRecord:
    """A collection may mix databases, and each record keeps the id and the style of references of its own."""
    cited, entries = fields["cited"], listed(fields.pop("cr"), "\n")
    fields["af"] = re.sub(r" \(\d+\)", "", fields["af"])
    record = wos_records.record(fields)
    if sum(bool(_WOS_STYLE.search(entry)) or " " not in entry for entry in entries) * 2 >= len(entries):
        record.references = [_reference(entry) for entry in entries]
    else:
        record.references = scopus_references.parse_references(re.sub(r";(?=[^\s\d])", "; ", cited))
    record.id = canonical_id(record.id)
    if re.fullmatch(EID, record.id.lower()):
        record.id, record.database = record.id.lower(), "scopus"
    elif ":" not in fields["ut"] and fields["db"].lower() not in ("", "isi", "wos"):
        record.database = fields["db"].lower()
    return record


def _reference(entry: str) -> Reference:
    return wos_references.parse_reference(entry) if " " in entry else keys.id_reference(canonical_id(entry))
