import pytest

import commfind
from tests.runs import manifest, table

pytestmark = pytest.mark.slow


def hepth(real_data, out, **more):
    sources = {role: real_data / f"hepth/{role}.csv.gz" for role in ("citations", "articles", "authorships")}
    commfind.run(**sources, out=out, progress=False, **more)
    return manifest(out)


def test_hepth_with_the_papers_settings_and_the_null_model(real_data, spark, tmp_path):
    told = hepth(real_data, tmp_path, config="paper", settings={"null_model.enabled": True})
    assert (told["counts"]["nodes"], told["counts"]["edges"]) == (27_769, 352_285)
    assert [step["clusters"] for step in told["funnel"][1:4]] == [pytest.approx(2774, abs=10), 120, 90]
    best = table(tmp_path, "communities").merge(table(tmp_path, "labels")).nlargest(12, "ienr")
    assert best["size"].iloc[0] == 250
    for topic in ("pp-wave", "tachyon condensation", "logarithmic conformal field theory"):
        assert best["label"].str.lower().str.contains(topic).any()
    assert not table(tmp_path, "labels")["keywords"].str.contains(r"[\\${}^_]").any()
    sides = table(tmp_path, "null_model").groupby("shuffled")[["conductance", "coherence"]].median()
    assert sides["conductance"][False] < sides["conductance"][True]
    assert sides["coherence"][False] > 0.05 > 0.02 > abs(sides["coherence"][True])


def test_the_defaults_lift_agreement_on_hepth(real_data, spark, tmp_path):
    hepth(real_data, tmp_path)
    assert table(tmp_path, "communities")["jaccard"].quantile(0.25) > 0.2


def test_a_folder_of_exports_needs_no_settings(archaeology, spark, tmp_path):
    told = commfind.run(archaeology, out=tmp_path, progress=False).manifest
    convergent = table(tmp_path, "communities").query("convergent")
    assert told["counts"]["citations"] >= 69_000
    described = convergent.merge(table(tmp_path, "labels")).merge(table(tmp_path, "cluster_authors"))
    assert len(described) >= 70
    assert convergent["size"].sum() >= 0.18 * 27_500
