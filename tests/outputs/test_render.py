import base64
import gzip
import json
import re
from xml.etree import ElementTree

import numpy as np
import pyarrow.parquet as pq
import pytest

from commfind.opening import open_run
from commfind.outputs.render import OUTPUT_FILES, render
from commfind.outputs.report import document, listing, pages
from tests.tiny_run import commfind, tiny_run


@pytest.fixture(scope="module")
def rendered(tmp_path_factory):
    return render(tiny_run(tmp_path_factory.mktemp("run")))


def data_of(html):
    found = re.findall(r'id="data-([\w-]+)">([^<]*)<', html.decode())
    return {name: json.loads(gzip.decompress(base64.b64decode(packed))) for name, packed in found}


def pages_of(html):
    return [int(name.removeprefix("page-")) for name in data_of(html) if name.startswith("page-")]


def test_a_run_with_everything_gives_every_declared_file(rendered):
    assert set(rendered) == set(OUTPUT_FILES) - {"paper/review_scores.csv", "topics.csv", "areas.csv"}


def test_figures_are_svg_with_editable_text(rendered):
    texts = [element.text for element in ElementTree.fromstring(rendered["paper/figure3_funnel.svg"]).iter()]
    assert {"3 in range: 3 to 10 articles", "80.0%"} <= set(texts)


def test_the_row_order_of_the_tables_changes_no_byte(rendered, tmp_path):
    tiny_run(tmp_path)
    manifest = json.loads((tmp_path / "run.json").read_text())
    for folder, about in manifest["folders"].items():
        path = tmp_path / folder / "part.parquet"
        table = pq.read_table(path)
        pq.write_table(table.take(np.arange(len(table))[::-1]), path, row_group_size=3, write_statistics=False)
        about["files"][path.name] = path.stat().st_size
    (tmp_path / "run.json").write_text(json.dumps(manifest))
    assert [name for name, content in render(open_run(tmp_path)).items() if content != rendered[name]] == []


def test_the_methods_paragraph_gives_the_actual_settings(rendered):
    paragraph = " ".join(re.search(r'"methods-paragraph">(.*?)</p>', rendered["report.html"].decode(), re.S)[1].split())
    for fact in ("at inflation 1.7, chosen", "at resolution 0.03, chosen", "3 had 3 to 10 articles", "reached 0.36 ("):
        assert fact in paragraph


def test_the_slice_protocol_is_told_with_the_method_that_checked_it(rendered, tmp_path):
    run = tiny_run(tmp_path)
    run.manifest["settings"]["slices"]["secondary"] = "leiden"
    with_leiden = render(run)
    for name in ("report.html", "paper/figure1_slices.svg"):
        assert b"Graclus" in rendered[name]
        assert b"Graclus" not in with_leiden[name]


def test_the_report_names_input_files_but_not_their_folders(rendered):
    assert b"&lt;cites&gt;.csv" in rendered["report.html"]
    assert b"/private/folder" not in rendered["report.html"]


def test_the_size_limit_drops_the_lowest_ranked_pages_but_never_one_asked_for(rendered, tmp_path):
    run = tiny_run(tmp_path)
    assert pages_of(rendered["report.html"]) == [2, 1, 3]
    run.manifest["settings"]["report"]["megabytes"] = (len(rendered["report.html"]) - 100) / 1e6
    smaller = render(run)["report.html"]
    assert pages_of(smaller) == [2, 1]
    assert len(smaller) <= len(rendered["report.html"]) - 100
    assert b"2 communities have a full page" in smaller
    run.manifest["settings"]["report"]["megabytes"] = 0.1
    run = run.of_kind(run.kind)  # It reads the settings afresh.
    assert pages_of(render(run, clusters=[4])["report.html"]) == [4]


def test_a_giant_community_has_no_page(tmp_path, monkeypatch):
    monkeypatch.setattr(document, "MOST_ARTICLES", 4)
    assert pages_of(render(tiny_run(tmp_path))["report.html"]) == [2, 3]


def test_the_neighbour_is_numbered_after_the_articles_that_a_page_shows(tmp_path, monkeypatch):
    monkeypatch.setattr(pages, "_ARTICLES", 1)
    monkeypatch.setattr(pages, "_NEIGHBOUR_ARTICLES", 2)
    neighbour = data_of(render(tiny_run(tmp_path))["report.html"])["page-1"]["neighbour"]
    assert neighbour["articles"]["article_id"] == ["b2", "b3"]
    # b2 cites a1, and b3 cites b2. That b3 cites a2 counts, but is not drawn.
    assert (neighbour["edges"], neighbour["citations"]) == ([[1, 2], [0, 1]], 2)


def test_every_named_author_is_indexed_where_the_search_is_cut_short(tmp_path, monkeypatch):
    monkeypatch.setattr(listing, "_SEARCHABLE", 2)
    monkeypatch.setattr(listing, "LEADERS", 1)
    run = tiny_run(tmp_path)
    assert data_of(render(run, pages=0)["report.html"])["authors"]["authors"]["author_id"] == ["eq", "wang"]
    index = data_of(render(run, clusters=[1], pages=0)["report.html"])["authors"]
    assert dict(zip(index["authors"]["author_id"], index["counts"], strict=True)) == {
        "eq": 1, "oneil": 2, "wang": 1, "zoe": 2,
    }  # fmt: skip


def test_a_view_that_is_cut_short_keeps_a_link_for_each_node():
    edges = np.array([[0, 1, 9], [0, 2, 8], [1, 2, 7], [3, 2, 1]])
    assert pages._view(edges, 4, 4, 4)["edges"] == edges.T.tolist()
    crowded = np.array([[0, 2, 9], [0, 3, 8], [1, 2, 7], [1, 3, 6], [4, 2, 1]])
    assert pages._view(crowded, 5, 5, 4)["edges"] == crowded[[0, 1, 2, 4]].T.tolist()


def test_the_command_adds_pages_and_leaves_the_users_files(tmp_path):
    tiny_run(tmp_path, without=["null_model"])
    (tmp_path / "paper").mkdir()
    for name in ("figure2_null_model.svg", "mine.svg"):
        (tmp_path / "paper" / name).write_text("old")
    assert "report.html" in commfind("report", tmp_path, "--cluster", 5, "--pages", 1)
    assert pages_of((tmp_path / "report.html").read_bytes()) == [5, 2]
    assert (tmp_path / "paper" / "mine.svg").exists()
    assert (tmp_path / "paper" / "figure2_null_model.svg").read_text() == "old"


def test_a_users_edits_survive_a_new_report(tmp_path):
    tiny_run(tmp_path)
    assert "kept" not in commfind("report", tmp_path) + commfind("report", tmp_path, "--pages", 1)
    edited = {
        "communities.csv": "my column",
        "paper/figure3_funnel.svg": "my colours",
        "paper/review_scores.csv": "mine",
    }
    for name, content in edited.items():
        (tmp_path / name).write_text(content)
    said = commfind("report", tmp_path)
    for name, content in edited.items():
        kept = name if "review" in name else name.replace(".", ".kept-1.")
        assert (tmp_path / kept).read_text() == content
        assert kept.rpartition("/")[2] in said
    assert "holography" in (tmp_path / "communities.csv").read_text()


def test_no_folder_reaches_a_file_by_a_note_or_a_setting(tmp_path):
    run = tiny_run(tmp_path)
    run.manifest["inputs"].append({"role": "exports", "path": "/home/SECRET plan/SECRET é/stray one.bin", "size": 1})
    run.manifest["notes"] += [
        "Skipped: /home/SECRET plan/SECRET é/stray one.bin is binary, and 1/2 of it is read.",
        "Skipped: /home/SECRET%20plan/SECRET%20%C3%A9/stray%20one.bin and s3a://SECRET/SECRET/other.csv.",
    ]
    run.manifest["settings"]["graph"]["seeds_file"] = "10.SECRET/seeds.txt"
    run.manifest["settings"]["imported"] = {"mine": "SECRET plan/mine.tsv"}
    files = render(run)
    assert [name for name, content in files.items() if b"SECRET" in content] == []
    for kept in ("Skipped: stray one.bin is binary, and 1/2 of it", "and other.csv.", "seeds.txt", "mine.tsv"):
        assert kept.encode() in files["report.html"]
