"""Which references find a record, and which spellings of an outside work share a key."""

import pytest

from commfind.ingest.conventions import free_text, scopus_references, wos_references
from commfind.ingest.corpus import Inputs, read_corpus
from commfind.ingest.paths import find_files
from commfind.settings.inputs import InputSettings
from tests.ingest.exports import TITLE, tagged
from tests.ingest.samples import parse

RECORD = {"AU": ["Tai, Yi"], "TI": TITLE, "SO": "JOURNAL OF EXAMPLES", "PY": "1997", "VL": "34", "BP": "347"}


def finds(reference, **changes):
    (record,) = parse(tagged(RECORD | changes))["exports"]
    return bool(set(reference.keys) & set(record["keys"]))


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("[太一 Tai Yi], 1997, [示例学报, Journal of Examples], V34, P347", {}),
        ("Tai Y, 1997, [示例学报, Journal of Examples], V34, P347", {}),
        ("Valley Pot Grp, 1997, J EXAMPLES, V34, P347", {"AU": [], "CA": ["Valley Pot Grp"]}),
        ("Valley Pot Grp, 1997, J EXAMPLES, V34, P347", {"CA": ["Valley Pot Grp"]}),
        ("[Anonymous], 1997, J EXAMPLES, V34, P347", {}),
        ("Tai Y, 1998, J EXAMPLES, V34, P347", {}),
        ("Tai Y, 1997, J EXAMPLES, V34, P12, DOI 10.5555/pots", {"BP": ""}),
        ("Tai Y., 1997, Jour. Ex., V34", {}),
        (f"Tai Y, 1997, SOME PROC, V2, P1, {TITLE}", {}),
        (f"Tai Y., 1997, {TITLE}", {}),
        (f"TAI Y, 1997, {TITLE.upper()}", {}),
    ],
)
def test_web_of_science_references_that_find_their_record(text, changes):
    assert finds(wos_references.parse_reference(text), **changes)


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("Tai Y, 1997, J EXAMPLES, V34, P12", {}),
        ("Tai Y, 1997, J EXAMPLES, V34, DOI 10.5555/other", {"DI": "10.5555/pots"}),
        ("Tai Y, 1997, J SAMPLES, V34", {}),
        ("Tai Z, 1997, J EXAMPLES, V34", {}),
        ("Tai Y, 1999, J EXAMPLES, V34, P347", {}),
        ("Tai Y, 1997, Introduction", {"TI": "Introduction"}),
        (f"[Anonymous], 1997, {TITLE}", {"DT": "Book Review"}),
    ],
)
def test_web_of_science_references_to_another_work(text, changes):
    assert not finds(wos_references.parse_reference(text), **changes)


@pytest.mark.parametrize(
    "authors",
    [
        "Tai Y., Doe J., Poe E.",
        "Tai Y, Doe J, Poe E.",
        "Tai, Yi",
        "Tai, Yi B.",
        "Tai, Yi, Doe, John van, de Poe, E.",
        "Tai, Yi B.; Doe, John; Poe, Edda",
        "Tai, Y., Doe, John",
    ],
)
@pytest.mark.parametrize("title", [TITLE, "Pots, Pans, and Lids", "Repair of DNA"])
def test_scopus_s_ways_to_write_authors(authors, title):
    written = f"undefined; {authors}, {title}, Some Proceedings, (1997); undefined; Poe, Edda, A Book, (1990)"
    reference, _ = scopus_references.parse_references(written)
    assert finds(reference, TI=title)


@pytest.mark.parametrize(
    "text",
    [
        f"Tai Y, Doe J. {TITLE}. Some Proceedings. 1997.",
        f"Tai, Y., & Doe, J. (1997). {TITLE}. Some Proceedings.",
        f"[12] Y. Tai, J. Doe, “{TITLE},” Some Proceedings, 1997.",
        "Tai Y, Doe J. Another title. J Ex. 1997 Mar;34(2):347-50.",
    ],
)
def test_references_as_publishers_print_them(text):
    assert finds(free_text.parse_reference(text))


@pytest.mark.parametrize("text", ["[No title captured]", "[Anonymous], 2001, THESIS", "[Anonymous], SOME SERIES"])
def test_placeholders_name_no_work(text):
    assert wos_references.parse_reference(text).name is None


def test_collections_merge_and_spellings_of_an_outside_work_share_a_key(spark, keep, tmp_path):
    works = {
        "10.5555/a": [
            "Poe E, 1990, OTHER J, V1, P2, DOI 10.5555/A",
            "Poe E., 1990, OTHER J, V1, P2, DOI 10.5555/a",
            "POE EA, 1990, Other Journal, V1, P2",
        ],
        "10.5555/0-mistyped": ["Poe E, 1990, OTHER J, V1, P2, DOI 10.5555/0-mistyped"],
        "10.5555/book": ["Moe C, 1980, LIDS HANDLES, DOI 10.5555/book", "Moe Cy, 1980, Lids and Handles: A Guide"],
        "10.5555/b": ["Zoe Z, 2000, BIG J, V5, DOI 10.5555/b"],
        "10.5555/c": ["Zoe Z, 2000, BIG J, V5, DOI 10.5555/c"],
        "zoe z 2000 big j v5": ["Zoe Z, 2000, BIG J, V5"],
    }
    spellings = {text: key for key, texts in works.items() for text in texts}
    citing = {"TI": "Sherds", "UT": "WOS:02", "CR": ["Tai Y, 1997, J EXAMPLES, V34, P347", *spellings]}
    (tmp_path / "core.txt").write_text(tagged(RECORD | {"UT": "WOS:01", "NR": "0"}, citing))
    (tmp_path / "biosis.txt").write_text(tagged(RECORD | {"TI": f"{TITLE}.", "UT": "BCI:BCI1", "NR": "0"}))
    corpus = read_corpus(spark, Inputs(exports=find_files(tmp_path)), InputSettings(), keep, has_seed_filter=False)
    assert [tuple(row) for row in corpus.citations.collect()] == [("WOS:02", "WOS:01")]
    assert [tuple(row) for row in corpus.merged.collect()] == [("BCI:BCI1", "WOS:01")]
    assert {row.cited_as: row.cited for row in corpus.unmatched.collect()} == spellings
