import pandas as pd
import pytest

from commfind import CommfindError
from commfind.groups.numbering import keep_numbers
from commfind.opening import open_run
from commfind.results.comparison import compare, remembered
from tests.frames import memberships, rows
from tests.tiny_run import commfind, tiny_run


def store(folder, *clusters, leaders=None, prefix=""):
    """Each letter is an article. `leaders` gives a cluster's Tier 1 author as their id and their article."""
    numbered = list(enumerate(clusters, 1))
    leaders = leaders or {}
    return tiny_run(
        folder,
        articles=[(prefix + a, 2000, None, None, f"10.1000/{a}") for a in "".join(clusters)],
        memberships=[("mcl", prefix + a, number) for number, members in numbered for a in members],
        clusters=[(name, n, len(members), 1, 1, 3, 0.3, 1.0) for n, members in numbered for name in ("mcl", "leiden")],
        communities=[(n, len(members), 1.0, 0.3, 1, 1.0, False, True, False) for n, members in numbered],
        author_tiers=[(number, author, author.title(), 1, 1, 1, 1, 1) for number, (author, _) in leaders.items()],
        authorships=[(prefix + article, author, author.title(), 1) for author, article in leaders.values()],
        authors=[(author, author.title(), 1, 1) for author, _ in leaders.values()],
        cluster_links=[],
        cluster_citations=[],
        article_tiers=[],
    )


@pytest.fixture
def runs(tmp_path):
    old = store(
        tmp_path / "old", "abcdef", "gh", "ij", "klm", "nopq", "rs", "tu", leaders={4: ("ann", "k"), 7: ("cy", "t")}
    )
    newer = ("abc", "def", "ghij", "klmWX", "no", "YZV", "tu")
    # Every id has changed, and Cy's with them.
    return old, store(tmp_path / "new", *newer, leaders={4: ("bo", "W"), 7: ("cyrus", "t")}, prefix="new-")


def test_each_kind_of_change_is_named(runs):
    found = compare(*runs).changes[["change", "old", "new"]].fillna(0)
    assert list(found.itertuples(index=False, name=None)) == [
        ("new", 0, 6), ("split", 1, 1), ("split", 1, 2), ("merged", 2, 3), ("merged", 3, 3), ("grown", 4, 4),
        ("shrunk", 5, 5), ("gone", 6, 0), ("steady", 7, 7),
    ]  # fmt: skip


def test_a_small_group_inside_a_large_one_was_split_off_or_merged_into_it(tmp_path):
    whole, parts = store(tmp_path / "whole", "abcdefghij"), store(tmp_path / "parts", "abcdefgh", "ij")
    assert compare(whole, parts).changes["change"].tolist() == ["split", "shrunk"]
    assert compare(parts, whole).changes["change"].tolist() == ["merged", "grown"]


def test_a_leader_is_known_by_their_bylines_though_their_id_has_changed(runs):
    found = compare(*runs)
    assert found.leaders[["change", "cluster", "author_name"]].to_numpy().tolist() == [
        ["entered", 4, "Bo"], ["left", 4, "Ann"],
    ]  # fmt: skip
    assert found.changes.dropna(subset="entered_tier1")[["new", "left_tier1"]].to_numpy().tolist() == [[4, "Ann"]]


def test_the_command_keeps_the_comparison_until_the_tables_change(runs, tmp_path):
    old, new = runs
    assert "new 1 split 1 merged 1 grown 1 shrunk 1 gone 1 steady 1 people who entered Tier 1 1" in commfind(
        "compare", old.folder, new.folder, "--out", tmp_path / "a.csv"
    )
    assert len(pd.read_csv(tmp_path / "a.csv")) == 9
    pd.testing.assert_frame_equal(remembered(open_run(new.folder)).changes, compare(old, new).changes)
    next(iter(new.manifest["folders"].values()))["digest"] = "other"
    assert remembered(new) is None


def test_runs_of_other_fields_are_refused(runs, tmp_path):
    with pytest.raises(CommfindError, match="no article in common"):
        compare(runs[0], store(tmp_path / "other", "123"))


def test_a_cluster_keeps_its_number_and_no_retired_one_comes_back(spark):
    earlier = memberships(spark, "xy", "abc", "defg")
    found = keep_numbers(memberships(spark, "defVW", "YZ", "abc", "g"), earlier, highest=7)
    assert dict(rows(found.select("article_id", "cluster"))) == dict(
        zip("defVWYZabcg", [3] * 5 + [8, 8, 2, 2, 2, 9], strict=True)
    )
