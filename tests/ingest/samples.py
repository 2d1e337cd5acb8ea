"""Invented records in the shapes of real exports."""

import io
import json
import zipfile

import openpyxl

from commfind.ingest.decoding.streams import Source
from commfind.ingest.readings import Reading, input_line
from commfind.ingest.recognition import parse_file
from commfind.settings.inputs import InputSettings

WOS = """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Roe, AB
   Doe, J
AF Roe, A. Ben
   Doe, John
TI <i>Pots</i> and pans of the
   lower valley
SO JOURNAL OF EXAMPLES
LA English
DT Article; Proceedings Paper
AB We count pots in the valley. (C) 1997 Example Press. All rights reserved.
OI Doe, Johnny/0000-0000-0000-0001
NR 0
J9 J EXAMPLES
PY 1997
VL 34
BP 347
DI 10.5555/POTS
WC Archaeology; Chemistry, Physical
UT WOS:1
ER

PT J
AU [Anonymous]
TI Introduction
SO JOURNAL OF EXAMPLES
DT Article; Early Access
CR Roe, AB, 1997, J EXAMPLES, V34, P347
   Poe E, 1990, OTHER J, V1, P2, DOI 10.5555/elsewhere
   [Anonymous], 2001, [No title captured]
NR 3
UT WOS:2
ER

PT J
AU Moe, C
TI Sherds revisited
CR Anyone A, 1996, SOMEWHERE, DOI [DOI 10.5555/other, 10.5555/Pots]
   Poe, E., 1990, OTHER J, V1, P2
PY 2001
UT WOS:3
ER

EF
"""

SCOPUS = """Authors,Author(s) ID,Title,Year,Source title,DOI,Abstract,Funding Text 1,References,EID
"Roe A.B., Doe J.","11;12;",Pots and Pans of the Lower Valley,1997,Journal of Examples,10.5555/pots,[No abstract available],,,2-s2.0-1
[No author name available],,Introduction,2000,Examples,,,,,2-s2.0-2
Zoe Z.,13;,Later work,2005,Examples,,,Thanks,more thanks,"Roe, A.B., Doe, J., Pots and pans of the lower valley (1997) J. Ex.; Introduction (2000) Examples",2-s2.0-3
"""  # noqa: E501


def work(number, cites=(), **fields):
    return {
        "id": f"https://openalex.org/W{number}",
        "display_name": f"Work {number}",
        "publication_year": 2000,
        "referenced_works": [f"https://openalex.org/W{other}" for other in cites],
        **fields,
    }


def json_lines(*works):
    return "".join(json.dumps(one) + "\n" for one in works)


def workbook(**sheets):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def lines_on(content, kind=None, **settings):
    """The lines that say how a file with this content was read."""
    source = Source(
        "/folder/sample", settings.get("encoding"), content.encode() if isinstance(content, str) else content
    )
    rows = (row for batch in parse_file(source, kind, InputSettings(**settings)) for row in batch.to_pylist())
    files = (json.loads(row["tally_entry"]) for row in rows if row["kind"] == "files")
    return [input_line(Reading(**reading)) for file in files for reading in file["readings"]]


def parse(content, kind=None, **settings):
    """The rows that a file with this content gives, by their kind."""
    source = Source("sample", content=content.encode() if isinstance(content, str) else content)
    rows = {}
    for batch in parse_file(source, kind, InputSettings(**settings)):
        for row in batch.to_pylist():
            # What identifies the file is left out, so that two formats of the same records compare equal.
            if row["kind"] not in ("files", "tables"):
                plain = row.get(row["kind"]) or row | {"file": None, "reading": None}
                rows.setdefault(row["kind"], []).extend(plain if isinstance(plain, list) else [plain])
    return rows
