import pandas as pd
import pytest

from commfind.outputs.paper.evidence import gather, paper_tables
from commfind.results.communities import community_table
from tests.tiny_run import bare_run, tiny_run


def tables_of(run, scores=None):
    return {
        name: table.to_numpy().tolist()
        for name, table in paper_tables(gather(run, community_table(run), scores)).items()
    }


def test_the_tables_match_figures_worked_out_by_hand(tmp_path):
    found = tables_of(tiny_run(tmp_path))
    assert found["table1_clusterings"] == [["MCL", 15, 15, 22, 5, 1 / 3], ["Leiden", 15, 15, 22, 2, 0.25]]
    assert found["table2_size_range"] == [["MCL", 3, 0.25, 1, 1, 0], ["Leiden", 1, 0.25, 0, 0, 1]]
    assert found["table3_convergence"] == [
        ["Jaccard ≥ 0.9", 1, 4, 4, 0.25],
        ["Convergent", 2, 9, 4.5, 0.25],
        ["Selected", 1, 4, 4, 0.25],
    ]
    coherence = {name: figures for name, *figures in found["table4_coherence"]}
    assert coherence["Convergent"] == pytest.approx([2, -0.01, 0.045, 0.1])
    assert coherence["Leiden in range"] == [1, 0.3, 0.3, 0.3]
    levels = [row[:2] for row in found["table5_authors"]]
    assert levels == [["All clusters", "clusters"], ["Convergent", "clusters"], ["Convergent", "as Tier 1"]]
    assert found["singletons"] == [["s1", "A handbook of methods", 2001, 3, 3]]
    assert found["slices"] == [[2001, 1, 1, 0], [2002, 1, 1, 1]]
    assert found["inflation_probes"] == [[1.7, 0.8, True], [2.0, 0.2, False]]


def test_review_scores_are_crossed_with_the_measures(tmp_path):
    scores = pd.DataFrame({"cluster": [1, 3, 3], "reviewer": ["A", "A", "B"], "score": [1, 1, 3]})
    well, poor = tables_of(tiny_run(tmp_path), scores)["review_scores"]
    assert well[:3] == ["1: well themed", 2, 1]
    assert poor == ["3: poor", 1, 0, 1 / 3, 2 / 3]


def test_a_table_without_data_is_left_out(tmp_path):
    assert not {"table4_coherence", "table5_authors", "slices", "review_scores"} & set(tables_of(bare_run(tmp_path)))
