"""Expert review on small stored runs. All articles, reviewers and ratings here are invented."""

import json
import shutil
from collections import Counter

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner

from commfind.cli.review import review
from commfind.errors import CommfindError
from commfind.opening import open_run
from commfind.outputs.review.scales import parse_relevance, parse_score
from commfind.outputs.review.statistics import cohens_kappa
from commfind.outputs.review.summary import current_scores
from commfind.schema import tables

AWKWARD_TITLES = ["=1+1", "#N/A", "0012", "bell\x07"]


def store(folder, count=40, digest="first", titles=True):
    """Cluster c has IENR c. Every fourth has high conductance, every fifth is large, the even ones are convergent."""
    measures = [
        {"cluster": c, "size": 200 if c % 5 == 0 else 30, "ienr": float(c), "conductance": 0.3 if c % 4 else 0.7}
        for c in range(1, count + 1)
    ]
    below = [{"cluster": count + 1, "size": 20, "ienr": 1.0, "conductance": None}]
    members = [
        (c, f"{c}-{n}", title) for c in range(1, count + 2) for n, title in enumerate([f"On {c}", *AWKWARD_TITLES])
    ]
    rows = {
        tables.COMMUNITIES: [
            row | {"convergent": row["cluster"] % 2 == 0, "selected": False, "star": False} for row in measures
        ],
        tables.CLUSTERS: [row | {"clustering": "mcl"} for row in measures + below],
        tables.MEMBERSHIPS: [
            {"clustering": name, "article_id": id_, "cluster": c if name == "mcl" else 1}
            for c, id_, _ in members
            for name in ("mcl", "leiden")
        ],
        tables.ARTICLES: [{"article_id": id_, "title": title if titles else None} for _, id_, title in members],
    }
    manifest = {
        "format_version": 2,
        "settings": {"selection": {"primary": "mcl", "min_size": 30}},
        "clusterings": {"mcl": {"digest": digest}},
        "tables": {table.name: [table.name] for table in rows},
        "folders": {},
    }
    for table, content in rows.items():
        (folder / table.name).mkdir(exist_ok=True)
        pq.write_table(pa.Table.from_pylist(content, table.arrow), part := folder / table.name / "part.parquet")
        manifest["folders"][table.name] = {"files": {part.name: part.stat().st_size}}
    (folder / "run.json").write_text(json.dumps(manifest))
    return folder


@pytest.fixture
def run(tmp_path):
    return store(tmp_path)


def command(name, run, options=""):
    result = CliRunner().invoke(review, [name, str(run), *options.split()], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def words(output):
    return [" ".join(line.split()) for line in output.splitlines()]


def items(run, number=1, practice=False):
    key = json.loads((run / f"review/round-{number}/key.json").read_text())
    return [item for item in key["items"] if item["practice"] == practice]


def fill(run, reviewer, invented, save_as=None):
    """Fill in the cells that `invented` gives for a cluster, which is told by its articles as a reviewer would."""
    path = run / f"review/round-1/{reviewer}.xlsx"
    book = openpyxl.load_workbook(path)
    cells = {}
    for name, *answers in book["Ratings"].iter_rows():
        if name.value in book.sheetnames:
            cluster = next(int(cell.value[3:]) for cell in book[name.value]["A"] if cell.value.startswith("On "))
            cells[cluster] = answers[0].coordinate
            for cell, value in zip(answers, invented(cluster), strict=False):
                cell.value = value
    book.save(path.with_name(save_as or path.name))
    return cells


def test_the_default_sample_is_the_papers(tmp_path):
    command("sample", store(tmp_path, count=400))
    drawn = items(tmp_path)
    strata = Counter("high" if item["conductance"] > 0.5 else item["size"] for item in drawn)
    assert strata == {30: 45, 200: 45, "high": 10}
    assert sorted(Counter((item["reviewer"], item["conductance"]) for item in drawn).values()) == [5, 5, 45, 45]
    practice = {item["cluster"] for item in items(tmp_path, practice=True)}
    assert len(practice) == 3
    assert len(practice | {item["cluster"] for item in drawn}) == 103


def test_a_small_run_gives_what_it_has_and_says_so(run):
    assert "takes the 40 that there are" in command("sample", run)
    assert sorted(item["cluster"] for item in items(run)) == list(range(1, 41))
    assert {item["cluster"] for item in items(run, practice=True)} == {41}
    assert "others make up" in command("sample", run, "--clusters 35")
    assert len(items(run, 2)) == 35


def test_stage_band_and_seed(run):
    command("sample", run, "--stage convergent --band ienr:p75-p100")
    assert sorted(item["cluster"] for item in items(run)) == [32, 34, 36, 38, 40]
    for seed in (1, 1, 2):
        command("sample", run, f"--clusters 6 --seed {seed}")
    first, again, other = ([item["cluster"] for item in items(run, number)] for number in (2, 3, 4))
    assert first == again != other


def test_a_workbook_is_blind_and_its_titles_stay_text(run):
    command("sample", run, "--clusters 2 --reviewers Ann --practice 0")
    book = openpyxl.load_workbook(run / "review/round-1/Ann.xlsx")
    assert book.sheetnames == ["Ratings", "Cluster 1", "Cluster 2"]
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.value is not None]
    assert {cell.data_type for cell in cells} == {"s"}
    assert [cell.value for cell in book["Cluster 1"]["A"][2:6]] == ["#N/A", "0012", "=1+1", "bell "]
    assert not any(word in cell.value.lower() for cell in cells for word in ("conductance", "ienr", "convergent"))
    assert "4 unable to evaluate" in book["Ratings"].data_validations.dataValidation[0].formula1


def test_invented_ratings_are_counted_crossed_and_compared(run):
    command("sample", run, "--clusters 40 --overlap 40 --reviewers Ann,Bo --relevance")
    fill(run, "Ann", lambda c: ("1 well themed" if c % 2 == 0 else 3, "+invented", "Relevant"))
    fill(run, "Bo", lambda c: (1.0 if c % 4 == 0 else "poor", "invented", "boutique"))
    output = words(command("summarize", run))
    assert "Missing or invalid:" not in output
    assert {
        "Round 1: 80 of 80 ratings, for 40 clusters",
        "all 30 0 50 0",
        "convergent 30 0 10 0",
        "not convergent 0 0 40 0",
        "conductance > 0.5 20 0 0 0",
        "IENR, lowest quarter 7 0 13 0",
        "all 40 0 40",
        "Ann and Bo 40 75.0% 0.50",
    } <= set(output)
    scores = current_scores(open_run(run))
    assert list(scores.iloc[2]) == [2, "Ann", 1, "+invented", "relevant"]
    assert len(scores) == 80


def test_each_missing_or_invalid_entry_is_named(run):
    command("sample", run, "--reviewers Ann")
    invented = {1: (None,), 2: ("1-2", "invented"), 3: (2,), 4: (4,), 41: ("practice is not checked",)}
    cells = fill(run, "Ann", lambda c: invented.get(c, (1, "invented")))
    assert current_scores(open_run(run)) is None
    output = words(command("summarize", run))
    start = output.index("Missing or invalid:") + 1
    assert set(output[start : output.index("", start)]) == {
        f"round-1/Ann.xlsx, sheet Ratings: no score in {cells[1]}.",
        f"round-1/Ann.xlsx, sheet Ratings, cell {cells[2]}: '1-2' is no score. Use 1, 2, 3 or 4.",
        f"round-1/Ann.xlsx, sheet Ratings: no keywords in {cells[3].replace('B', 'C')}.",
    }
    assert list(current_scores(open_run(run))["cluster"]) == list(range(3, 41))


def test_a_renamed_copy_with_moved_rows_and_columns_reads_the_same(run):
    command("sample", run, "--clusters 8 --reviewers Ann")
    fill(run, "Ann", lambda c: (c % 3 + 1, "invented"), save_as="Ann (done).xlsx")
    book = openpyxl.load_workbook(path := run / "review/round-1/Ann (done).xlsx")
    sheet = book["Ratings"]
    sheet.move_range("A10:D12", rows=30)
    sheet.insert_cols(1, 2)
    sheet.title = "Mine"
    book.save(path)
    (run / "review/round-1/~$Ann.xlsx").write_text("an editor's lock")
    assert "Missing" not in (output := command("summarize", run))
    assert "~$" not in output
    scores = current_scores(open_run(run))
    assert list(scores["score"]) == [cluster % 3 + 1 for cluster in sorted(item["cluster"] for item in items(run))]

    fill(run, "Ann", lambda c: (4,))
    assert command("summarize", run).count("Copies differ in score") == 8
    assert current_scores(open_run(run)) is None


def test_the_blank_original_erases_no_rating(run):
    command("sample", run, "--clusters 4 --reviewers Ann --relevance")
    fill(run, "Ann", lambda c: (2, "invented", "boutique"), save_as="filled.xlsx")
    assert "4 of 4" in command("summarize", run)
    table = (run / "review/round-1/ratings.csv").read_bytes()
    (run / "review/round-1/filled.xlsx").unlink()
    output = command("summarize", run)
    assert "4 of 4" in output
    assert "4 row(s) that Ann rated earlier" in output
    # An earlier copy that has only the scores erases neither keywords nor relevance.
    fill(run, "Ann", lambda c: (2,))
    command("summarize", run)
    assert (run / "review/round-1/ratings.csv").read_bytes() == table
    fill(run, "Ann", lambda c: (3, "other"))
    command("summarize", run)
    assert set(current_scores(open_run(run))["score"]) == {3}


def test_ratings_outlive_reruns_and_lost_workbooks_but_never_move(run):
    command("sample", run, "--clusters 6 --reviewers Ann")
    fill(run, "Ann", lambda c: (2, "invented"))
    filled = (path := run / "review/round-1/Ann.xlsx").read_bytes()
    command("summarize", run)
    table = (run / "review/round-1/ratings.csv").read_bytes()

    store(run, count=20, digest="second")
    command("sample", run, "--clusters 6 --reviewers Ann")
    assert path.read_bytes() == filled
    shutil.copy(path, run / "review/round-2/Ann.xlsx")
    output = command("summarize", run)
    assert "Round 1: 6 of 6" in output
    assert "Round 2: 0 of 6" in output
    assert "earlier MCL clustering" in output
    assert current_scores(open_run(run)) is None

    (run / "review/round-2/Ann.xlsx").unlink()
    path.write_bytes(filled[:100])
    assert "round-1/Ann.xlsx cannot be read" in command("summarize", run)
    assert (run / "review/round-1/ratings.csv").read_bytes() == table
    assert len(current_scores(open_run(store(run)))) == 6


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("summarize", "", "no review yet"),
        ("sample", "--stage selected", "no selected cluster"),
        ("sample", "--band ienr:p90-p10", "two rising percentiles"),
        ("sample", "--band coherence:p0-p50", "has no coherence"),
        ("sample", "--reviewers Ann,ann", "someone twice"),
        ("sample", "--reviewers 0", "1 to 100 reviewers"),
        ("sample", "--reviewers Ann --overlap 3", "at least two"),
    ],
)
def test_refusals_write_nothing(run, name, options, message):
    with pytest.raises(CommfindError, match=message):
        command(name, run, options)
    assert not (run / "review").exists()


def test_a_run_without_text_cannot_be_reviewed(tmp_path):
    with pytest.raises(CommfindError, match="no titles or abstracts"):
        command("sample", store(tmp_path, titles=False))


def test_entries_as_people_type_them():
    twos = ["2", " 2.", "2.0", "2,0", "(2)", "２", "2 - Moderate", "2=moderate", "moderately themed", "Moderate (2)"]
    assert {parse_score(entry) for entry in twos} == {2}
    assert [parse_score(entry) for entry in ("Well-themed", "POOR", "can't evaluate")] == [1, 3, 4]
    unclear = ["0", "5", "12", "1.5", "1-2", "1/2", "2?", "-1", ".2", "1 poor", "not poor", "True", "2020-01-02", "n/a"]
    assert {parse_score(entry) for entry in unclear} == {None}
    assert [parse_relevance(entry) for entry in ("Relevant ", "b", "irrelevant", "-")] == [
        "relevant",
        "boutique",
        None,
        None,
    ]


def test_kappa_by_hand():
    # Observed 35/50; chance 0.5 * 0.6 + 0.5 * 0.4.
    first, second = pd.Series([1] * 25 + [2] * 25), pd.Series([1] * 20 + [2] * 5 + [1] * 10 + [2] * 15)
    assert cohens_kappa(first, second) == pytest.approx((0.7, 0.4))
    assert cohens_kappa(pd.Series([1, 1]), pd.Series([1, 1])) == (1, None)
    assert cohens_kappa(pd.Series([1, 1]), pd.Series([2, 2])) == (0, 0)
