"""Topics of a corpus with planted themes, by the functions that Spark's tasks call."""

import numpy as np
import pyarrow as pa
import pytest
from scipy.sparse import csr_array
from scipy.spatial.distance import pdist

from commfind.settings.topics import TopicSettings
from commfind.topics.levels import absorb_small
from commfind.topics.placing import place
from tests.topics.planted import RECORDS, THEME, THEMES, corpus, relations


def placed(links, terms, threads=1, earlier=None, highest=(), **settings):
    records = pa.table({"article_id": np.arange(terms.shape[0]), **(earlier or {})})
    related = {basis: csr_array(near, dtype=np.float32) for basis, near in relations(links, terms).items()}
    of_records, *others = place(records, related, TopicSettings(**settings), threads, dict(highest))
    return [table.to_pandas() for table in (of_records.sort_by("article_id"), *others)]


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


def test_threads_do_not_change_the_result():
    assert placed(*corpus(), threads=2)[0].equals(placed(*corpus())[0])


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
