from dataclasses import asdict
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from scipy.sparse import triu

from commfind.algorithms.memory import shape_of
from commfind.files import LocalFiles
from commfind.pipeline.flow import Flow
from commfind.pipeline.stage import Given, stage
from commfind.pipeline.stages import clustering
from commfind.pipeline.study import Study
from commfind.schema import tables
from commfind.settings.loading import load_settings
from tests.algorithms.graphs import ring_of_cliques
from tests.frames import frame

RING = ring_of_cliques(4, 5)


@pytest.fixture
def cluster_ring(spark, tmp_path):
    """Returns the study and its clusterings. At this inflation, MCL finds one cluster until it is split."""

    @stage(tables.CITATIONS)
    def graph(job, has_citations):
        job.facts.update(has_citations=has_citations, shape=asdict(shape_of(RING)))
        if has_citations:
            rows = [(f"{one:02}", f"{other:02}", False) for one, other in zip(*triu(RING).coords, strict=True)]
            job.save(tables.CITATIONS, frame(spark, "citing string, cited string, mutual boolean", *rows))

    def run(has_citations):
        settings = load_settings(None, ["mcl.inflation=1.1", "selection.min_size=5", "selection.max_size=5"])
        flow = Flow(str(tmp_path), LocalFiles(), lambda: spark, Mock())
        with flow.running():
            study = Study(flow, None, settings, flow.add("graph", graph, has_citations))
            return study, clustering.add_clusterings(study)

    return run


def test_without_references_there_is_only_a_note(cluster_ring):
    study, found = cluster_ring(has_citations=False)
    assert found == {}
    assert "need references" in study.notes[0]


def test_pieces_are_recorded_matched_and_keep_their_earlier_numbers(cluster_ring, spark, tmp_path, monkeypatch):
    last_clique = frame(spark, "article_id string, cluster int", *((str(node), 7) for node in range(15, 20)))
    earlier = SimpleNamespace(memberships=lambda _: last_clique, highest=10)
    monkeypatch.setattr(clustering, "earlier_groups", lambda *_: Given(earlier, fingerprint=1))
    _, found = cluster_ring(has_citations=True)
    receipts = {name: each.clustered.receipt.result() for name, each in found.items()}

    def numbers(name):
        rows = spark.read.parquet(f"{tmp_path}/{receipts[name].parts['memberships'].folder}").collect()
        return [cluster for _, cluster in sorted((row.article_id, row.cluster) for row in rows)]

    facts = receipts["mcl"].record["clusterings"]["mcl"]
    assert (facts["clusters"], facts["split"]["clusters"], facts["split"]["pieces"]) == (4, 1, 4)
    assert numbers("mcl") == [11] * 5 + [12] * 5 + [13] * 5 + [7] * 5
    assert numbers("leiden") == [1] * 5 + [2] * 5 + [3] * 5 + [4] * 5
