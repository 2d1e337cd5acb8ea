import gzip
import subprocess
import sys

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from commfind.errors import CommfindError
from commfind.ingest.decoding import streams
from commfind.ingest.edges import read_edges
from commfind.ingest.paths import find_files
from commfind.ingest.side_files import read_lines, read_rows
from commfind.settings.inputs import InputSettings

EDGES = [("01", "2"), ("2", "30"), ("30", "01")]


@pytest.fixture
def read(tmp_path):
    def read(content, **settings):
        path = tmp_path / "edges"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [tuple(row.values()) for row in read_edges(find_files(path), InputSettings(**settings)).to_pylist()]

    return read


@pytest.mark.parametrize(
    "content",
    [
        "citing,cited\n01,2\n2,30\n30,01\n",
        "01\t2\n2\t30\n30\t01",
        "01 2\n2   30\n 30\t01 \n",
        "01 , 2\n2 , 30\n30 , 01\n",
        "01 2 0.5\n2 30 1\n30 01 1\n",
        "# a graph, from A to B\n# FromNodeId\tToNodeId\n01\t2\n# more\n2\t30\n30\t01\n",
        "# cited citing\n2 01\n30 2\n01 30\n",
        "Target;Year;SOURCE\r2;1;01\r30;1;2\r01;1;30\r;;\r",
        'My citations\n\n"","from","to"\n"1","01","2"\n\n"2","2","30"\n  \n"3","30","01"\n',
        "sep=;\nciting;referenced;\n01;2;\nciting;referenced;\n2;30;\n30;01;\n",
        "node1,node2\n01,2\n2,30\n30,01\n",
        "citing,cited\n01,2.0\n2.0,30.0\n30,01\n",
        "citing,cited\r\n01,2\r\n2,30\r\n30,01\r\n".encode("utf-16"),
        "citing,cited\n01,2\n2,30\n30,01\n".encode("utf-8-sig"),
        gzip.compress(b"01|2\n2|30\n30|01\n", mtime=0),
    ],
)
def test_every_way_to_save_an_edge_list_gives_the_same_edges(read, content):
    assert read(content) == EDGES


def test_a_first_edge_between_words_is_no_header(read):
    assert read("a b\nb c\n") == [("a", "b"), ("b", "c")]


def test_dois_and_openalex_ids_lose_their_prefixes(read):
    rows = (
        "citing,cited\nhttps://doi.org/10.5555/AB,https://openalex.org/W1\nomid:br/1 doi:10.5555/Cd pmid:3,hep-th/1A\n"
    )
    assert read(rows) == [("10.5555/ab", "W1"), ("10.5555/cd", "hep-th/1A")]


def test_settings_name_any_column(read):
    assert read("x,y,source\n1,2,web\n", columns={"citing": "y", "cited": "X"}) == [("2", "1")]


def test_workbooks_parquet_and_folders(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Links"], [], ["citing", "cited"], ["01", 2]):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    pq.write_table(pa.table({"cited": [30.0], "citing": [2]}), tmp_path / "b")
    (tmp_path / "c.txt").write_text("30 01\n")
    (tmp_path / "README.md").write_text("These are the links.\n")
    assert [tuple(row.values()) for row in read_edges(find_files(tmp_path), InputSettings()).to_pylist()] == EDGES


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("citing,cited\n", "no edges"),
        ("citing,other\n1,2\n", "no column named cited"),
        ("citing,cited,cited\n1,2,3\n", "two columns named cited"),
        ("citing,cited\n1,2\n3\n", "line 3: 1 field"),
        ("citing,cited\n1,2\n3,4,5\n", "line 3: 3 field"),
        ("citing,cited\n1,2\n3,NA\n", "lacks an id"),
        ('citing,cited\n1,"2\n3,4\n', "line 2: a double quote"),
        ("citing,cited\n8.5E+10,2\n", r"8\.5E\+10: a spreadsheet"),
        (gzip.compress(b"1 2\n" * 9999, mtime=0)[:-20], "cut short"),
        (b"PAR1 and no footer", "cut short"),
        (b"PK\x03\x04 and no more", "damaged"),
        (bytes(range(256)) * 40, "binary"),
    ],
)
def test_bad_files_are_refused_by_name(read, content, message):
    with pytest.raises(CommfindError, match=f"edges.*{message}"):
        read(content)


def test_an_endless_line_is_refused(read, monkeypatch):
    monkeypatch.setattr(streams, "MAX_LINE", 1000)
    with pytest.raises(CommfindError, match="line of over 1,000 characters"):
        read("1" * 100_000)


def test_a_wrong_encoding_names_the_setting(read):
    with pytest.raises(CommfindError, match=r"input\.encoding"):
        read("é1 é2\n".encode("cp1252"), encoding="utf-8")


def test_side_files(tmp_path):
    path = tmp_path / "side"
    path.write_bytes('Author;Alias\r\nMüller, Jürgen;"Mueller, J"\r\n'.encode("cp1252"))
    assert read_rows(path, ["alias", "author"]).to_pylist() == [{"alias": "Mueller, J", "author": "Müller, Jürgen"}]
    path.write_text("# seeds\n 0012 \n\nW3", encoding="utf-16")
    assert read_lines(path) == ["0012", "W3"]


def test_edge_lists_load_neither_spark_nor_pandas(tmp_path):
    (tmp_path / "edges").write_text("W1\tW2\n")
    code = (
        "import sys; from commfind.ingest.edges import InputSettings, read_edges; "
        "from commfind.ingest.paths import find_files; "
        "read_edges(find_files(sys.argv[1]), InputSettings()); print({'pandas', 'pyspark'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path / "edges"], text=True) == "set()\n"
