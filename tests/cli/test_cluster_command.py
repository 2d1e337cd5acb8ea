import subprocess
import sys
from itertools import combinations

import pytest
from click.testing import CliRunner

from commfind import machine
from commfind.cli.cluster import cluster
from commfind.errors import CommfindError

TRIANGLE_AND_SQUARE = ["01,1", "1,é", "é,01", "é,a", "a,b", "a,c", "a,d", "b,c", "b,d", "c,d", "d,c", "b,b"]
EXPECTED = "01\t2\n1\t2\na\t1\nb\t1\nc\t1\nd\t1\né\t2\n"


@pytest.fixture
def edges(tmp_path):
    (tmp_path / "in").mkdir()
    return write(tmp_path / "in" / "edges.csv", TRIANGLE_AND_SQUARE)


def write(path, rows):
    path.write_text("\n".join(["citing,cited", *rows]), encoding="utf-8")
    return path


def run(*arguments):
    result = CliRunner().invoke(cluster, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0
    return result.output


@pytest.mark.parametrize("method", ["mcl", "leiden", "graclus"])
@pytest.mark.parametrize("step", [1, -1])
def test_each_method_writes_ids_as_given_whatever_the_row_order(edges, tmp_path, method, step):
    said = run(
        write(edges, TRIANGLE_AND_SQUARE[::step]), "--method", method, "--out", out := tmp_path / "new" / "c.tsv"
    )
    assert out.read_text(encoding="utf-8") == EXPECTED
    assert "mcl: 2 clusters at inflation 2" in said


@pytest.mark.parametrize(
    ("settings", "is_split"),
    [(["auto_inflations=[1.1]"], True), (["inflation=1.1"], False), (["inflation=1.1", "split=true"], True)],
)
def test_a_fixed_inflation_splits_only_on_request(edges, tmp_path, settings, is_split):
    sizes = ["--set=selection.min_size=3", "--set=selection.max_size=4"]
    said = run(edges, *sizes, *(f"--set=mcl.{each}" for each in settings), "--out", out := tmp_path / "c.tsv")
    assert out.read_text(encoding="utf-8") == (EXPECTED if is_split else EXPECTED.replace("\t2", "\t1"))
    assert ("after splitting 1 above selection.max_size into 2" in said) == is_split


@pytest.mark.parametrize("method", ["mcl", "leiden", "graclus"])
@pytest.mark.parametrize(
    ("header", "options", "clusters"),
    [("from,to,weight\n", [], "121212"), ("", ["--weights"], "121212"), ("", [], "111111")],
)
def test_weights_count_by_name_or_on_request(tmp_path, method, header, options, clusters):
    rows = [f"{one},{other},{0.01 if (one + other) % 2 else 5}\n" for one, other in combinations(range(6), 2)]
    (edges := tmp_path / "edges.csv").write_text("".join([header, *rows, "2,0,0.01\n3,3,9\n"]))
    said = run(edges, "--method", method, *options, "--out", out := tmp_path / "c.tsv")
    assert out.read_text().split()[1::2] == list(clusters)
    assert ("Rows that repeat a pair of ids: 1." in said) == ("15 weighted edges" in said) == ("2" in clusters)


def test_a_number_spares_the_mcl_run(edges, tmp_path):
    said = run(edges, "--method", "graclus", "--set", "graclus.clusters=3", "--out", tmp_path / "c.tsv")
    assert "graclus: 3 clusters" in said
    assert "mcl:" not in said


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
def test_the_input_is_never_overwritten(edges, tmp_path, link):
    before = edges.read_bytes()
    getattr(alias := tmp_path / "alias.tsv", link)(edges)
    for source, out in ((edges, edges), (edges.parent, edges), (edges, alias)):
        with pytest.raises(CommfindError, match="would be overwritten"):
            run(source, "--out", out)
    assert edges.read_bytes() == before


def test_an_unknown_method_lists_the_known(edges, tmp_path):
    with pytest.raises(CommfindError, match="Choose one of mcl, leiden, graclus"):
        run(edges, "--method", "louvain", "--out", tmp_path / "c.tsv")


def test_a_place_that_cannot_be_written_is_refused(edges):
    with pytest.raises(CommfindError, match="is not a file"):
        run(edges, "--out", edges.parent)
    with pytest.raises(CommfindError, match="cannot be written"):
        run(edges, "--out", edges / "c.tsv")


@pytest.mark.parametrize(("row", "message"), [("a,a", "no graph to cluster"), ('"a\tb",c', "holds a tab")])
def test_unusable_edges_are_named(edges, tmp_path, row, message):
    with pytest.raises(CommfindError, match=message):
        run(write(edges, [row]), "--out", tmp_path / "c.tsv")


def test_too_little_memory_is_said_at_once(edges, tmp_path, monkeypatch):
    monkeypatch.setattr(machine, "memory", lambda: 10**8)
    with pytest.raises(CommfindError, match=r"0\.1 GB are available"):
        run(edges, "--out", tmp_path / "c.tsv")
    assert not (tmp_path / "c.tsv").exists()


@pytest.mark.parametrize(
    ("options", "used", "unused"),
    [
        ([], "numba", "igraph"),
        (["--method=leiden"], "numba", "igraph"),
        (["--method=leiden", "--set=leiden.engine=igraph"], "igraph", "matplotlib.pyplot"),
    ],
)
def test_it_loads_only_what_its_method_needs(edges, tmp_path, options, used, unused):
    command = [sys.executable, "-X", "importtime", "-m", "commfind", "cluster", edges, *options]
    done = subprocess.run([*command, "--out", tmp_path / "c.tsv"], capture_output=True, text=True, check=True)
    imported = {line.rsplit("|", 1)[-1].strip() for line in done.stderr.splitlines()}
    assert used in imported
    assert not imported & {"pyspark", "pandas", unused}
    assert (tmp_path / "c.tsv").read_text(encoding="utf-8") == EXPECTED


def test_an_earlier_output_in_the_input_folder_is_no_input(edges):
    for name in ("a.tsv", "b.tsv", "a.tsv"):
        said = run(edges.parent, "--out", edges.parent / name)
        assert (edges.parent / name).read_text(encoding="utf-8") == EXPECTED
    assert "Skipped: b.tsv is a result of commfind" in said
