"""Influence across the whole graph."""

from commfind.schema.table import declare
from commfind.schema.tables.columns import ARTICLE, AUTHOR

ARTICLE_PAGERANK = declare(
    "article_pagerank", "node", "article_id",
    ARTICLE,
    ("pagerank", "double", "PageRank in the whole citation graph, scaled to a mean of 1."),
)  # fmt: skip
AUTHOR_PAGERANK = declare(
    "author_pagerank", "author", "author_id",
    AUTHOR,
    ("pagerank", "double", "The PageRank of their articles, each shared equally among its authors."),
)  # fmt: skip
