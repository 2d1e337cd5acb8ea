"""The search in Spark, against the same method in dense matrices."""

from types import SimpleNamespace

import numpy as np
import pyarrow as pa
import pytest

from commfind.schema.tables import RELATED_ARTICLES
from commfind.spark.broadcasts import Shared
from commfind.topics.effort import Effort
from commfind.topics.placing import read_relations
from commfind.topics.search import related_articles
from tests.topics.planted import RECORDS, corpus, relations


@pytest.fixture(autouse=True)
def without_phrases(monkeypatch):
    monkeypatch.setattr(Effort, "for_corpus", lambda _: Effort(neighbours=20, features=128, holders=600, phrases=False))


def searched(spark, links, uses, partitions=2):
    ids = pa.array([f"{work:04}" for work in range(len(links))], pa.string())
    words = [np.repeat(np.arange(len(row), dtype=np.uint64), row).tobytes() for row in uses]
    terms = pa.table([ids[: len(uses)], pa.array(words, pa.binary())], ["article_id", "terms"])
    terms = spark.createDataFrame(terms).selectExpr("*", "X'' AS title_terms").repartition(partitions)
    pairs = spark.createDataFrame(pa.table([ids.take(end) for end in np.nonzero(links)], ["citing", "cited"]))
    scratch = SimpleNamespace(
        keep=lambda frame: frame.localCheckpoint(),
        fetch=lambda frame: frame.toArrow(),
        share=lambda value: Shared(spark.sparkContext, value),
    )
    # Two sources may give the same citation.
    related = related_articles(terms, pairs.union(pairs).repartition(partitions), scratch)
    _, found = read_relations(RELATED_ARTICLES.conform(related).toArrow())
    return {basis: matrix.toarray() for basis, matrix in found.items()}


def test_the_search_finds_what_dense_matrices_give_on_any_number_of_partitions(spark):
    links, uses = corpus(strays=2)
    # Records cite each other and themselves, and works without a record cite them too.
    links[:, :RECORDS] |= np.random.default_rng(3).random((len(links), RECORDS)) < 0.004
    links[RECORDS : RECORDS + 2], links[0, 0] = False, True
    # Every record has this reference and this term, and one record repeats a term very often.
    links[:RECORDS, -1], uses[:RECORDS, -1], uses[0, 0] = True, 1, 20
    found, spread = searched(spark, links, uses, 1), searched(spark, links, uses, 3)
    for basis, expected in relations(links, uses).items():
        assert expected.any()
        np.testing.assert_allclose(found[basis], expected, rtol=1e-4, err_msg=basis)
        np.testing.assert_array_equal(spread[basis], found[basis])


@pytest.mark.parametrize("records", [0, 3])
def test_records_without_terms_or_references_are_related_to_nothing(spark, records):
    found = searched(spark, np.zeros((records, records), bool), np.zeros((records, 1), int))
    assert [matrix.tolist() for matrix in found.values()] == [[[0] * records] * records] * 3
