"""Every database's exports give the same record, and a file that nearly is one is read or refused by name."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from commfind.errors import CommfindError
from commfind.files import File
from commfind.folding import words
from commfind.ingest import snapshot
from tests.ingest import exports
from tests.ingest.exports import EXPORTS, SCOPUS_FIRST, SCOPUS_SECOND, WOS_FIRST, flat, table, tagged
from tests.ingest.samples import parse


def first(content):
    return parse(content)["exports"][0]


def said(content, part="notes"):
    return " ".join(row["tally_entry"] for row in parse(content).get(part, ()))


def addresses(record):
    return [[one["text"] for one in byline["affiliations"]] for byline in record["bylines"]]


@pytest.mark.parametrize("name", EXPORTS)
def test_every_format_gives_the_fields_that_it_has(name):
    content, lacks = EXPORTS[name]
    record, *others = parse(content)["exports"]
    expected = {
        "title": exports.TITLE,
        "year": "1997",
        "abstract": exports.ABSTRACT,
        "doi": "10.5555/pots",
        "journal": "Journal of Examples",
        "keywords": ["pots", "pans"],
        "times_cited": "7",
        "funders": [{"name": "Pot Trust", "id": None}],
    }
    assert {field: record[field] for field in expected if record[field]} == {
        field: value for field, value in expected.items() if field not in lacks
    }
    assert record["type"].lower() == "article"
    one, other = (byline["author_name"] for byline in record["bylines"] if byline["author_name"])
    assert ("Muñoz" in one, "doe" in words(other)) == (True, True)
    assert any(exports.ADDRESS in own for own in addresses(record)) == ("affiliations" not in lacks)
    assert bool(said(content, "without_references")) == ("references" in lacks)
    offered = {f"1{record['article_id']}", f"2{record['doi']}", *record["keys"]}
    found = [cited for citing in others for cited in citing["references"] if offered & set(cited["keys"])]
    assert len(found) == ("references" not in lacks)


@pytest.mark.parametrize("name", ["wos text", "wos tabs", "wos excel", "wos bibtex", "bibliometrix", "scopus csv"])
def test_the_corresponding_author_gets_the_email_address(name):
    assert [byline["email"] for byline in first(EXPORTS[name][0])["bylines"]] == ["ab@example.org", None]


@pytest.mark.parametrize(
    ("emails", "owned"),
    [
        ("j.doe@example.org", [None, "j.doe@example.org"]),
        ("x@example.org; y@example.org", [None, None]),
        ("doe@example.org; amunoz1@example.org", ["amunoz1@example.org", "doe@example.org"]),
        ("doelling@example.org; x@example.org", [None, None]),
    ],
)
def test_an_email_address_counts_only_where_its_owner_is_sure(emails, owned):
    assert [byline["email"] for byline in first(tagged(WOS_FIRST | {"EM": emails}))["bylines"]] == owned


def test_addresses_go_to_their_authors_or_to_nobody():
    assert addresses(first(EXPORTS["scopus csv"][0])) == [
        [exports.ADDRESS],
        ["Pan Museum, Rome, Italy", exports.ADDRESS],
    ]
    untied = first(table(SCOPUS_FIRST | {"Authors with affiliations": "Doe J., Rome; Muñoz A.B., Oslo"}))
    assert addresses(untied) == [[], [], [exports.ADDRESS, "Pan Museum, Rome, Italy"]]
    assert addresses(first(EXPORTS["dimensions"][0])) == [[exports.ADDRESS], ["Pan Museum (PM), Rome", "Pan Lab"]]
    assert addresses(first(exports.PUBMED_TEXT)) == [[exports.ADDRESS], []]
    before_2008 = first(tagged(WOS_FIRST | {"C1": ["Pan Museum, Rome, Italy."]}))
    assert addresses(before_2008) == [[exports.ADDRESS], [], ["Pan Museum, Rome, Italy"]]
    assert first(EXPORTS["wos text"][0])["bylines"][0]["affiliations"][0]["institution"] == "University of Vale"


@pytest.mark.parametrize(
    "written",
    ["Pot Trust, PT, (12, A-3)", "Pot Trust,\u00a0PT: 12, A-3", "12, PT, Pot Trust", "Pot Trust, PT, AB 12-3"],
)
def test_scopus_funders_lose_their_grant_numbers(written):
    funders = first(table(SCOPUS_FIRST | {"Funding Details": f"{written}; Horizon 2020 Programme"}))["funders"]
    assert [funder["name"] for funder in funders] == ["Pot Trust (PT)", "Horizon 2020 Programme"]


def test_bylines_stay_as_printed():
    names = ["Huebler, Jonas", "Hubler, J. Dexter", "Zhuo, XM"]
    bylines = first(tagged({"AU": [*names, "Vole, Edda (ev@example.org)"], "TI": "Pots"}))["bylines"]
    assert [(one["author_name"], one["email"]) for one in bylines] == [
        *((name, None) for name in names),
        ("Vole, Edda", "ev@example.org"),
    ]


def test_a_bibliometrix_collection_keeps_each_source_s_ids_and_style():
    wos = {"AU": "ROE AB;DOE J", "TI": "POTS", "PY": "1999", "UT": "WOS0001", "DB": "ISI", "AB": "NA"}
    wos["CR"] = "POE E, 1990, J X, V1, P2, DOI 10.5555/A.CO;2-B;MOE C, 1991, J X, V2, P3"
    scopus = {"TI": "PANS", "UT": "2-S2.0-7", "DB": "SCOPUS", "Author.s..ID": "1", "Art..No.": "5"}
    scopus["CR"] = "POE E., POTS AND PANS, J X, 1, PP. 2-3, (1990);MOE C., A BOOK, (1991)"
    one, other, third = parse(table(wos, scopus, {"TI": "LIDS", "UT": "W3", "CR": "W1;W2"}))["exports"]
    assert (one["article_id"], one["abstract"], other["article_id"]) == ("WOS:0001", "", "2-s2.0-7")
    assert [byline["author_name"] for byline in one["bylines"]] == ["ROE, AB", "DOE, J"]
    assert [cited["name"] for cited in one["references"]] == ["10.5555/a.co;2-b", "moe c 1991 j x v2 p3"]
    assert len(other["references"]) == 2
    assert {"3poe|1990|j|1|2", "4poe|1990|potsandpans"} <= set(other["references"][0]["keys"])
    assert [cited["keys"] for cited in third["references"]] == [["1W1"], ["1W2"]]


def test_scopus_with_a_chinese_header():
    names = {"Authors": "作者", "Title": "文献标题", "Year": "年份", "References": "参考文献", "Abstract": "摘要"}
    rows = ({names.get(name, name): cell for name, cell in row.items()} for row in (SCOPUS_FIRST, SCOPUS_SECOND))
    assert parse(table(*rows))["exports"] == parse(EXPORTS["scopus csv"][0])["exports"]


@pytest.mark.parametrize("number", ["1997.0", "1,997", "1 997", "1.997E+03", "\uff11\uff19\uff19\uff17"])
def test_numbers_survive_a_spreadsheet(number):
    clean = flat(WOS_FIRST) | {"VL": "1997", "BP": "1997", "TC": "1997"}
    assert first(table(clean | dict.fromkeys(["PY", "VL", "BP", "TC"], number))) == first(table(clean))


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("scopus csv", ",Title,", ",Titel,", "Scopus, but has no column 'Title'"),
        ("wos tabs", "\tTI\t", "\tHeading\t", "Web of Science, but has no column 'TI'"),
        ("lens csv", "Lens ID", "Key", "Lens, but has no column 'Lens ID'"),
        ("dimensions", "Publication ID,DOI", "Publication ID DOI", "Dimensions, but has no column 'Publication ID'"),
        ("dimensions", "|pub.9|", "|", "line 4: this row has no valid list of cited references"),
        ("wos bibtex", "Title = {Sherds},", "Title = {Sherds,", "line 14: this BibTeX entry is cut short"),
        ("scopus ris", "ER  -\n\n", "", "line 1: this RIS entry does not run from TY to ER"),
        ("scopus ris", "\n\nTY  - JOUR", "", "line 17: this RIS entry does not run from TY to ER"),
        ("zotero ris", "ER  -\n", "", "line 3: this RIS entry does not run from TY to ER"),
        ("pubmed xml", "</PubmedArticleSet>", "", "the PubMed XML is cut short"),
        ("pubmed xml", '"pubmed.dtd">', '"pubmed.dtd" [<!ENTITY a "b">]>', "declares XML entities"),
        ("crossref lines", '"DOI": "10.5555/sherds", ', "", "line 2: .* is no Crossref work with a DOI"),
    ],
)
def test_a_damaged_export_is_refused_by_name(name, old, new, message):
    assert old in EXPORTS[name][0]
    with pytest.raises(CommfindError, match=message):
        parse(EXPORTS[name][0].replace(old, new))


@pytest.mark.parametrize(
    ("record", "database"),
    [
        (SCOPUS_FIRST, "Scopus"),
        (exports.LENS_FIRST, "Lens"),
        (exports.DIMENSIONS_FIRST, "Dimensions"),
        (flat(WOS_FIRST | {"UT": "WOS:000000000000001"}), "Web of Science"),
    ],
)
def test_an_export_whose_header_is_missing_or_foreign_is_refused_by_name(record, database):
    rows = table(record).partition("\n")[2]
    for header in ("", ",".join(f"столбец {number}" for number in range(len(record))) + "\n"):
        with pytest.raises(CommfindError, match=f"holds records from {database}"):
            parse(header + rows)


@pytest.mark.parametrize(
    ("content", "part", "message"),
    [
        ("Title,Authors,Source Title,Total Citations\nPots,Roe,J Ex,3\n", "notes", "Web of Science citation report"),
        ("Jurisdiction,Lens ID,Title\nUS,000-000-000-000-001,A pot\n", "notes", "Lens export of patents"),
        (table(SCOPUS_FIRST).replace(",Year,", ",Jahr,"), "notes", "has no column 'Year'"),
        (table(SCOPUS_FIRST | {"References": "x" * 32_767}), "notes", "where Excel cuts text off"),
        (table(*[SCOPUS_FIRST | {"References": "Poe E., Book, (1990); " * 10}] * 10), "notes", "exactly 10 references"),
        (table(exports.DIMENSIONS_FIRST), "without_references", "Export for bibliometric mapping"),
        ("Work ID,Title,Year\nhttps://openalex.org/W1,Pots,1997\n", "without_references", "commfind fetch"),
        ("FN OpenAlex\nVR 1.0\nPT J\nTI Pots\nER\n", "without_references", "commfind fetch"),
        (exports.ZOTERO_RIS, "without_references", "Reference managers keep none"),
    ],
    ids=lambda value: value[:30],
)
def test_advice(content, part, message):
    assert message in said(content, part)


@pytest.mark.parametrize(
    "header",
    ["id,title,authors,source title,year", "work id,title,year,x,y", "pmid,title,abstract,nih_percentile,rcr"],
)
def test_a_user_s_own_table_is_no_export(header):
    assert "exports" not in parse(f"{header}\n1,Pots,a,b,c\n")


def test_icite_under_its_newer_names():
    row = {"pmid": 5, "title": "Pots", "pubYear": 1975, "citedPmids": [1], "citedByPmids": [7, 8]}
    for content in (json.dumps({"data": [row]}), table(row)):
        rows = parse(content)
        assert {row["citing"] + row["cited"] for row in rows["citations"]} == {"51", "75", "85"}
        assert rows["exports"][0]["year"] == "1975"


def test_of_a_whole_snapshot_only_the_works_count():
    def files(*folders):
        return [File(f"/top/data/{folder}/updated_date=2026-01-01/part_0.gz", 1, 1) for folder in folders]

    others = files("sdgs", "work-types", "not-yet-invented")
    assert snapshot.other_entities([*files("works"), *others]) == set(others)
    assert not snapshot.other_entities(files("my-copy"))


@pytest.mark.parametrize("name", EXPORTS)
@settings(max_examples=15)
@given(start=st.integers(0, 2000), length=st.integers(0, 50), noise=st.text('{}[]<>\\"@,;|\n -a1', max_size=4))
def test_damage_gives_rows_or_a_message_and_never_a_crash(name, start, length, noise):
    content = EXPORTS[name][0]
    start %= len(content)
    with suppress(CommfindError):
        assert parse(content[:start] + noise + content[start + length :])
