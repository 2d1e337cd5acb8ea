"""Topics of a corpus with planted themes, by the functions that Spark's tasks call."""

import numpy as np
import pyarrow as pa
import pytest
from scipy.sparse import csr_array, vstack
from scipy.spatial.distance import pdist

from commfind.settings.topics import TopicSettings
from commfind.topics.levels import absorb_small
from commfind.topics.placing import place
from commfind.topics.relatedness import relate

THEMES, SIZE, VOCABULARY = 12, 40, 30
RECORDS = THEMES * SIZE
THEME = np.arange(RECORDS) // SIZE


def drawn(seed, each):
    """Pairs of a record and an item. Four in five items are among those of the record's theme."""
    rng, record = np.random.default_rng(seed), np.repeat(np.arange(RECORDS), each)
    theme = np.where(rng.random(len(record)) < 0.8, THEME[record], rng.integers(0, THEMES, len(record)))
    return record, theme * VOCABULARY + rng.integers(0, VOCABULARY, len(record))


def corpus(references=12, terms=25, strays=0):
    """The links and terms. References lead outside the corpus, and the `strays` have neither."""
    records, items = RECORDS + strays, THEMES * VOCABULARY
    (citing, cited), used = drawn(1, references), drawn(2, terms)
    links = csr_array((np.ones(len(citing), bool), (citing, records + cited)), (records + items,) * 2)
    return links, csr_array((np.ones(len(used[0]), np.uint8), used), (records, items))


def placed(links, terms, threads=1, earlier=None, highest=(), **settings):
    records = pa.table({"article_id": np.arange(terms.shape[0]), **(earlier or {})})
    found = place(records, relate(links, terms, threads=threads), TopicSettings(**settings), threads, dict(highest))
    return [table.to_pandas() for table in found]


@pytest.mark.parametrize(
    ("lacking", "bases"),
    [({}, {"references", "text"}), ({"terms": 0}, {"references"}), ({"references": 0}, {"text"})],
    ids=["both", "references alone", "text alone"],
)
def test_planted_themes_are_found_from_whatever_is_there(lacking, bases):
    records, topics, _ = placed(*corpus(**lacking))
    assert len(topics) == THEMES
    assert records.groupby(THEME)["topic"].agg(lambda found: found.value_counts().max()).sum() > 0.98 * RECORDS
    assert set(records["basis"].str.split("+").explode()) == bases


def test_a_record_that_fits_nowhere_stays_unplaced_and_outside_works_do_not_count():
    records, topics, _ = placed(*corpus(strays=2))
    assert records["article_id"].tolist() == list(range(RECORDS))
    assert topics["size"].sum() == RECORDS


def test_a_reference_that_every_record_has_changes_no_topic():
    links, terms = corpus()
    with_classic = links.tolil()
    with_classic.resize((links.shape[0] + 1,) * 2)
    with_classic[:RECORDS, -1] = True
    assert placed(with_classic.tocsr(), terms)[0]["topic"].equals(placed(links, terms)[0]["topic"])


def test_neither_threads_nor_tasks_change_the_result():
    links, terms = corpus()
    assert placed(links, terms, threads=2)[0].equals(placed(links, terms)[0])
    whole, halves = relate(links, terms), [relate(links, terms, slice(task, None, 2)) for task in (0, 1)]
    for basis, near in whole.items():
        assert (vstack([half[basis] for half in halves]) != vstack([near[::2], near[1::2]])).nnz == 0


def test_a_higher_granularity_gives_more_topics():
    assert len(placed(*corpus(), granularity=10)[1]) > 2 * THEMES


def test_on_the_map_each_record_lies_in_its_topics_disc_and_no_discs_overlap():
    records, topics, _ = placed(*corpus())
    own = records.merge(topics, on="topic", suffixes=("", "_centre"))
    assert (np.hypot(own["x"] - own["x_centre"], own["y"] - own["y_centre"]) <= own["radius"]).all()
    radii = topics["radius"].to_numpy()
    assert (pdist(topics[["x", "y"]]) >= np.add.outer(radii, radii)[np.triu_indices(len(radii), 1)]).all()


def test_followed_topics_keep_their_numbers_and_a_retired_one_is_not_reused():
    # The earlier run lacked the last theme, and had a topic 120 that is gone.
    known = THEME < THEMES - 1
    earlier = {"topic": pa.array(100 + THEME, mask=~known), "area": pa.array(1 + THEME // 2, mask=~known)}
    records, _, _ = placed(*corpus(), earlier=earlier, highest={"topic": 120, "area": 6})
    assert (records["topic"] == np.where(known, 100 + THEME, 121)).mean() > 0.98


def test_a_small_cluster_joins_the_one_with_most_weight_per_member():
    links = csr_array([[0.0, 0, 6], [0, 0, 4], [6, 4, 0]])
    assert absorb_small(links, np.array([100, 50, 2]), min_size=10).tolist() == [0, 1, 1]
