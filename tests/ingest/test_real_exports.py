"""Checks on publishers' records, where they are at hand."""

import shutil

import pytest
from pyspark.sql import functions as F

from commfind.ingest.dispatch import dispatch
from commfind.ingest.linking import keys
from commfind.ingest.linking.matching import match_references
from commfind.ingest.paths import find_files
from commfind.settings.inputs import InputSettings
from tests.ingest.samples import parse

pytestmark = pytest.mark.slow

RECORDS = {
    "wos/fifty-plain.txt": 50, "wos/fifty-tab-utf8.txt": 50, "wos/fifty-tab-utf16.txt": 50,
    "wos/thomson-header.isi": 34, "wos/tab-cr-line-ends.txt": 93, "same-topic/wos.txt": 146,
    "same-topic/scopus.csv": 318, "scopus/2016-no-author-ids.csv": 220, "scopus/2022-old-layout.csv": 100,
    "scopus/2023-new-layout.csv": 201, "scopus/2026-semicolons-in-references.csv": 8,
    "scopus/2022-extra-field.csv": 58, "openalex/api-page-1.json": 49, "openalex/api-page-2.json": 50,
    "openalex/works-2026.jsonl": 95, "openalex/abstract-as-string.jsonl.gz": 29, "icite/metadata.csv": 356,
    "scopus/without-references.csv": 1355, "wos/2026-tab-without-references.txt": 71,
    "openalex/csv-without-references.csv": 8,
}  # fmt: skip


def test_every_export_gives_its_records(real_data, tmp_path):
    shutil.unpack_archive(real_data / "exports.tar.xz", tmp_path, filter="data")
    parsed = {name: parse(next(tmp_path.rglob(name)).read_bytes()) for name in RECORDS}
    assert {name: len(rows["exports"]) for name, rows in parsed.items()} == RECORDS
    assert all(("without_references" in rows) == ("without" in name) for name, rows in parsed.items())


def test_matching_with_dois_hidden(spark, keep, archaeology):
    """A match counts as wrong whenever the reference's DOI is not the record's, even if both name one work."""
    files = find_files(archaeology)
    records = dispatch(spark, {None: files}, InputSettings(), keep).exports.withColumn("record_id", F.col("article_id"))
    matches = keep(match_references(records))
    with_doi = records.select("number", F.posexplode("references").alias("position", "reference")).where(
        F.exists("reference.keys", lambda key: key.startswith(keys.BY_DOI))
    )
    truth = matches.where(F.col("rule") == keys.BY_DOI)
    blind = match_references(records.withColumn("doi", F.lit(None).cast("string")))
    guesses = keep(blind.join(with_doi, on=["number", "position"], how="left_semi"))
    right = guesses.join(truth, on=["number", "position", "cited"], how="left_semi").count()
    guessed, known = guesses.count(), truth.count()
    links = matches.where("citing != cited").select("citing", "cited").distinct().count()
    print(f"{links} links; {right} of {guessed} guesses right, of {known} known")
    assert links >= 69_000
    assert right / guessed >= 0.995
    assert right / known >= 0.97
