"""Checks on publishers' records, where they are at hand."""

import re
import shutil
from collections import defaultdict
from pathlib import Path

import pytest

from commfind.ingest.conventions.wos_references import parse_reference
from commfind.ingest.linking import keys
from commfind.ingest.paths import find_files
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
RECORDS_AND_LINKS = {
    "ortho.xml": (292, 17), "efetch_2026.xml": (100, 0), "scientometrics.csv": (1000, 751),
    "lens-export.jsonl": (100, 0), "scopus_references.ris": (938, 524), "scopus.bib": (263, 1050),
    "wos.bib": (236, 1217), "genai.ris": (469, 0), "works.jsonl": (200, 0), "api_page.json": (24, 0),
    "graph_api.json": (99, 105),
}  # fmt: skip


def test_every_export_gives_its_records(real_data, tmp_path):
    shutil.unpack_archive(real_data / "exports.tar.xz", tmp_path, filter="data")
    parsed = {name: parse(next(tmp_path.rglob(name)).read_bytes()) for name in RECORDS}
    assert {name: len(rows["exports"]) for name, rows in parsed.items()} == RECORDS
    assert all(("without_references" in rows) == ("without" in name) for name, rows in parsed.items())


def test_every_further_format_gives_its_records_and_links(real_data, tmp_path):
    shutil.unpack_archive(real_data / "formats.tar.xz", tmp_path, filter="data")
    for name, (count, least_links) in RECORDS_AND_LINKS.items():
        records = parse(next(tmp_path.rglob(name)).read_bytes())["exports"]
        targets = unique_keys(
            (record["article_id"], [keys.BY_ID + record["article_id"], keys.BY_DOI + record["doi"], *record["keys"]])
            for record in records
        )
        links = {
            (record["article_id"], found(cited["keys"], targets, record["article_id"]))
            for record in records
            for cited in record["references"]
        }
        assert (name, len(records)) == (name, count)
        assert sum(cited is not None for _, cited in links) >= least_links, name


def test_matching_with_dois_hidden(archaeology):
    """A match counts as wrong whenever the reference's DOI is not the record's, even if both name one work."""
    by_doi, described, cited = [], [], []
    for file in find_files(archaeology):
        hidden = parse(re.sub(rb"\nDI .*", b"", content := Path(file.path).read_bytes()))["exports"]
        dois = [re.search(rb"\nDI (.*)", record) for record in content.split(b"\nER")]
        for record, doi in zip(hidden, dois, strict=False):
            work = f"{doi[1].decode().strip().lower()} {record['title_key']}" if doi else record["article_id"]
            by_doi.append((work, [keys.BY_DOI + work.partition(" ")[0]]))
            described.append((work, record["keys"]))
            cited += [(work, one["text"]) for one in record["references"] if ", DOI " in one["text"]]
    by_doi, described = unique_keys(by_doi), unique_keys(described)
    outcomes = [
        (
            found(parse_reference(text).keys, by_doi, None),
            found(parse_reference(text.partition(", DOI ")[0]).keys, described, citing),
        )
        for citing, text in cited
    ]
    known, guessed = (sum(outcome[side] is not None for outcome in outcomes) for side in (0, 1))
    right = sum(truth is not None and truth == guess for truth, guess in outcomes)
    print(f"{right} of {guessed} guesses right, of {known} known")
    assert right / guessed >= 0.995
    assert right / known >= 0.98


def unique_keys(works):
    """For each key that only one of the works has: that work."""
    owners = defaultdict(set)
    for work, offered in works:
        for key in offered:
            owners[key].add(work)
    return {key: min(found) for key, found in owners.items() if len(found) == 1}


def found(sought, targets, citing):
    """The work, other than the citing one, that the surest key finds."""
    return next((targets[key] for key in sorted(sought) if targets.get(key, citing) != citing), None)
