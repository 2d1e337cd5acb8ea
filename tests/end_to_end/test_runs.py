import json
import shutil

import pandas as pd
import pytest

import commfind
from commfind import CommfindError
from commfind.cli import commfind as commfind_command
from commfind.cli import main
from tests.runs import COMMFIND, assert_same_results, call, clean_environment, demo_sources, manifest, table


@pytest.fixture
def rerun(demo_run, tmp_path, spark):
    """Runs again on a copy of the demo's run, and returns the tables that got new folders."""
    out = shutil.copytree(demo_run, tmp_path / "run")

    def again(settings=(), **sources):
        before = manifest(out)["folders"]
        commfind.run(**demo_sources(demo_run) | sources, settings=settings, out=out, spark=spark, progress=False)
        after = manifest(out)["folders"]
        assert {str(folder.relative_to(out)) for folder in out.glob("tables/*/*")} == after.keys()
        return {folder.split("/")[1] for folder in after.keys() - before.keys()}

    again.out = out
    return again


def test_row_order_file_split_partitions_and_dataframes_change_nothing(demo_run, spark, tmp_path):
    shuffled = {role: pd.read_csv(path).sample(frac=1, random_state=1) for role, path in demo_sources(demo_run).items()}
    for part in range(3):
        shuffled["citations"][part::3].to_csv(tmp_path / f"part [{part}].tsv.gz", sep="\t", index=False)
    shuffled["articles"].to_parquet(tmp_path / "articles.parquet")
    callers = spark.newSession()
    callers.conf.set("spark.sql.shuffle.partitions", "3")
    callers.conf.set("spark.sql.adaptive.coalescePartitions.enabled", "false")
    before = callers.conf.getAll
    commfind.run(
        citations=f"{tmp_path}/*.tsv.gz",
        articles=tmp_path / "articles.parquet",
        authorships=callers.createDataFrame(shuffled["authorships"]),
        out=tmp_path / "my results {1}",
        progress=False,
    )
    assert callers.conf.getAll == before
    assert callers.range(3).count() == 3
    assert_same_results(tmp_path / "my results {1}", demo_run)


def test_a_changed_threshold_does_not_cluster_again_and_a_users_files_stay(rerun):
    (rerun.out / "notes.txt").write_text("mine")
    assert rerun() == set()
    assert rerun({"selection.ienr": "p50"}) == {"communities", "author_summary", "coauthorships", "author_citations"}
    assert (rerun.out / "notes.txt").read_text() == "mine"
    listed = pd.read_csv(rerun.out / "communities.csv")
    assert (listed["stage"] == "selected").sum() == table(rerun.out, "communities")["selected"].sum() > 5


def test_exports_go_when_the_tables_change_unless_the_user_has_changed_them(rerun):
    commfind_command(["export", str(rerun.out)], standalone_mode=False)
    (rerun.out / "exports/communities.graphml").write_text("saved from Gephi")
    rerun()
    assert (rerun.out / "exports/communities.json").exists()
    rerun({"selection.jaccard": 0.99})
    assert [file.name for file in rerun.out.glob("exports/[!.]*")] == ["communities.graphml"]


def test_a_changed_baseline_does_not_score_the_clusters_again(rerun):
    assert rerun({"coherence.samples": 5}) == {"coherence"}


def test_stability_does_not_depend_on_the_density_threshold(rerun):
    assert "stability" in rerun({"stability.runs": 1})
    assert "stability" not in rerun({"stability.runs": 1, "selection.ienr": "p50"})


def test_a_giant_cluster_is_scored_on_a_sample(rerun):
    rerun({"leiden.resolution": 1e-6, "coherence.max_articles": 1000})
    giant = table(rerun.out, "clusters").merge(table(rerun.out, "coherence")).nlargest(1, "size").iloc[0]
    assert giant["size"] > 2000
    assert giant["articles"] == pytest.approx(1000, abs=90)
    assert abs(giant["coherence"]) < 0.01  # It holds the whole corpus, and so is no better than chance.


def test_a_changed_leiden_setting_does_not_redo_mcl(rerun):
    assert "memberships" in rerun({"leiden.resolution": 0.5})
    timings = manifest(rerun.out)["timings"]
    assert not {"labels", "article_tiers", "terms"} & rerun({"leiden.resolution": 0.4})
    for stage in ("mcl", "measures of mcl", "divergences of mcl"):
        assert manifest(rerun.out)["timings"][stage] == timings[stage]


def test_changed_text_does_not_cluster_again_and_no_stale_table_survives(rerun, demo_run, tmp_path):
    pd.read_csv(demo_sources(demo_run)["articles"])[["id", "year"]].to_csv(tmp_path / "bare.csv", index=False)
    rerun(articles=tmp_path / "bare.csv", authorships=None)
    before, after = manifest(demo_run), manifest(rerun.out)
    for stage in ("mcl", "leiden", "measures of mcl"):
        assert after["timings"][stage] == before["timings"][stage]
    assert not {"labels", "coherence", "author_tiers"} & after["tables"].keys()
    assert [note.split(",")[0] for note in after["notes"]] == [
        "The articles have no titles or abstracts",
        "The input names no authors",
    ]
    assert "bronze" not in (rerun.out / "communities.csv").read_text()


def test_a_failed_rerun_leaves_the_finished_run_whole(rerun, demo_run):
    with pytest.raises(CommfindError, match=r"null_model\.year = 1900 has no slice"):
        rerun({"selection.ienr": 1, "null_model.enabled": True, "null_model.year": 1900})
    assert_same_results(rerun.out, demo_run)
    assert (rerun.out / "report.html").read_bytes() == (demo_run / "report.html").read_bytes()


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        (None, [], "No file found at"),
        ("citing,year\na,1990\n", [], "cited"),
        ("citing,cited\na,a\n", [], "The graph is empty: the input has 1 citations of an article by itself"),
        ("citing,cited\na,b\n", ["--set", "graph.years=1990"], "Of 0 records, graph.years passes 0. Give an articles"),
        ("citing,cited\na,b\n", ["--set", "graph.year=1990"], "The nearest is graph.years"),
    ],
)
def test_a_users_mistake_gives_one_message(spark, tmp_path, capsys, content, arguments, message):
    if content:
        (tmp_path / "citations.csv").write_text(content)
    with pytest.raises(SystemExit) as ended:
        main(["run", "--citations", str(tmp_path / "citations.csv"), *arguments, "--out", str(tmp_path / "out")])
    told = capsys.readouterr().err
    assert ended.value.code == 1
    assert message in told
    assert told.startswith("Error: ")
    assert told.count("\n") == 1 + told.count("\nCitations (")  # The line on how the file was read may follow.


def test_a_clustering_that_cannot_fit_is_refused_before_it_starts(rerun, monkeypatch):
    monkeypatch.setattr("commfind.machine.memory", lambda: 0)
    with pytest.raises(CommfindError, match=r"GB.*SPARK_DRIVER_MEMORY"):
        rerun({"mcl.inflation": 1.5})


@pytest.mark.slow
def test_a_hub_with_a_million_citations_is_one_star(tmp_path):
    (tmp_path / "hub.tsv").write_text("".join(f"{n}\thub\n" for n in range(10**6)))
    command = [*COMMFIND, "run", "--citations", tmp_path / "hub.tsv", "--out", tmp_path / "out"]
    call(*command, env=clean_environment(SPARK_DRIVER_MEMORY="2g"))
    clusters = table(tmp_path / "out", "clusters").query("clustering == 'mcl'")
    assert clusters[["size", "internal_edges", "hub_share"]].to_numpy().tolist() == [[10**6 + 1, 10**6, 1]]
    assert table(tmp_path / "out", "article_tiers").query("tier == 1")["article_id"].tolist() == ["hub"]


def test_a_tiny_graph_accounts_for_every_citation(spark, tmp_path):
    (tmp_path / "citations.csv").write_text("citing,cited\n01,02\n01,02\n02,01\n03,03\n03,01\n02,03\n03,04\n05,01\n")
    (tmp_path / "articles.csv").write_text(
        "id,year,title,language\n01,1990,Alpha,en\n02,1980,Beta,\n05,1990,Gamma,German\n06,1990,Delta,English\n"
    )
    (tmp_path / "authors.csv").write_text("article_id,author_name\n01,Ann Roe\n")
    settings = {"graph.years": 1990, "graph.languages": "en", "graph.keep_unrecorded": True}
    commfind.run(tmp_path, settings=settings, out=tmp_path / "out", progress=False)
    told = json.loads((tmp_path / "out/run.json").read_text())
    assert told["dropped"] == {
        "citations of an article by itself": 1,
        "citations with an article in another language": 1,
        "citations with no seed at either end": 2,
        "repeated citations": 1,
        "seeds with no citation left": 1,
    }
    assert [told["counts"][name] for name in ("seeds", "nodes", "citations", "edges")] == [2, 3, 3, 2]
    assert table(tmp_path / "out", "articles")["article_id"].tolist() == ["01", "02", "03", "06"]
    # The citation between the two non-seeds counts for the tiers, though it is no edge.
    assert table(tmp_path / "out", "article_tiers")["citations"].tolist() == [2, 1, 1]
    assert [step["clusters"] for step in told["funnel"]] == [None, 1, 0, 0, 0]
