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
    "article_tiers", "article of a topic, an area, or a primary cluster with an internal edge", "article_id",
    GROUP,
    ARTICLE,
    ("citations", "int", "Citations from inside its group."),
    ("tier", "int", "1 for the most cited tenth, 3 for the uncited, 2 for the rest; null if none is cited."),
    ("rank", "int", "Its place in the group by those citations, from 1. In a topic or area, times cited breaks ties."),
    per_kind=True,
)  # fmt: skip
PROFILES = declare(
    "profiles", "topic, area, or primary cluster that is not below the size range", "cluster",
    GROUP,
    ("first_year", "int", "Year of its oldest article."),
    ("median_year", "double", "Median year of its articles."),
    ("last_year", "int", "Year of its newest article."),
    ("neighbour", "int", "The other group that it has most citations with, in both directions."),
    ("neighbour_citations", "bigint", "Those citations."),
    ("topic", "int", "For a community: the topic that holds most of its articles."),
    ("topic_share", "double", "The share of its articles that this topic holds."),
    ("growth", "string", "`emerging`, `steady` or `fading`; null if it has no years, or the corpus too few."),
    ("growth_ratio", "double", "recent_share / earlier_share; null if earlier_share is 0."),
    ("recent_share", "double", "Its share of the corpus's records from `recent_from` on."),
    ("earlier_share", "double", "Its share of the records from `earlier_from` to the year before `recent_from`."),
    ("recent_from", "int", "The first of the corpus's recent years."),
    ("earlier_from", "int", "The first of the earlier years with which they are compared."),
    ("growth_p", "double", "The probability of so large a change in its share, were years dealt out at random."),
    per_kind=True,
)  # fmt: skip
OUTSIDE_WORKS = declare(
    "outside_works", "work without a record that is among the ten which a group cites most", "cluster rank",
    GROUP,
    ("rank", "int", "Its place in the group by citations, from 1; ties go by key."),
    ("cited", "string", "The work's id, or a key made from the reference."),
    ("cited_as", "string", "The commonest way in which the group writes the reference, if the input has its text."),
    ("citations", "int", "Articles of the group that cite it; at least two."),
    per_kind=True,
)  # fmt: skip

BEST_FIRST = {"selected": False, "convergent": False, "ienr": False, "cluster": True}
"""The order of communities: the columns of `communities` to sort by, and whether each one rises."""
