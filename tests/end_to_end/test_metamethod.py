import pandas as pd
import pytest

import commfind
from commfind.demo import make_corpus
from tests.runs import demo_sources, manifest, table

YEARS = (2008, 2009)


@pytest.fixture(scope="module")
def compared(demo_run, spark, tmp_path_factory):
    out = tmp_path_factory.mktemp("compared")
    settings = {
        "graph.years": YEARS,
        "selection.min_size": 12,
        "slices.enabled": True,
        "null_model.enabled": True,
        "stability.runs": 2,
    }
    commfind.run(**demo_sources(demo_run) | {"authorships": None}, settings=settings, out=out, progress=False)
    return out


def test_each_slice_is_clustered_and_measured_on_its_own_graph(compared):
    citations, clusters = table(compared, "citations"), table(compared, "clusters")
    year_of = table(compared, "articles").set_index("article_id")["year"]
    for year in YEARS:
        sliced = citations[(citations["citing"].map(year_of) == year) | (citations["cited"].map(year_of) == year)]
        mcl, graclus = (clusters[clusters["clustering"] == f"{method}@{year}"] for method in ("mcl", "graclus"))
        assert len(mcl) == len(graclus)
        for measured in (mcl, graclus):
            assert measured["size"].sum() == len({*sliced["citing"], *sliced["cited"]})
            assert measured["volume"].sum() == 2 * len(sliced) - sliced["mutual"].sum()
    protocol, matches = manifest(compared)["slice_protocol"], table(compared, "slice_matches")
    assert (protocol["in_range"], protocol["kept"]) == (len(matches), matches["kept"].sum())


def test_the_null_model_keeps_degrees_and_loses_to_the_real_clusters(compared):
    real, shuffled = table(compared, "citations"), table(compared, "shuffled_citations")
    for end in ("citing", "cited"):
        assert real[end].value_counts().to_dict() == shuffled[end].value_counts().to_dict()
    assert len(real.merge(shuffled)) < len(real) / 10
    sides = table(compared, "null_model").groupby("shuffled")[["conductance", "coherence"]].median()
    assert sides["conductance"][False] < sides["conductance"][True]
    assert sides["coherence"][False] > sides["coherence"][True] + 0.05


def test_stability_and_the_probes_are_stored(compared):
    assert set(table(compared, "stability")["stability"]) <= {0, 0.5, 1}
    assert len(table(compared, "stability")) == len(table(compared, "communities"))
    found = manifest(compared)["clusterings"]
    assert found["leiden"]["probes"]
    assert found["leiden@seed-2022"]["resolution"] == found["leiden"]["resolution"]
    assert found["mcl@2008"]["inflation"] == found["mcl"]["inflation"]


def test_an_imported_clustering_can_be_primary_and_graclus_secondary(demo_run, spark, tmp_path):
    planted = pd.DataFrame([(a.id, a.planted) for a in make_corpus() if a.planted], columns=["id", "cluster"])
    planted.to_csv(tmp_path / "planted.csv", index=False)
    settings = {
        "imported.planted": tmp_path / "planted.csv",
        "selection.primary": "planted",
        "selection.secondary": "graclus",
        "graclus.clusters": 30,
    }
    commfind.run(citations=demo_sources(demo_run)["citations"], settings=settings, out=tmp_path / "out", progress=False)
    communities = table(tmp_path / "out", "communities")
    assert communities["size"].tolist() == planted["cluster"].value_counts().tolist()
    assert communities["jaccard"].median() > 0.7
    assert manifest(tmp_path / "out")["clusterings"].keys() == {"planted", "graclus"}
    assert any("count as singletons" in note for note in manifest(tmp_path / "out")["notes"])
