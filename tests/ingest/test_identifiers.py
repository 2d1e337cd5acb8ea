import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyspark.sql import functions as F

from commfind.ingest import frames
from commfind.ingest.linking.id_lists import split_ids, split_references
from commfind.ingest.linking.identifiers import canonical_id, canonical_ids

PIECES = (
    "", " ", "\t", "\n", "\u00a0", "doi", "doi:", "DOI: ", "https://", "http://dx.", "doi.org/", "openalex.org/",
    "works/", "omid:br/1", " doi:", " pmid:3", "10.1000/", "A", "é", "Ü", "W12", "1001", "007", ".0", "NA", "N/A", "٣",
)  # fmt: skip
spellings = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)


@pytest.mark.parametrize(
    ("written", "canonical"),
    [
        ("1001.0", "1001"),
        (" 0001001 ", "0001001"),
        ("doi:10.1000/A", "10.1000/a"),
        ("DOI: https://doi.org/10.1000/A.0", "10.1000/a.0"),
        ("https://openalex.org/W12", "W12"),
        ("omid:br/1 doi:10.1000/A pmid:3", "10.1000/a"),
        ("omid:br/1 pmid:3", "omid:br/1"),
        ("Doi Takeshi", "Doi Takeshi"),
        ("hep-th/9901A", "hep-th/9901A"),
        ("N/A", ""),
    ],
)
def test_the_rules(written, canonical):
    assert canonical_id(written) == canonical


@given(st.lists(spellings, min_size=1, max_size=30))
def test_arrow_agrees_with_python(ids):
    assert canonical_ids(pa.chunked_array([ids])).to_pylist() == [canonical_id(one) or None for one in ids]


def test_all_three_engines_agree_on_every_spelling_of_three_pieces(spark):
    ids = [first + second + third for first in PIECES for second in PIECES for third in PIECES]
    expected = [canonical_id(one) or None for one in ids]
    frame = spark.createDataFrame(pa.table({"id": ids})).select(frames.canonical_ids(F.col("id")))
    assert frame.toArrow()[0].to_pylist() == expected
    assert canonical_ids(pa.chunked_array([ids])).to_pylist() == expected


@pytest.mark.parametrize(
    ("cell", "ids"),
    [
        ("2; 3;", ["2", "3"]),
        ("2, 3", ["2", "3"]),
        ("[2, 3]", ["2", "3"]),
        ("[]", []),
        ("W1|https://openalex.org/W2", ["W1", "W2"]),
        ("['10.5555/A', '10.5555/b']", ["10.5555/a", "10.5555/b"]),
        ("10.5555/a;2-x;https://doi.org/10.5555/b 10.5555/c", ["10.5555/a;2-x", "10.5555/b", "10.5555/c"]),
        ("10.5555/a; 17", ["10.5555/a", "17"]),
        ("Roe, A. 1997", ["Roe, A. 1997"]),
        ("gi|123", ["gi|123"]),
    ],
)
def test_lists_of_ids(cell, ids):
    assert split_ids(cell) == ids


def test_a_written_reference_stands_for_its_doi():
    found = split_references("Roe (1997) Pots. doi:10.5555/Pots.; Doe (1990) Pans")
    assert [cited for cited, _ in found] == ["10.5555/pots", "Doe (1990) Pans"]
