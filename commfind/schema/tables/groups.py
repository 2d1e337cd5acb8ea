"""The articles of each group, and its links with other groups."""

from commfind.schema.table import declare
from commfind.schema.tables.columns import ARTICLE, ENDS, GROUP

CLUSTER_CITATIONS = declare(
    "cluster_citations",
    "citation inside a group that counts for its tiers",
    "citing cited",
    GROUP,
    *ENDS,
    per_kind=True,
)
CLUSTER_LINKS = declare(
    "cluster_links", "group that cites another", "cluster other",
    ("cluster", "int", "The citing cluster."),
    ("other", "int", "The cited cluster."),
    ("citations", "bigint", "Citations from the one to the other."),
    per_kind=True,
)  # fmt: skip
ARTICLE_TIERS = declare(
    "article_tiers", "article of a group with an internal edge", "article_id",
    GROUP,
    ARTICLE,
    ("citations", "int", "Citations from inside its cluster."),
    ("tier", "int", "1 for the most cited tenth, 3 for the uncited, 2 for the rest."),
    ("rank", "int", "Its place in the cluster by those citations, from 1; ties go by id."),
    per_kind=True,
)  # fmt: skip
PROFILES = declare(
    "profiles", "group in the size range", "cluster",
    GROUP,
    ("first_year", "int", "Year of its oldest article."),
    ("median_year", "double", "Median year of its articles."),
    ("last_year", "int", "Year of its newest article."),
    ("neighbour", "int", "The other cluster that it has most citations with, in both directions."),
    ("neighbour_citations", "bigint", "Those citations."),
    per_kind=True,
)  # fmt: skip
