"""Encodings, archives, and what is never taken for a plain table."""

import gzip
import io
import tarfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from commfind.errors import CommfindError
from commfind.ingest.columns import ARTICLES, AUTHORSHIPS
from commfind.ingest.decoding import archives
from tests.ingest.samples import WOS, lines_on, parse, workbook, zipped


def authorships(names):
    return "article_id,author_name\n" + "".join(f'{n},"{name}, A."\n{n},"Smith, J."\n' for n, name in enumerate(names))


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Muñoz Høyer Müller Kovács Sánchez", "cp1252"),
        ("Lefèvre João Åström", "cp1252"),
        ("Dvořák Černý Šťastný Růžička", "cp1250"),
        ("Wałęsa Żółć Śliwiński Dąbrowski", "cp1250"),
        ("Иванов Петров Сидорова", "cp1251"),
        ("Muñoz Dvořák Иванов", "utf-8"),
        ("Muñoz Dvořák Иванов", "utf-16"),
    ],
)
def test_names_survive_the_usual_encodings(names, encoding):
    rows = parse(authorships(names.split()).encode(encoding))["authorships"]
    assert [row["author_name"].removesuffix(", A.") for row in rows[::2]] == names.split()


def test_the_line_on_an_input_names_an_encoding_that_is_not_unicode():
    text = authorships(["Muñoz"])
    plain = "Authorships (comma-separated text, sample): 2 rows.{} Columns: article_id, author_name."
    guess = " Read as Windows-1252, which is a guess; if names look wrong, set input.encoding."
    assert lines_on(text.encode("cp1252")) == [plain.format(guess)]
    assert lines_on(text.encode("cp1252"), encoding="windows-1252") == [plain.format(" Read as Windows-1252.")]
    assert lines_on(text.encode("utf-16")) == [plain.format("")]


def test_a_stray_byte_in_utf_8_is_refused_by_line_and_garbles_nothing():
    content = authorships(["Muñoz", "Høyer"]).encode() + b'9,"Ren\xe9, B."\n'
    with pytest.raises(CommfindError, match=r"sample, line 6: .*Ren.*not utf-8 text.*input\.encoding"):
        parse(content)


def test_a_zip_archive_may_hold_any_format():
    stream = io.BytesIO()
    pq.write_table(pa.table({"id": [7], "title": ["Pots"], "references": [["8", "9"]]}), stream)
    rows = parse(
        zipped(
            {
                "search/savedrecs.txt": WOS,
                "links.csv.gz": gzip.compress(b"citing,cited\n1,2\n"),
                "people.xlsx": workbook(People=[["paper", "author"], [1, "Roe"]]),
                "papers.parquet": stream.getvalue(),
                "README.md": "Exported in May.",
                "__MACOSX/._links.csv": b"\0\5",
            }
        )
    )
    assert [len(rows[kind]) for kind in ("exports", "citations", "authorships", "articles")] == [3, 1, 1, 1]
    assert rows["articles"][0]["references"] == "8; 9"
    assert [row["tally_entry"] for row in rows["notes"]] == ["Skipped: README.md in sample is no export or table."]


def test_an_error_names_the_file_inside_the_archive():
    with pytest.raises(CommfindError, match=r"sample/in/links\.csv, line 3"):
        parse(zipped({"in/links.csv": "citing,cited\n1,2\n3\n"}))


def test_archives_past_a_limit_or_damaged_are_refused(monkeypatch):
    archive = zipped({"a.csv": "citing,cited\n" + "1,2\n" * 500, "b.csv": "citing,cited\n"})
    with pytest.raises(CommfindError, match="cut short or damaged"):
        parse(archive[:-30])
    with pytest.raises(CommfindError, match="archive inside an archive"):
        parse(zipped({"inner.zip": archive}))
    monkeypatch.setattr(archives, "MAX_FILES", 1)
    with pytest.raises(CommfindError, match="holds 2 files, and the limit is 1"):
        parse(archive)
    monkeypatch.setattr(archives, "MAX_UNPACKED", 1000)
    with pytest.raises(CommfindError, match="unpacks to 2,026 bytes, and the limit is 1,000"):
        parse(archive)


def test_a_tar_archive_is_named():
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("links.csv"))
    assert "is a tar archive" in parse(stream.getvalue())["notes"][0]["tally_entry"]


def test_each_sheet_of_a_workbook_is_read_as_its_own_kind():
    book = workbook(
        People=[["paper_id", "author"], [1, "Roe"]], Papers=[["paper_id", "title", "shelf"], [1, "Pots", "B"]]
    )
    assert {kind: len(rows) for kind, rows in parse(book).items()} == {"articles": 1, "authorships": 1, "facts": 1}
    assert lines_on(book, ARTICLES) == [
        "Articles (workbook, sample): 1 record. Columns: id = paper_id, title. Columns not used: shelf. "
        "Sheets not used: People."
    ]
    assert parse(book, AUTHORSHIPS)["authorships"][0]["author_name"] == "Roe"


def test_an_export_goes_on_in_the_next_sheet():
    header = ["PT", "AU", "TI", "CR", "UT"]
    first, second = ([header, ["J", "Roe, A", "Pots", "Poe E, 1990, J", f"WOS:{n}"]] for n in (1, 2))
    (line,) = lines_on(workbook(First=first, Second=second, Query=[["TS=pots"]]))
    assert line.endswith("2 records. Sheets not used: Query.")


def test_field_tags_are_never_a_plain_table():
    with pytest.raises(CommfindError, match="Web of Science"):
        parse("ID,PY,SO,DE,TC\nMOSS; SLATE,2011,J MOSS,roofs,3\n")


@pytest.mark.parametrize(
    "table",
    [
        "paper_id,title,cited,references\nW1,Pots,12,30\nW2,Pans,0,4\n",
        "id,title,source,cited,references\n1,Pots,J Ex,12,30\n2,Pans,J Ex,0,4\n",
    ],
)
def test_counts_make_neither_citations_nor_references(table):
    (line,) = lines_on(table)
    assert line.startswith("Articles")
    assert line.endswith("cited, references.")
    assert "Columns not used" in line
