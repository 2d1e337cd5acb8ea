import csv
import io

import pandas as pd
import pytest

from commfind.errors import CommfindError
from commfind.outputs.spreadsheet import csv_bytes
from commfind.results.communities import community_table, describe, pick
from tests.tiny_run import ACCENTED, CHINESE, SCRIPT, bare_run, empty_run, tiny_run


def test_the_selected_come_first_then_the_convergent_each_by_ienr(tmp_path):
    communities = [
        (1, 5, 1.0, 0.2, 1, 0.5, False, True, False),
        (2, 4, 9.0, 0.2, 1, 0.1, False, False, False),
        (3, 3, 0.5, 0.2, 1, 0.5, False, True, True),
        (5, 3, 2.0, 0.2, 1, 0.5, False, True, False),
        (4, 3, 2.0, 0.2, 1, 0.5, False, True, False),
    ]
    table = community_table(tiny_run(tmp_path, communities=communities))
    assert table["cluster"].tolist() == [3, 4, 5, 1, 2]
    assert table["stage"].tolist() == ["selected", "convergent", "convergent", "convergent", "in range"]


def test_a_row_holds_what_the_run_knows_of_the_community(tmp_path):
    table = community_table(tiny_run(tmp_path)).set_index("cluster")
    assert table.loc[1, "tier1_authors"] == f"王小明; {ACCENTED}"
    assert table.loc[1, "leading_articles"] == f"{CHINESE} (2001) | Study a2 (2002) | Study a4 (2004)"
    assert table.loc[1, ["first_year", "last_year", "tier1", "stability"]].tolist() == [2001, 2005, 2, 0.5]
    assert table.loc[2, "coherence"] == -0.01  # Leiden's cluster 2 has another score.


def test_a_missing_label_falls_back_to_the_leading_article(tmp_path):
    assert community_table(tiny_run(tmp_path / "titles"))["label"][2] == "Tidal pools, revisited"
    assert community_table(bare_run(tmp_path / "ids"))["label"][0] == "Around article b1"


def test_a_run_without_communities_still_has_the_columns(tmp_path):
    table = community_table(empty_run(tmp_path))
    assert table.empty
    assert {"cluster", "label", "size", "ienr"} <= set(table)


def test_any_cluster_can_be_described(tmp_path):
    run = tiny_run(tmp_path)
    table = describe(run, pick(run, [5, 2]))
    assert table[["cluster", "stage", "size"]].to_numpy().tolist() == [[5, "out of range", 1], [2, "selected", 4]]
    for unknown in (0, 6, 10**30):
        with pytest.raises(CommfindError, match=f"no cluster {unknown}. Its clusters are numbered 1 to 5"):
            pick(run, [unknown])


def test_csv_has_the_mark_that_excel_needs_and_no_formula():
    texts = ["=SUM(A1)", "+1", "-x", "@me", "\t=1", "a=b", SCRIPT, CHINESE, "two\nlines", None]
    content = csv_bytes(pd.DataFrame({"text": texts, "score": -0.5}))
    assert content.startswith(b"\xef\xbb\xbf")
    found = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))
    assert [row["text"] for row in found] == [*(f"'{text}" for text in texts[:5]), *texts[5:-1], ""]
    assert {row["score"] for row in found} == {"-0.5"}
