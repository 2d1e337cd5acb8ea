import csv
import io
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commfind.errors import CommfindError
from commfind.ingest.columns import ARTICLES, CLUSTERING
from commfind.ingest.conventions import scopus_references as scopus
from commfind.ingest.conventions import wos_references as wos
from commfind.ingest.decoding import streams
from commfind.ingest.languages import language_code
from tests.ingest.samples import SCOPUS, WOS, json_lines, lines_on, parse, work


def authors(record):
    return [(author["author_id"], author["author_name"]) for author in record["bylines"]]


def test_web_of_science_plain_text():
    first, second, _ = parse(WOS)["exports"]
    assert (first["article_id"], first["doi"], first["type"]) == ("WOS:1", "10.5555/pots", "Article")
    assert (first["title"], first["abstract"]) == ("Pots and pans of the lower valley", "We count pots in the valley.")
    assert authors(first) == [(None, "Roe, A. Ben"), ("orcid:0000-0000-0000-0001", "Doe, John")]
    assert set(second["references"][0]["keys"]) & set(first["keys"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_web_of_science_tab_delimited(encoding):
    text = 'PT\tAU\tTI\tCR\tUT\rJ\tRoe, A; Doe, J\t"Pots" and "pans\tA, 1990, B; C, 1991, D\tWOS:1\t\r'
    (record,) = parse(text.encode(encoding))["exports"]
    assert (record["title"], len(record["bylines"]), len(record["references"])) == ('"Pots" and "pans', 2, 2)


def test_a_lone_quote_in_a_tab_delimited_export_swallows_nothing():
    text = 'PT\tAU\tTI\tCR\tUT\nJ\tRoe, A\t"Pots\tA, 1990, B\tWOS:1\nJ\tDoe, J\tPans"\tA, 1990, B\tWOS:2\n'
    assert [record["article_id"] for record in parse(text)["exports"]] == ["WOS:1", "WOS:2"]


def test_an_orcid_that_fits_two_authors_goes_to_neither():
    text = WOS.replace("AF Roe, A. Ben", "AF Doe, Jack").replace("Doe, Johnny", "Doe, J.")
    assert [author for author, _ in authors(parse(text)["exports"][0])] == [None, None]


def test_a_record_without_its_id_or_a_space_after_a_tag_is_kept():
    record = parse(WOS.replace("UT WOS:3\n", "").replace("AU Moe", "AUMoe"))["exports"][2]
    assert record["article_id"].startswith("wos:")
    assert authors(record) == [(None, "Moe, C")]


def test_spellings_of_a_reference_agree():
    spellings = ("Roe, AB", "Roe AB", "ROE A. B.", "Roe Anna")
    parsed = [wos.parse_reference(f"{author}, 1997, J EXAMPLES, V34, P347")[:2] for author in spellings]
    assert parsed == [("roe a 1997 j examples v34 p347", ["3roe|1997|j|34|347", "5roe|a|1997|je|34|p"])] * 4


def test_scopus_with_an_extra_field():
    first, _, third = parse(SCOPUS)["exports"]
    assert authors(first) == [("scopus:11", "Roe, A.B."), ("scopus:12", "Doe, J.")]
    assert (first["abstract"], third["article_id"], len(third["references"])) == ("", "2-s2.0-3", 2)


@pytest.mark.parametrize(
    "references",
    [
        "Roe, A.B., Doe, J., Pots, pans (1997) J. Ex., 34, pp. 347-350; Poe, E., (1990) A Book",
        "Roe A.B., Et al., Pots, pans, J Ex, 34, 2, pp. 347-350, (1997); Poe E., A Book, (1990)",
        "Roe AB; Doe J, Pots; pans., J Ex, 34, pp. 347-50, (1997); Poe E; Moe C, A Book, (1990)",
    ],
)
def test_scopus_reference_layouts(references):
    first, _ = scopus.split_references(references)
    assert {"4roe|1997|potspans", "3roe|1997|j|34|347"} <= set(scopus.parse_reference(first)[1])


def test_openalex_as_lines_page_and_array():
    people = [{"author": {"id": None, "display_name": "X"}}, {"author": {"id": "A1", "display_name": "Ann Roe"}}]
    index = {"a": [0, 2], "&amp;": [1]}
    works = [
        work(1, [2, 4285719527], abstract_inverted_index=index, authorships=people),
        work(2, abstract_inverted_index=json.dumps(index)),
    ]
    rows = parse(json_lines(*works))
    first, second = rows["exports"]
    assert first["abstract"] == second["abstract"] == "a & a"
    assert (authors(first), len(first["references"])) == ([(None, None), ("openalex:A1", "Ann Roe")], 1)
    assert parse(json.dumps({"meta": {}, "results": works}, indent=1)) == parse(json.dumps(works)) == rows


def test_openalex_csv():
    text = "id,display_name,referenced_works,authorships.author.id,authorships.author.display_name\n"
    (record,) = parse(text + "https://openalex.org/W1,Pots,W2|W3,A1|,Ann Roe|Nobody\n")["exports"]
    assert (record["article_id"], len(record["references"])) == ("W1", 2)
    assert authors(record) == [("openalex:A1", "Ann Roe"), (None, None)]


@pytest.mark.parametrize("point", ["", ".0"])
def test_icite_lists_links_both_ways(point):
    rows = parse(f'pmid,title,authors,year,cited_by,references\n5{point},Pots,"A Roe, J Doe",1975,7 8,1{point}\n')
    assert {(row["citing"], row["cited"]) for row in rows["citations"]} == {
        ("5", "1"),
        ("7", "5"),
        ("8", "5"),
    }
    assert len(rows["exports"][0]["bylines"]) == 2


@pytest.mark.parametrize(
    "text",
    [
        "PT\tAU\tTI\tCR\tNR\tUT\nJ\tRoe, A\tPots\t\t12\tWOS:1\n",
        "Authors,Title,Year,EID\nRoe A.,Pots,1997,2-s2.0-1\n",
        "id,authorships.author.id\nW1,A1\n",
    ],
)
def test_exports_without_references_say_how_to_get_them(text):
    advice = parse(text)["without_references"][0]["tally_entry"]
    assert ("commfind fetch" if "W1" in text else "Export it again") in advice


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (WOS[: WOS.index("UT WOS:3")], 37),
        (WOS.replace("UT WOS:1\nER", "UT WOS:1"), 3),
        (WOS.replace("   lower valley", "lower valley"), 9),
        (SCOPUS.replace("Funding Text 1", "Notes"), 4),
        (json_lines(work(1), work(2))[:-9], 2),
        (json_lines(work(1), {"title": "no id"}), 2),
    ],
)
def test_damaged_records_are_refused_by_line(text, line):
    with pytest.raises(CommfindError, match=f"sample, line {line}:"):
        parse(text)


@pytest.mark.parametrize(
    "content", ["# Notes\n\nExported in May, by title and year.\n", "", bytes(range(256)), "1 2\n2 3\n"]
)
def test_strays_are_named_and_skipped(content):
    (note,) = parse(content).pop("notes")
    assert note["tally_entry"].startswith("Skipped: sample")


@pytest.mark.parametrize("text", ["a\tb\tc\nd\n", "a,1\nb,1\nc,1\nd,2\n", "cluster\tid\n1\ta\n1\tb\n1\tc\n2\td\n"])
def test_clusterings_as_tables_or_from_mcl(text):
    rows = parse(text, CLUSTERING)["clustering"]
    assert {row["article_id"]: row["cluster"] for row in rows} == {"a": "1", "b": "1", "c": "1", "d": "2"}


def test_language_codes():
    spellings = ("English", "eng", "en-GB", "German; English", "Klingon", "Unspecified")
    assert [language_code(text) for text in spellings] == ["en", "en", "en", "de", "klingon", None]


@given(
    titles=st.lists(st.text('ab é,;"\t\n#|', min_size=1).map("#{}.".format), min_size=1, max_size=8),
    separator=st.sampled_from(",;\t|"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    block=st.integers(1, 60),
)
def test_any_text_survives_any_dialect_and_block_size(titles, separator, quoting, encoding, block):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator, quoting=quoting).writerows(
        [("title", "id"), *((title, f"0{n}") for n, title in enumerate(titles))]
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(streams.blocks, "__defaults__", (block,))
        rows = parse(stream.getvalue().encode(encoding), ARTICLES)["articles"]
    assert [(row["id"], row["title"]) for row in rows] == [(f"0{n}", text) for n, text in enumerate(titles)]


@pytest.mark.parametrize("count", [1, 100, 101, 250])
def test_rows_that_travel_in_bundles_are_all_kept_and_counted(count):
    text = "citing,cited\n" + "".join(f"a{n},b{n}\n" for n in range(count))
    assert [row["cited"] for row in parse(text)["citations"]] == [f"b{n}" for n in range(count)]
    assert f"{count} row" in lines_on(text)[0]


@pytest.mark.parametrize("sample", [WOS, SCOPUS, json_lines(work(1, [2]), work(2)), "citing,cited\n1,2\n3,4\n"])
@given(start=st.integers(0, 700), length=st.integers(0, 50), noise=st.binary(max_size=4) | st.text().map(str.encode))
def test_damage_gives_rows_or_a_message_and_never_a_crash(sample, start, length, noise):
    content = sample.encode()
    start %= len(content)
    with suppress(CommfindError):
        assert parse(content[:start] + noise + content[start + length :], keep_unmatched=True)


def test_a_file_that_two_formats_claim_is_refused():
    with pytest.raises(CommfindError, match="looks like a Scopus table and like a Web of Science table"):
        parse("PT,AU,TI,Authors,Title,EID\nJ,Roe,Pots,Roe,Pots,2-s2.0-1\n")
