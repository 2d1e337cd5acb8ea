"""The corpus and its citation graph."""

from commfind.schema.table import declare
from commfind.schema.tables.columns import ARTICLE, ENDS, POSITION

_MUTUAL = ("mutual", "boolean", "Whether the cited article cites back. Such a pair is one edge.")
_DEGREES = (
    ("seed", "boolean", "Whether it passed the seed filters."),
    ("cited_by", "int", "Citations that it receives in the graph."),
    ("cites", "int", "Citations that it makes in the graph. A seed with neither is no node."),
)
GRAPH_ARTICLES = declare(
    "roster", "seed or node: the columns of `articles` that the graph decides", "article_id", ARTICLE, *_DEGREES
)
ARTICLES = declare(
    "articles", "seed or node, with or without a record", "article_id",
    ARTICLE,
    ("year", "int", "Year of publication."),
    ("title", "string", "Title."),
    ("abstract", "string", "Abstract."),
    ("doi", "string", "DOI, in lower case and without a URL prefix."),
    *_DEGREES,
)  # fmt: skip
IS_NODE = "cited_by + cites > 0"
CITATIONS = declare("citations", "citation in the graph", "citing cited", *ENDS, _MUTUAL)
OUTSIDE_CITATIONS = declare(
    "outside_citations", "citation between two nodes that the seed rule left out", "citing cited", *ENDS
)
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
BYLINES = declare(
    "bylines", "author as an export names them, on an article of the graph", "",
    ARTICLE,
    ("author_id", "string", "The source's id for the author, if any."),
    ("author_name", "string", "The name as written."),
    POSITION,
)  # fmt: skip
EXPORTED_BYLINES = declare(
    "exported_bylines",
    "author as an export names them, in a run with an authorships table",
    "",
    *BYLINES.columns,
)
