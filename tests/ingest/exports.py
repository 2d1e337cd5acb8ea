"""Two invented works, the second of which cites the first, as each database and reference manager would export them."""

import csv
import io
import json

TITLE = "Pots and pans of the lower valley"
ABSTRACT = "We count pots."
ADDRESS = "Univ Vale, Dept Pots, Oslo, Norway"
ORCID = "0000-0000-0000-001X"


def table(*rows, **dialect):
    """Delimited text of these dictionaries, under the keys of all."""
    stream = io.StringIO()
    writer = csv.DictWriter(stream, list({name: None for row in rows for name in row}), **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return stream.getvalue()


def tagged(*records):
    """Web of Science plain text. A list is written one entry a line."""
    lines = ["FN Clarivate Analytics Web of Science", "VR 1.0"]
    for record in records:
        for tag, value in {"PT": "J", **record}.items():
            lines.append(f"{tag} " + ("\n   ".join(value) if isinstance(value, list) else value))
        lines += ["ER", ""]
    return "\n".join([*lines, "EF", ""])


def flat(record, joint="; "):
    return {tag: joint.join(value) if isinstance(value, list) else value for tag, value in record.items()}


WOS_FIRST = {
    "AU": ["Muñoz, AB", "Doe, J"], "AF": ["Muñoz, Ana B.", "Doe, John"], "TI": TITLE, "SO": "Journal of Examples",
    "DT": "Article", "DE": "pots; pans", "AB": ABSTRACT, "C1": [f"[Muñoz, Ana B.] {ADDRESS}."],
    "C3": "University of Vale", "RP": f"Muñoz, AB (corresponding author), {ADDRESS}.", "EM": "ab@example.org",
    "FU": "Pot Trust [1; 2]", "TC": "7", "PY": "1997", "VL": "34", "BP": "347", "DI": "10.5555/POTS", "UT": "WOS:01",
}  # fmt: skip
WOS_SECOND = {"AU": ["Moe, C"], "TI": "Sherds", "CR": ["Munoz AB, 1997, J EXAMPLES, V34, P347"], "UT": "WOS:02"}
EXCEL_NAMES = {
    "AU": "Authors", "AF": "Author Full Names", "TI": "Article Title", "SO": "Source Title", "DT": "Document Type",
    "DE": "Author Keywords", "AB": "Abstract", "C1": "Addresses", "C3": "Affiliations", "RP": "Reprint Addresses",
    "EM": "Email Addresses", "FU": "Funding Orgs", "TC": "Times Cited, WoS Core", "PY": "Publication Year",
    "VL": "Volume", "BP": "Start Page", "DI": "DOI", "UT": "UT (Unique WOS ID)", "CR": "Cited References",
}  # fmt: skip

WOS_BIBTEX = r"""
@article{ WOS:01,
Author = {Mu{\~n}oz, Ana B. and Doe, John},
Title = {{Pots and pans of the
   lower valley}},
Journal = {{Journal of Examples}},
Year = {{1997}}, Volume = {{34}}, Pages = {{347-350}}, Abstract = {{We count pots.}}, Type = {{Article}},
Affiliation = {{Mu{\~n}oz, AB (Corresponding Author), Univ Vale, Dept Pots, Oslo, Norway.
   Mu{\~n}oz, Ana B., Univ Vale, Dept Pots, Oslo, Norway.}},
DOI = {{10.5555/pots}}, Keywords = {{pots; pans}}, Author-Email = {{ab@example.org}},
Funding-Acknowledgement = {{Pot TrustPot Trust {[}1; 2]}},
Times-Cited = {{7}}, Unique-ID = {{WOS:01}},
}
@article{ WOS:02,
Title = {Sherds},
Cited-References = {{[}Anonymous], 1990, OTHER J, V1, P2.
   Munoz AB, 1997, J EXAMPLES, V34, P347.},
Unique-ID = {WOS:02},
}
"""

WOS_RIS = f"""TY  - JOUR
AU  - Muñoz, AB
AU  - Doe, J
TI  - {TITLE}
T2  - Journal of Examples
KW  - pots
KW  - pans
KW  - CERAMICS
AB  - {ABSTRACT}
AD  - {ADDRESS}C3  - University of ValeFU  - Pot Trust [1]
PY  - 1997
DO  - 10.5555/pots
WE  - Some Index (SI)AN  - WOS:01
N1  - Times Cited in Web of Science Core Collection:  7
Total Times Cited:  9
ER  -
"""

SCOPUS_FIRST = {
    "Authors": "Muñoz A.B.; Doe J.", "Author full names": "Muñoz, Ana B. (11); Doe, John (12)", "Title": TITLE,
    "Year": "1997", "Source title": "Journal of Examples", "Cited by": "7", "DOI": "10.5555/pots",
    "Affiliations": f"{ADDRESS}; Pan Museum, Rome, Italy",
    "Authors with affiliations": f"Muñoz A.B., {ADDRESS}; Doe J., Pan Museum, Rome, Italy, {ADDRESS}",
    "Abstract": ABSTRACT, "Author Keywords": "pots; pans", "Funding Details": "Pot Trust, (1; 2)", "References": "",
    "Correspondence Address": "A.B. Muñoz; Univ Vale, Norway; email: ab@example.org", "Document Type": "Article",
    "EID": "2-s2.0-1",
}  # fmt: skip
SCOPUS_CITED = f"Munoz, A.B., Doe, J., {TITLE} (1997) J. Ex."
SCOPUS_SECOND = {"Title": "Sherds", "References": SCOPUS_CITED, "EID": "2-s2.0-2"}

SCOPUS_BIBTEX = f"""Scopus
EXPORT DATE: 1 May 2024

@ARTICLE{{Same1997,
author={{Muñoz, A.B. and Doe, J.}}, title={{{TITLE}}}, journal={{Journal of Examples}}, year={{1997}},
doi={{10.5555/pots}}, note={{cited By 7}}, url={{https://example.org/record.uri?eid=2-s2.0-1&x=1}},
affiliation={{{ADDRESS}}}, abstract={{{ABSTRACT}}}, author_keywords={{pots;  pans}},
funding_details={{Pot TrustPot Trust, 12}},
funding_details={{Pot TrustPot Trust, 13}},
funding_text 1={{We thank 100% of them}},
document_type={{Article}}, source={{Scopus}},
}}
@ARTICLE{{Same1997,
title={{Sherds}}, references={{{SCOPUS_CITED}}}, source={{Scopus}},
}}
"""

SCOPUS_RIS = f"""TY  - JOUR
TI  - {TITLE}
T2  - Journal of Examples
PY  - 1997
DO  - 10.5555/pots
AU  - Muñoz, A.B.
AU  - Doe, J.
AD  - {ADDRESS}
AB  - {ABSTRACT}
KW  - pots
KW  - pans
N1  - Cited By :7
N1  - Funding details: Pot Trust, 12
UR  - https://example.org/record.uri?eid=2-s2.0-1
DB  - Scopus
ER  -

TY  - JOUR
TI  - Sherds
N1  - References: Poe, E., (1990) A Book;
{SCOPUS_CITED}
N1  - Funding text 1: We thank nobody.
DB  - Scopus
ER  -
"""

ZOTERO_BIBTEX = r"""% A library
@string{jex = "Journal of Examples"}
@article{munoz_pots_1997,
	title = {Pots and {pans} of the lower valley},
	author = {Mu\~{n}oz, Ana B. and Doe, John and others},
	journaltitle = jex, date = {1997-03-01}, doi = "10.5555/pots",
	abstract = {We count pots.}, keywords = {pots, pans},
}
"""

ZOTERO_RIS = f"""Provider: A publisher

TY  - JOUR
T1  - Pots and pans of
the lower valley
A1  - Muñoz, Ana B.
A1  - Doe, John
JF  - Journal of Examples
N2  - {ABSTRACT}
Y1  - 1997/03/01/
UR  - https://doi.org/10.5555/pots
KW  - pots
pans
ER  -
"""

LENS_FIRST = {
    "Lens ID": "000-000-000-000-01X", "Title": TITLE, "Publication Year": "1997", "Source Title": "Journal of Examples",
    "Publication Type": "journal article", "Author/s": "Ana B. Muñoz; John Doe", "Abstract": ABSTRACT,
    "Keywords": "pots; pans", "Funding": "Pot Trust (1); Pot Trust (2)", "DOI": "10.5555/pots", "References": "",
    "Citing Works Count": "7",
}  # fmt: skip
LENS_SECOND = {"Lens ID": "000-000-000-000-020", "Title": "Sherds", "References": "000-000-000-000-01X"}

LENS_JSON = [
    {
        "lens_id": "000-000-000-000-01X", "title": TITLE, "year_published": 1997, "abstract": ABSTRACT,
        "publication_type": "journal article", "external_ids": [{"type": "doi", "value": "10.5555/pots"}],
        "authors": [
            {"first_name": "Ana B.", "last_name": "Muñoz", "ids": [{"type": "orcid", "value": ORCID}],
             "affiliations": [{"name": ADDRESS}]},
            {"first_name": "John", "last_name": "Doe"},
        ],
        "source": {"title": "Journal of Examples"}, "keywords": ["pots", "pans"], "funding": [{"org": "Pot Trust"}],
        "scholarly_citations_count": 7,
    },
    {"lens_id": "000-000-000-000-020", "title": "Sherds", "references": [{"lens_id": "000-000-000-000-01X"}]},
]  # fmt: skip

DIMENSIONS_FIRST = {
    "Publication ID": "pub.1", "DOI": "10.5555/pots", "Title": TITLE, "Abstract": ABSTRACT, "PubYear": "1997",
    "Source title/Anthology title": "Journal of Examples", "Publication Type": "Article",
    "Authors": "Muñoz, Ana B.; Doe, John", "Funder": "Pot Trust", "Times cited": "7",
    "Authors (Raw Affiliation)": f"Muñoz, Ana B. ({ADDRESS}); Doe, John (Pan Museum (PM), Rome; Pan Lab)",
}  # fmt: skip
DIMENSIONS_SECOND = {
    "Publication ID": "pub.2",
    "Title": "Sherds",
    "Cited references": "[Poe, E.; Moe, C.]|[ur.1; ur.2]|Other J|1990|1||2-3|10.5555/a;2-b|pub.9|4;"
    "[Muñoz, A.B.]|[]|J Ex|1997|34|2|347-350||pub.1|7",
}

PUBMED_XML = f"""<?xml version="1.0"?>
<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle//EN" "pubmed.dtd">
<PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>11</PMID><Article>
<Journal><JournalIssue><PubDate><MedlineDate>1997 Mar-Apr</MedlineDate></PubDate></JournalIssue>
<Title>Journal of Examples</Title></Journal>
<ArticleTitle><i>Pots</i> and pans of the lower valley</ArticleTitle>
<Abstract><AbstractText Label="AIM">We count</AbstractText><AbstractText>pots.</AbstractText></Abstract>
<AuthorList><Author><LastName>Muñoz</LastName><ForeName>Ana B</ForeName>
<AffiliationInfo><Affiliation>{ADDRESS}</Affiliation></AffiliationInfo></Author>
<Author><LastName>Doe</LastName><ForeName>John</ForeName></Author></AuthorList>
<GrantList><Grant><GrantID>1</GrantID><Agency>Pot Trust</Agency><Country/></Grant></GrantList>
<PublicationTypeList><PublicationType>Clinical Trial</PublicationType><PublicationType>Journal Article</PublicationType>
</PublicationTypeList></Article><KeywordList><Keyword>pots</Keyword><Keyword>pans</Keyword></KeywordList>
</MedlineCitation><PubmedData><ArticleIdList><ArticleId IdType="doi">10.5555/pots</ArticleId></ArticleIdList>
</PubmedData></PubmedArticle>
<PubmedArticle><MedlineCitation><PMID>12</PMID><Article><ArticleTitle>Sherds</ArticleTitle></Article></MedlineCitation>
<PubmedData><ReferenceList><Reference><Citation>J Ex. 1997;34(2):347</Citation><ArticleIdList>
<ArticleId IdType="pubmed">11</ArticleId></ArticleIdList></Reference>
<Reference><ArticleIdList><ArticleId IdType="doi">10.5555/other</ArticleId></ArticleIdList></Reference>
</ReferenceList></PubmedData></PubmedArticle>
</PubmedArticleSet>
"""

PUBMED_TEXT = f"""PMID- 11
DP  - 1997 Mar
TI  - Pots and pans of the
      lower valley
AB  - {ABSTRACT}
FAU - Muñoz, Ana B
AU  - Muñoz AB
AD  - {ADDRESS}
FAU - Doe, John
AU  - Doe J
FIR - Helper, Hal
AD  - Elsewhere
GR  - 1/2/Pot Trust/
PT  - Journal Article
JT  - Journal of Examples
OT  - pots
OT  - pans
AID - 10.5555/pots [doi]
"""

CROSSREF = [
    {
        "DOI": "10.5555/POTS", "title": [TITLE], "issued": {"date-parts": [[1997, 3]]}, "type": "journal-article",
        "abstract": "<jats:title>Abstract</jats:title><jats:p>We count</jats:p><jats:p>pots.</jats:p>",
        "container-title": ["Journal of Examples"], "is-referenced-by-count": 7, "funder": [{"name": "Pot Trust"}],
        "author": [
            {"given": "Ana B.", "family": "Muñoz", "affiliation": [{"name": ADDRESS}]},
            {"given": "John", "family": "Doe"},
        ],
    },
    {
        "DOI": "10.5555/sherds", "title": ["Sherds"], "issued": {"date-parts": [[None]]},
        "reference": [{"key": "1"}, {"author": "AB Munoz", "year": "1997a", "article-title": TITLE}],
    },
]  # fmt: skip

SEMANTIC_SCHOLAR = [
    {
        "paperId": "a1", "title": TITLE, "year": 1997, "abstract": ABSTRACT, "venue": "Journal of Examples",
        "externalIds": {"DOI": "10.5555/pots"}, "citationCount": 7, "publicationTypes": ["JournalArticle"],
        "authors": [{"authorId": "1", "name": "Ana B. Muñoz", "affiliations": [ADDRESS]}, {"name": "John Doe"}],
    },
    None,
    {"paperId": "b2", "title": "Sherds", "references": [{"paperId": None, "title": "Notes"}, {"paperId": "a1"}]},
]  # fmt: skip

OPENALEX = [
    {
        "id": "https://openalex.org/W1", "title": TITLE, "publication_year": 1997, "type": "article",
        "doi": "https://doi.org/10.5555/pots", "abstract_inverted_index": {"We": [0], "count": [1], "pots.": [2]},
        "primary_location": {"source": {"display_name": "Journal of Examples"}}, "cited_by_count": 7,
        "keywords": [{"display_name": "pots"}, {"display_name": "pans"}],
        "grants": [{"funder_display_name": "Pot Trust"}],
        "authorships": [
            {"author": {"id": "A1", "display_name": "Ana B. Muñoz"}, "raw_affiliation_strings": [ADDRESS]},
            {"author": {"id": "A2", "display_name": "John Doe"}},
        ],
    },
    {"id": "https://openalex.org/W2", "title": "Sherds", "referenced_works": ["https://openalex.org/W1"]},
]  # fmt: skip


def json_lines(documents):
    return "".join(json.dumps(document) + "\n" for document in documents)


EXPORTS = {
    "wos text": (tagged(WOS_FIRST, WOS_SECOND), ""),
    "wos tabs": (table(flat({"PT": "J", **WOS_FIRST}), flat(WOS_SECOND), delimiter="\t"), ""),
    "wos tags without PT": (table(flat(WOS_FIRST | {"ID": "CERAMICS"}), flat(WOS_SECOND)), ""),
    "wos excel": (table(*({EXCEL_NAMES[tag]: flat(one)[tag] for tag in one} for one in (WOS_FIRST, WOS_SECOND))), ""),
    "wos bibtex": (WOS_BIBTEX, ""),
    "wos ris": (WOS_RIS, "references"),
    "bibliometrix": (table(flat(WOS_FIRST | {"DB": "ISI"}, ";"), flat(WOS_SECOND, ";")), ""),
    "scopus csv": (table(SCOPUS_FIRST, SCOPUS_SECOND), ""),
    "scopus bibtex": (SCOPUS_BIBTEX, ""),
    "scopus ris": (SCOPUS_RIS, ""),
    "zotero bibtex": (ZOTERO_BIBTEX, "times_cited funders affiliations references"),
    "zotero ris": (ZOTERO_RIS, "times_cited funders affiliations references"),
    "lens csv": (table(LENS_FIRST, LENS_SECOND), "affiliations"),
    "lens json": ("\ufeff" + json_lines(LENS_JSON), ""),
    "dimensions": ('"About the data: invented."\n' + table(DIMENSIONS_FIRST, DIMENSIONS_SECOND), "keywords"),
    "pubmed xml": (PUBMED_XML, "times_cited"),
    "pubmed text": (PUBMED_TEXT, "times_cited references"),
    "crossref lines": (json_lines(CROSSREF), "keywords"),
    "crossref pages": ("".join(json.dumps({"message": {"items": [one]}}, indent=1) for one in CROSSREF), "keywords"),
    "semantic scholar": (json.dumps(SEMANTIC_SCHOLAR, indent=1), "keywords funders"),
    "openalex": (json_lines(OPENALEX), ""),
}
"""Each export, and the fields that its format lacks."""
