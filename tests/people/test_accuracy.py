"""Author identity on real records, scored against ORCIDs that are hidden from it."""

import pytest
from pyspark.sql import functions as F

import commfind
from commfind.opening import open_run
from commfind.people.identity import written_bylines
from commfind.people.identity.by_evidence import identify_by_evidence
from commfind.schema import tables

pytestmark = pytest.mark.slow


def scores(spark, folder, initials=False):
    """Identify the authors of a stored run again without their ids, and score the bylines that had one."""
    run = open_run(folder)
    bylines = written_bylines(run.frame(tables.BYLINES, spark))
    hidden = bylines.withColumn("source_id", F.lit(None).cast("string"))
    if initials:
        hidden = hidden.withColumn("written", F.regexp_replace("written", "(, .).*", "$1"))
    cited, outside = (
        run.frame(each, spark)["citing", "cited"] for each in (tables.CITATIONS, tables.OUTSIDE_REFERENCES)
    )
    articles = run.frame(tables.ARTICLES, spark)
    found = identify_by_evidence(hidden, articles, cited.union(outside), lambda rows: rows.localCheckpoint())
    truth = bylines.select("article_id", "position", F.col("source_id").alias("orcid")).dropna()
    known = truth.join(found, ["article_id", "position"]).select("orcid", "author_id").toArrow().to_pandas()
    right, claimed, true = (
        known.groupby(keys)["orcid"].transform("size") for keys in (["orcid", "author_id"], "author_id", "orcid")
    )
    precision, recall = (right / claimed).mean(), (right / true).mean()
    measured = {
        "bylines": len(known),
        "B-cubed precision": precision,
        "B-cubed recall": recall,
        "B-cubed F1": 2 * precision * recall / (precision + recall),
        "pairwise precision": (right - 1).sum() / (claimed - 1).sum(),
        "pairwise recall": (right - 1).sum() / (true - 1).sum(),
    }
    print(folder, "initials" if initials else "full names", {name: f"{value:g}" for name, value in measured.items()})
    return measured


def test_elife(spark, real_data, tmp_path):
    sources = {role: real_data / f"elife/{role}.csv.gz" for role in ("citations", "articles", "authorships")}
    commfind.run(**sources, out=tmp_path, spark=spark, progress=False)
    assert scores(spark, tmp_path)["B-cubed F1"] >= 0.995
    assert scores(spark, tmp_path, initials=True)["B-cubed F1"] >= 0.992


def test_archaeology(spark, archaeology, tmp_path):
    commfind.run(archaeology, out=tmp_path, spark=spark, progress=False)
    found = scores(spark, tmp_path)
    assert found["pairwise precision"] >= 0.998
    assert found["pairwise recall"] >= 0.98
