"""The authors, in the whole corpus and in each group."""

from commfind.schema.table import declare
from commfind.schema.tables.columns import ARTICLE, AUTHOR, AUTHOR_NAME, GROUP, POSITION, PRIMARY

AUTHORSHIPS = declare(
    "authorships", "author of an article", "article_id author_id",
    ARTICLE,
    AUTHOR,
    AUTHOR_NAME,
    POSITION,
    ("printed_name", "string", "Their name as this article prints it."),
)  # fmt: skip
AUTHOR_DOUBTS = declare(
    "author_doubts", "doubtful decision on who is who", "",
    AUTHOR,
    ("other_id", "string", "An author who was kept apart from them; null where the doubt is about a merge."),
    ("articles", "array<string>", "The articles whose bylines were merged into them; null beside an `other_id`."),
    ("chance", "double", "The estimated chance that the two sides are one person."),
)  # fmt: skip
COAUTHORS = declare(
    "coauthors", "pair of co-authors in the corpus", "author_id coauthor_id",
    ("author_id", "string", "The author with the lower id."),
    ("coauthor_id", "string", "The other one."),
    ("articles", "int", "Articles with at most `authors.max_team` authors that they wrote together."),
    ("first_year", "int", "Year of the oldest of them."),
    ("last_year", "int", "Year of the newest."),
)  # fmt: skip
AUTHOR_TIERS = declare(
    "author_tiers", "author in a group", "cluster author_id",
    GROUP,
    AUTHOR,
    AUTHOR_NAME,
    ("tier", "int", "The best tier of their articles there; null in a cluster without an internal edge."),
    ("rank", "int", "Their place in the cluster, from 1: by tier, and then by citations, fractional or whole."),
    ("articles", "int", "Their articles in the cluster."),
    ("citations", "int", "Citations of those articles from inside the cluster."),
    ("citations_from_others", "int", "The same, from articles that they did not write."),
    ("last_year", "int", "Year of their newest article in the cluster."),
    ("coauthor_group", "int", "Their connected group in the cluster's co-authorship network; 1 is the largest."),
    ("fractional_citations", "double", "The citations that they rank by, each divided by the cited article's authors."),
    ("fractional_articles", "double", "Their articles in the cluster, each divided by its number of authors."),
    per_kind=True,
)  # fmt: skip
CLUSTER_AUTHORS = declare(
    "cluster_authors", "group with an author", "cluster",
    GROUP,
    ("authors", "int", "Its authors."),
    ("tier1", "int", "Those in Tier 1."),
    ("tier2", "int", "Those in Tier 2."),
    ("tier3", "int", "Those in Tier 3."),
    ("articles_per_author", "double", "Their mean number of articles in the cluster."),
    ("with_1_or_2_articles", "int", "Authors with one or two articles in it."),
    ("with_5_or_more_articles", "int", "Authors with five or more."),
    ("citations_per_author", "double", "Their mean number of citations from inside the cluster."),
    ("coauthor_groups", "int", "Connected groups of its co-authorship network, lone authors included."),
    ("largest_group", "int", "Authors in the largest of them."),
    per_kind=True,
)  # fmt: skip
AUTHORS = declare(
    "authors", "author", "author_id",
    AUTHOR,
    AUTHOR_NAME,
    ("articles", "int", "Their articles, with or without a citation."),
    ("citations", "bigint", "Citations of those articles in the graph."),
    ("coauthors", "int", "Distinct co-authors, on articles with at most `authors.max_team` authors."),
    ("clusters", "int", "Primary clusters that they write in."),
    ("tier1", "int", "Clusters in which they are Tier 1."),
    ("tier2", "int", "Clusters in which they are Tier 2."),
    ("tier3", "int", "Clusters in which they are Tier 3."),
    ("untiered", "int", "Their clusters without an internal edge."),
    ("first_year", "int", "Year of their oldest article."),
    ("last_year", "int", "Year of their newest article."),
    ("times_cited", "bigint", "Citations of their articles that the source database has seen, if it says."),
)  # fmt: skip
AUTHOR_SUMMARY = declare(
    "author_summary", "level that has authors, and per-author count", "level measure",
    ("level", "string", "Which clusters: `all`, `convergent` or `selected`. One under 10 articles has no Tier 1."),
    ("measure", "string", "What is counted for each author: `clusters`, `tier1`, `tier2` or `tier3`."),
    ("authors", "bigint", "Authors at this level."),
    ("min", "int", "The lowest count."),
    ("median", "double", "The median count."),
    ("mean", "double", "The mean count."),
    ("max", "int", "The highest count."),
    ("share_1", "double", "The share of authors with a count of 1."),
    ("share_2_to_5", "double", "The share with 2 to 5."),
    ("share_6_or_more", "double", "The share with 6 or more."),
)  # fmt: skip
AUTHOR_CITATIONS = declare(
    "author_citations", "author who cites an author, in one of the best `authors.networks` communities",
    "cluster citing_author cited_author",
    PRIMARY,
    ("citing_author", "string", "An author of the citing articles."),
    ("cited_author", "string", "An author of the cited articles, perhaps the same person."),
    ("citations", "int", "Citations inside the cluster from the one to the other."),
)  # fmt: skip
COAUTHORSHIPS = declare(
    "coauthorships", "pair of co-authors, in one of the best `authors.networks` communities",
    "cluster author_id coauthor_id",
    PRIMARY,
    ("author_id", "string", "The author with the lower id."),
    ("coauthor_id", "string", "The other one."),
    ("articles", "int", "Articles of the cluster that they wrote together."),
)  # fmt: skip
