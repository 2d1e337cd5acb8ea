"""Edge lists that could be read in more than one way: weights, lists, rival columns, sheets and Pajek."""

import gzip

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from commfind.errors import CommfindError
from commfind.ingest.edges import read_edges
from commfind.ingest.paths import find_files
from commfind.settings.inputs import InputSettings
from tests.ingest.samples import workbook, zipped

TRIANGLE = [("1", "2"), ("2", "3"), ("3", "1")]
WEIGHTED = [("1", "2", 0.5), ("2", "3", 2.0), ("3", "1", 0.001)]
VERTICES = '*Vertices 4\n1 "ash tree" 0.1 0.2\n2 "box"\n3 elm\n4 "yew"\n'
TREES = [("ash tree", "box"), ("ash tree", "elm"), ("box", "elm")]


@pytest.fixture
def said():
    return []


@pytest.fixture
def read(tmp_path, said):
    def read(*contents, weights=False):
        for number, content in enumerate(contents):
            (tmp_path / f"edges{number}").write_bytes(content.encode() if isinstance(content, str) else content)
        edges = read_edges(find_files(tmp_path), InputSettings(), weights, said.append)
        return [tuple(row.values()) for row in edges.to_pylist()]

    return read


@pytest.mark.parametrize(
    "content", ["1;2;0,5\n2;3;2\n3;1;0,001\n", "1 2 0,5\n2 3 2,0\n3 1 1e-3\n", "1\t2\t.5\n2\t3\t2\n3\t1\t0,001\n"]
)
def test_a_decimal_comma_is_no_separator_and_the_third_column_weighs_on_request(read, said, content):
    assert read(content) == TRIANGLE
    assert "add --weights" in said[0]
    assert read(content, weights=True) == WEIGHTED


def test_commas_inside_names_are_no_separator(read):
    assert read("Doe, J;Roe, A\nRoe, A;Poe, E\n") == [("Doe, J", "Roe, A"), ("Roe, A", "Poe, E")]


@pytest.mark.parametrize(
    "content",
    [
        "Weight,source,target\n0.5,1,2\n2,2,3\n0.001,3,1\n",
        "a,b,weight\n1,2,0.5\n2,3,2\n3,1,0.001\n",
        workbook(Links=[["from", "to", "weight"], [1, 2, 0.5], [2, 3, 2], [3, 1, 0.001]]),
    ],
    ids=["named", "unknown ends", "workbook"],
)
def test_a_column_named_weight_is_always_used(read, content):
    assert read(content) == WEIGHTED


def test_weights_in_parquet(read, tmp_path):
    pq.write_table(pa.table({"src": [1, 2, 3], "dst": [2, 3, 1], "weight": [0.5, 2, 0.001]}), tmp_path / "edges")
    assert read() == WEIGHTED


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (["1 2 1\n2 3 -1\n"], "weight '-1' on the edge from 2 to 3"),
        (["1 2 1\n2 3 inf\n"], "weight 'inf'"),
        (["from,to,weight\n1,2,1\n2,3,\n"], "no weight on the edge from 2 to 3"),
        (["1;2;1,250\n2;3;700\n"], "decimals or thousands"),
        (["1 2\n"], "no third column"),
    ],
)
def test_unfit_weights_are_refused(read, contents, message):
    with pytest.raises(CommfindError, match=message):
        read(*contents, weights=True)


def test_files_with_and_without_weights_do_not_mix(read):
    with pytest.raises(CommfindError, match=r"edges0 has weights, and .*edges1 has none"):
        read("from,to,weight\n1,2,3\n", "from,to\n2,3\n")


def test_a_cell_may_list_ids_but_a_doi_keeps_its_semicolon(read):
    doi = "10.5555/(sici)1:1<2::aid>3.0.co;2-x"
    assert read(f"citing,cited\n1,2;3\n4,{doi}\n") == [("1", "2"), ("1", "3"), ("4", doi)]


def test_a_number_that_may_be_a_list_is_refused(read):
    with pytest.raises(CommfindError, match="'1,234' as an id"):
        read('citing,cited\n1,"1,234"\n')


@pytest.mark.parametrize("header", ["paper_id,cited_id,source", "from,to,source"])
def test_a_column_that_names_the_database_is_not_the_citing_end(read, said, header):
    assert read(f"{header}\n1,2,web\n2,3,web\n3,1,web\n") == TRIANGLE
    assert said[0].endswith("Columns not used: source.")


def test_the_ids_decide_against_the_order_of_names(read):
    assert read("source,paper_id,cited_id\n1,x7,2\n2,x8,3\n3,x9,1\n") == TRIANGLE


def test_columns_that_the_ids_do_not_tell_apart_are_named(read):
    with pytest.raises(CommfindError, match=r"source and paper_id .*input\.columns\.citing"):
        read("paper_id,cited_id,source\n1,7,web\n2,8,web\n")


def test_a_column_of_counts_is_no_end_of_an_edge(read):
    with pytest.raises(CommfindError, match="cited seems to hold counts"):
        read("paper_id,title,cited\n1,Pots,12\n2,Pans,0\n")


def test_sheets_with_one_header_are_one_table_and_others_are_named(read, said):
    book = workbook(
        Notes=[["Made in May"]],
        One=[["citing", "cited"], [1, 2]],
        Two=[["More links"], ["Cited", "Citing"], [3, 2], [1, 3]],
        Empty=[],
    )
    assert read(book) == TRIANGLE
    assert said == ["Edges (workbook, edges0): 3 rows. Columns: citing, cited. Sheets not used: Notes."]


def test_a_copy_of_a_file_adds_no_weight(read, said):
    content = b"1 2 0.5\n2 3 2\n3 1 0.001\n"
    assert read(content, gzip.compress(content), zipped({"in/a.txt": content}), weights=True) == WEIGHTED
    assert sum("has the same content as edges0" in line for line in said) == 2


@pytest.mark.parametrize(
    "links",
    [
        "*Edges\n1 2\n1 3\n2 3\n",
        "*edges 3\n% a remark\n1 2 1.0\n1 3 c Red\n\n2 3\n",
        '*Arcs :1 "cites"\n1 2\n1 3\n*Edges\n2 3\n',
        "*Arcslist\n1 2 3\n2 3\n",
        "*Matrix\n0 1 1 0\n0 0 1 0\n0 0 0 0\n0 0.0 0 0\n",
        "*Arcs\n1 2\n1 3\n2 3\n*Partition groups\n*Vertices 4\n1\n1\n2\n2\n",
    ],
)
def test_pajek(read, said, links):
    assert read(f"% trees\n*Network wood\n{VERTICES}{links}") == TREES
    assert "Vertices without a link are left out: 1." in said[0]


def test_pajek_weights_and_labels_that_repeat(read, said):
    network = '*Vertices 3\n1 "Li"\n2 "Li"\n*Arcs\n1 2 0.5\n2 3 2\n3 1 0.001\n'
    assert read(network) == TRIANGLE
    assert "share a label" in said[0]
    assert "--weights uses them" in said[0]
    assert read(network, weights=True) == WEIGHTED


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"{VERTICES}*Edges\n1 5\n", "line 7: this Pajek network has '5'"),
        (f"{VERTICES}*Edges\n1\n", "line 7: '1' is neither"),
        (f"{VERTICES}*Edges\n1 2\n{VERTICES}", "line 8: a second Pajek network"),
        ('<?xml version="1.0"?>\n<graphml a="1">\n', "is XML"),
        ("graph [\nnode [\nid 1\n", "is GML"),
    ],
)
def test_other_network_files_are_refused_by_name(read, content, message):
    with pytest.raises(CommfindError, match=message):
        read(content)
