"""The corpus and its citation graph."""

from commfind.schema.record import ARTICLE_FIELDS, BYLINE_FIELDS
from commfind.schema.table import declare
from commfind.schema.tables.columns import ARTICLE, ENDS

_MUTUAL = ("mutual", "boolean", "Whether the cited article cites back. Such a pair is one edge.")
_DEGREES = (
    ("seed", "boolean", "Whether it passed the seed filters."),
    ("cited_by", "int", "Citations that it receives in the graph."),
    ("cites", "int", "Citations that it makes in the graph. A seed with neither is no node."),
)
GRAPH_ARTICLES = declare(
    "roster", "seed or node: the columns of `articles` that the graph decides", "article_id", ARTICLE, *_DEGREES
)
_FIRST_FIELDS = 4
"""Year, title, abstract and DOI come before the degrees, and later fields after them, so that no column moves."""
ARTICLES = declare(
    "articles", "seed or node, with or without a record", "article_id",
    ARTICLE,
    *(field.column for field in ARTICLE_FIELDS[:_FIRST_FIELDS]),
    *_DEGREES,
    *(field.column for field in ARTICLE_FIELDS[_FIRST_FIELDS:]),
    ("has_record", "boolean", "Whether the input describes it. Where the input has no records at all, this is true."),
)  # fmt: skip
IS_NODE = "cited_by + cites > 0"
CITATIONS = declare("citations", "citation in the graph", "citing cited", *ENDS, _MUTUAL)
OUTSIDE_CITATIONS = declare(
    "outside_citations", "citation between two nodes that the seed rule left out", "citing cited", *ENDS
)
OUTSIDE_REFERENCES = declare(
    "outside_references", "citation between an article and a work without a record, which is no node", "citing cited",
    ("citing", "string", "The citing article or work."),
    ("cited", "string", "The cited one. A work has the same id in all the references to it."),
    ("cited_as", "string", "The reference as an export writes it."),
)  # fmt: skip
SLICE_CITATIONS = declare(
    "slice_citations", "citation of a year slice", "year citing cited",
    ("year", "int", "The year of the slice's seeds."), *ENDS, _MUTUAL,
)  # fmt: skip
SHUFFLED_CITATIONS = declare("shuffled_citations", "citation of the null model", "citing cited", *ENDS, _MUTUAL)
MERGED_IDS = declare(
    "merged_ids", "record that yields its id to another record of the same work", "record_id",
    ("record_id", "string", "The record's own id."),
    ("article_id", "string", "The id under which the other tables have the work."),
)  # fmt: skip
_EMAIL_KEY = ("email_key", "string", "A hash of the e-mail address. The address itself is never stored.")
BYLINES = declare(
    "bylines", "author of an article, as the input names them", "",
    ARTICLE,
    *(_EMAIL_KEY if field.name == "email" else field.column for field in BYLINE_FIELDS),
)  # fmt: skip
EXPORTED_BYLINES = declare(
    "exported_bylines",
    "author as an export names them, in a run with an authorships table",
    "",
    *BYLINES.columns,
)
