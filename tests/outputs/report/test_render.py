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
from commfind.outputs.report import document, limits, pages
from commfind.outputs.report.options import Options
from commfind.schema import tables
from tests.outputs.report.invented_run import PROLIFIC, invented_run
from tests.runs import ROOT
from tests.tiny_run import commfind, tiny_run


@pytest.fixture(scope="module")
def rendered(tmp_path_factory):
    return render(tiny_run(tmp_path_factory.mktemp("run")))


def data_of(html):
    found = re.findall(r'id="data-([\w-]+)">([^<]*)<', html.decode())
    return {name: json.loads(gzip.decompress(base64.b64decode(packed))) for name, packed in found}


def text_of(files, name="report.html"):
    """A file's text. That of the report includes its packed data."""
    unpacked = json.dumps(data_of(files[name]), ensure_ascii=False) if name == "report.html" else ""
    return files[name].decode(errors="replace") + unpacked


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
    paragraph = " ".join(data_of(rendered["report.html"])["methods"]["paragraphs"])
    for fact in ("at inflation 1.7, chosen", "at resolution 0.03, chosen", "3 had 3 to 10 articles", "reached 0.36 ("):
        assert fact in paragraph


def test_the_slice_protocol_is_told_with_the_method_that_checked_it(rendered, tmp_path):
    run = tiny_run(tmp_path)
    run.manifest["settings"]["slices"]["secondary"] = "leiden"
    with_leiden = render(run)
    for name in ("report.html", "paper/figure1_slices.svg"):
        assert text_of(rendered, name).count("Graclus") > text_of(with_leiden, name).count("Graclus")
    assert "Graclus" not in str(data_of(with_leiden["report.html"])["methods"]["paragraphs"])


def test_the_report_names_input_files_but_not_their_folders(rendered):
    assert "<cites>.csv" in text_of(rendered)
    assert "/private/folder" not in text_of(rendered)


def test_the_size_limit_drops_the_lowest_ranked_pages_but_never_one_asked_for(rendered, tmp_path):
    run = tiny_run(tmp_path)
    assert pages_of(rendered["report.html"]) == [2, 1, 3]
    run.manifest["settings"]["report"]["megabytes"] = (len(rendered["report.html"]) - 100) / 1e6
    smaller = render(run)["report.html"]
    assert pages_of(smaller) == [2, 1]
    assert len(smaller) <= len(rendered["report.html"]) - 100
    run.manifest["settings"]["report"]["megabytes"] = 0.1
    run = run.of_kind(run.kind)  # It reads the settings afresh.
    assert pages_of(render(run, Options(clusters=[4]))["report.html"]) == [4]


def test_a_giant_community_has_no_page(tmp_path, monkeypatch):
    monkeypatch.setattr(document, "MOST_ARTICLES", 4)
    assert pages_of(render(tiny_run(tmp_path))["report.html"]) == [2, 3]


def test_the_neighbour_is_numbered_after_the_articles_that_a_page_shows(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_ARTICLES", 1)
    monkeypatch.setattr(limits, "NEIGHBOUR_ARTICLES", 2)
    data = data_of(render(tiny_run(tmp_path))["report.html"])
    neighbour, ids = data["page-1"]["neighbour"], data["catalogue"]["articles"]["article_id"]
    assert [ids[place] for place in neighbour["articles"]["place"]] == ["b2", "b3"]
    # b2 cites a1, and b3 cites b2. That b3 cites a2 counts, but is not drawn.
    assert (neighbour["edges"], neighbour["citations"]) == ([[1, 2], [0, 1]], 2)


def test_a_corpus_beyond_the_limits_keeps_whole_bylines_every_leader_and_a_sample_of_dots(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "RECORDS", 60)
    monkeypatch.setattr(limits, "DOTS", 100)
    run = invented_run(tmp_path)
    data = data_of(render(run)["report.html"])
    held, bylines = data["catalogue"]["articles"], data["catalogue"]["bylines"]
    assert (len(held["article_id"]), len(data["dots"]["rows"]["x"])) == (60, 100)
    assert set(held["topic"]) == set(data["dots"]["rows"]["topic"]) == {1, 2, 3, 4}
    assert len(bylines["person"]) == len(run.scan(tables.AUTHORSHIPS, article_id=held["article_id"]))
    for groups in data["groups"].values():
        assert set(groups["leaders"]["author_id"]) <= set(data["catalogue"]["people"]["author_id"])


def test_a_corpus_within_the_limits_is_held_whole(tmp_path):
    run = invented_run(tmp_path)
    held = data_of(render(run)["report.html"])["catalogue"]
    assert len(held["articles"]["article_id"]) == run.count(tables.ARTICLES)
    assert len(held["people"]["author_id"]) == run.count(tables.AUTHORS)
    assert PROLIFIC in held["people"]["author_name"]
    assert min(limits.RECORDS, limits.DOTS) > 50_000


def test_the_command_lays_a_portfolio_over_the_report(tmp_path):
    invented_run(run := tmp_path / "run")
    (listed := tmp_path / "SECRET" / "grants.txt").parent.mkdir()
    listed.write_text("a10\na11\na400\n10.9/none\n")
    assert "not found, which the portfolio's page lists: 1" in commfind("report", run, "--portfolio", listed)
    found = data_of((run / "report.html").read_bytes())
    assert (found["portfolio"]["name"], found["portfolio"]["size"]) == ("grants.txt", 3)
    topics = found["portfolio"]["groups"]["topic"]
    assert dict(zip(topics["cluster"], topics["articles"], strict=True)) == {1: 2, 2: 0, 3: 0, 4: 1}
    assert sum(found["dots"]["rows"]["in_portfolio"]) == 3
    assert "SECRET" not in str(found)
    assert "Tide Fund has 20 articles" in commfind("report", run, "--portfolio", "--funder", "tide fund")
    commfind("report", run)
    assert "portfolio" not in data_of((run / "report.html").read_bytes())


def test_the_licences_of_the_bundled_libraries_travel_with_the_report(rendered):
    project = json.loads((ROOT / "package.json").read_text())
    notices = rendered["report.html"].decode().partition("/*!")[2].partition("*/")[0]
    for name, version in project["dependencies"].items():
        assert "Copyright" in notices.partition(f"{name} {version}")[2].partition("---")[0]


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
    assert [name for name in files if "SECRET" in text_of(files, name) or str(tmp_path) in text_of(files, name)] == []
    for kept in ("Skipped: stray one.bin is binary, and 1/2 of it", "and other.csv.", "seeds.txt", "mine.tsv"):
        assert kept in text_of(files)
