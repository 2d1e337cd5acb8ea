"""Every stored table: its columns, key and meaning. Writing, reading and the manual all use these declarations."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pyarrow as pa
    from pyspark.sql import DataFrame

Column = tuple[str, str, str]
"""Name, Spark SQL type and meaning."""


@dataclass(frozen=True)
class Table:
    name: str
    row: str
    key: tuple[str, ...]
    columns: tuple[Column, ...]

    @property
    def names(self) -> list[str]:
        return [name for name, _, _ in self.columns]

    @property
    def ddl(self) -> str:
        return ", ".join(f"`{name}` {kind}" for name, kind, _ in self.columns)

    @property
    def arrow(self) -> pa.Schema:
        import pyarrow as pa

        kinds = {"int": "int32", "bigint": "int64", "boolean": "bool"}
        return pa.schema((name, pa.type_for_alias(kinds.get(kind, kind))) for name, kind, _ in self.columns)

    def conform(self, frame: DataFrame) -> DataFrame:
        """Exactly this table's columns, in its order and with its types."""
        return frame.selectExpr(*(f"CAST(`{name}` AS {kind}) AS `{name}`" for name, kind, _ in self.columns))


TABLES: dict[str, Table] = {}


def _table(name: str, row: str, key: str, *columns: Column) -> Table:
    TABLES[name] = Table(name, row, tuple(key.split()), columns)
    return TABLES[name]


_ARTICLE = ("article_id", "string", "The article's id, as in the input.")
_AUTHOR = ("author_id", "string", "The author's id: the source's, or one made from the name.")
_AUTHOR_NAME = ("author_name", "string", "The author's usual spelling.")
_POSITION = ("position", "int", "Their place in the byline, if the input gives it.")
_CLUSTERING = ("clustering", "string", "`mcl` for the whole graph, `mcl@1990` for a slice, `mcl@shuffled`, and so on.")
_CLUSTER = ("cluster", "int", "The cluster's number. 1 is the largest; ties go by lowest member id.")
_PRIMARY = ("cluster", "int", "The primary cluster.")
_ENDS = (("citing", "string", "The citing article."), ("cited", "string", "The cited article."))
_MUTUAL = ("mutual", "boolean", "Whether the cited article cites back. Such a pair is one edge.")
_SIZE = ("size", "int", "Articles in the cluster.")
_CONDUCTANCE = ("conductance", "double", "boundary / min(volume, 2m - volume), for m edges; null where that is 0.")
_COHERENCE = ("coherence", "double", "random_jsd - jsd. Higher means more shared vocabulary than chance gives.")

# The graph

_ROSTER = (
    ("seed", "boolean", "Whether it passed the seed filters."),
    ("cited_by", "int", "Citations that it receives in the graph."),
    ("cites", "int", "Citations that it makes in the graph. A seed with neither is no node."),
)
ROSTER = _table(
    "roster", "seed or node: the columns of `articles` that the graph decides", "article_id", _ARTICLE, *_ROSTER
)
ARTICLES = _table(
    "articles", "seed or node, with or without a record", "article_id",
    _ARTICLE,
    ("year", "int", "Year of publication."),
    ("title", "string", "Title."),
    ("abstract", "string", "Abstract."),
    ("doi", "string", "DOI, in lower case and without a URL prefix."),
    *_ROSTER,
)  # fmt: skip
IS_NODE = "cited_by + cites > 0"
CITATIONS = _table("citations", "citation in the graph", "citing cited", *_ENDS, _MUTUAL)
OUTSIDE_CITATIONS = _table(
    "outside_citations", "citation between two nodes that the seed rule left out", "citing cited", *_ENDS
)
SLICE_CITATIONS = _table(
    "slice_citations", "citation of a year slice", "year citing cited",
    ("year", "int", "The year of the slice's seeds."), *_ENDS, _MUTUAL,
)  # fmt: skip
SHUFFLED_CITATIONS = _table("shuffled_citations", "citation of the null model", "citing cited", *_ENDS, _MUTUAL)
MERGED_IDS = _table(
    "merged_ids", "record that yields its id to another record of the same work", "record_id",
    ("record_id", "string", "The record's own id."),
    ("article_id", "string", "The id under which the other tables have the work."),
)  # fmt: skip
BYLINES = _table(
    "bylines", "author as an export names them, on an article of the graph", "",
    _ARTICLE,
    ("author_id", "string", "The source's id for the author, if any."),
    ("author_name", "string", "The name as written."),
    _POSITION,
)  # fmt: skip

# Clusters and their selection

MEMBERSHIPS = _table("memberships", "node and clustering", "clustering article_id", _CLUSTERING, _ARTICLE, _CLUSTER)
CLUSTERS = _table(
    "clusters", "cluster", "clustering cluster",
    _CLUSTERING,
    _CLUSTER,
    _SIZE,
    ("internal_edges", "bigint", "Edges with both ends inside."),
    ("boundary", "bigint", "Edges with one end inside."),
    ("volume", "bigint", "The sum of its articles' degrees."),
    _CONDUCTANCE,
    ("ienr", "double", "Internal edge-to-node ratio: internal_edges / size."),
    ("hub_share", "double", "The largest share of the internal edges that end at one article; null without any."),
)  # fmt: skip
MATCHES = _table(
    "matches", "primary cluster", "cluster",
    _PRIMARY,
    ("match", "int", "The secondary cluster that shares most articles with it."),
    ("shared", "int", "Articles in both."),
    ("jaccard", "double", "Articles in both / articles in either."),
)  # fmt: skip
COMMUNITIES = _table(
    "communities", "primary cluster in the size range", "cluster",
    _PRIMARY,
    _SIZE,
    ("ienr", "double", "Internal edges / size."),
    _CONDUCTANCE,
    ("match", "int", "The secondary cluster that shares most articles with it; null without a secondary clustering."),
    ("jaccard", "double", "The Jaccard index with that match."),
    ("star", "boolean", "Whether one article is an end of nearly all internal edges."),
    ("convergent", "boolean", "Whether both methods agree on it."),
    ("selected", "boolean", "Whether it is convergent and among the densest."),
)  # fmt: skip
CLUSTER_CITATIONS = _table(
    "cluster_citations", "citation inside a primary cluster that counts for its tiers", "citing cited", _PRIMARY, *_ENDS
)
CLUSTER_LINKS = _table(
    "cluster_links", "primary cluster that cites another", "cluster other",
    ("cluster", "int", "The citing cluster."),
    ("other", "int", "The cited cluster."),
    ("citations", "bigint", "Citations from the one to the other."),
)  # fmt: skip
SINGLETONS = _table(
    "singletons", "cited article that is a primary cluster by itself", "article_id",
    _ARTICLE,
    ("citations", "int", "Citations that it receives."),
    ("clusters", "int", "Primary clusters that cite it."),
)  # fmt: skip
SLICE_MATCHES = _table(
    "slice_matches", "primary cluster in the size range that overlaps a slice", "cluster",
    _PRIMARY,
    ("year", "int", "The slice that holds its best-overlapping MCL cluster."),
    ("proxy", "int", "That cluster of `mcl@YEAR`."),
    ("proxy_jaccard", "double", "The Jaccard index of the cluster and its proxy."),
    ("match", "int", "The proxy's best-overlapping cluster of `graclus@YEAR`."),
    ("jaccard", "double", "The Jaccard index of the proxy and that match."),
    ("kept", "boolean", "Whether both indexes reach `slices.jaccard`."),
)  # fmt: skip
NULL_MODEL = _table(
    "null_model", "sampled MCL cluster in the size range, real or shuffled", "clustering cluster",
    _CLUSTERING,
    _CLUSTER,
    ("shuffled", "boolean", "Whether it comes from the shuffled citations."),
    _SIZE,
    _CONDUCTANCE,
    _COHERENCE,
)  # fmt: skip
STABILITY = _table(
    "stability", "primary cluster in the size range", "cluster",
    _PRIMARY,
    ("stability", "double", "The share of the further Leiden runs in which it is convergent."),
)  # fmt: skip

# Text

LEMMAS = _table(
    "lemmas", "word that Spark NLP gives another base form", "word",
    ("word", "string", "The word, in lower case."),
    ("lemma", "string", "Its base form."),
)  # fmt: skip
TERMS = _table(
    "terms", "node with enough text for coherence", "article_id",
    _ARTICLE,
    ("terms", "binary", "A 64-bit hash for each occurrence of a term."),
)  # fmt: skip
_DIVERGENCE = (
    _CLUSTERING,
    _CLUSTER,
    ("articles", "int", "Its articles with text; past `coherence.max_articles`, those of a sample."),
    ("jsd", "double", "Their mean Jensen-Shannon divergence from the cluster's pooled terms."),
)
DIVERGENCES = _table(
    "divergences", "cluster with enough text: the columns of `coherence` that need no baseline", "clustering cluster",
    *_DIVERGENCE,
)  # fmt: skip
COHERENCE = _table(
    "coherence", "cluster with enough text", "clustering cluster",
    *_DIVERGENCE,
    ("random_jsd", "double", "The same for random sets of as many articles."),
    _COHERENCE,
)  # fmt: skip
LABELS = _table(
    "labels", "primary cluster in the size range with a recurring phrase", "cluster",
    _PRIMARY,
    ("label", "string", "The three phrases that best set it apart, joined by `; `."),
    ("keywords", "string", "Up to ten such phrases, joined by `; `."),
)  # fmt: skip

# Articles and authors of the communities

ARTICLE_TIERS = _table(
    "article_tiers", "article of a primary cluster with an internal edge", "article_id",
    _PRIMARY,
    _ARTICLE,
    ("citations", "int", "Citations from inside its cluster."),
    ("tier", "int", "1 for the most cited tenth, 3 for the uncited, 2 for the rest."),
    ("rank", "int", "Its place in the cluster by those citations, from 1; ties go by id."),
)  # fmt: skip
PROFILES = _table(
    "profiles", "primary cluster in the size range", "cluster",
    _PRIMARY,
    ("first_year", "int", "Year of its oldest article."),
    ("median_year", "double", "Median year of its articles."),
    ("last_year", "int", "Year of its newest article."),
    ("neighbour", "int", "The other cluster that it has most citations with, in both directions."),
    ("neighbour_citations", "bigint", "Those citations."),
)  # fmt: skip
AUTHORSHIPS = _table(
    "authorships", "author of a node", "article_id author_id", _ARTICLE, _AUTHOR, _AUTHOR_NAME, _POSITION
)
AUTHOR_TIERS = _table(
    "author_tiers", "author in a primary cluster", "cluster author_id",
    _PRIMARY,
    _AUTHOR,
    _AUTHOR_NAME,
    ("tier", "int", "The best tier of their articles there; null in a cluster without an internal edge."),
    ("rank", "int", "Their place in the cluster, from 1: by tier, then citations, articles and id."),
    ("articles", "int", "Their articles in the cluster."),
    ("citations", "int", "Citations of those articles from inside the cluster."),
    ("citations_from_others", "int", "The same, from articles that they did not write."),
    ("last_year", "int", "Year of their newest article in the cluster."),
    ("coauthor_group", "int", "Their connected group in the cluster's co-authorship network; 1 is the largest."),
)  # fmt: skip
CLUSTER_AUTHORS = _table(
    "cluster_authors", "primary cluster with an author", "cluster",
    _PRIMARY,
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
)  # fmt: skip
AUTHORS = _table(
    "authors", "author", "author_id",
    _AUTHOR,
    _AUTHOR_NAME,
    ("articles", "int", "Their articles in the graph."),
    ("citations", "bigint", "Citations of those articles in the graph."),
    ("coauthors", "int", "Distinct co-authors, on articles with at most `authors.max_team` authors."),
    ("clusters", "int", "Primary clusters that they write in."),
    ("tier1", "int", "Clusters in which they are Tier 1."),
    ("tier2", "int", "Clusters in which they are Tier 2."),
    ("tier3", "int", "Clusters in which they are Tier 3."),
    ("untiered", "int", "Their clusters without an internal edge."),
)  # fmt: skip
AUTHOR_SUMMARY = _table(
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
AUTHOR_CITATIONS = _table(
    "author_citations", "author who cites an author, in one of the best `authors.networks` communities",
    "cluster citing_author cited_author",
    _PRIMARY,
    ("citing_author", "string", "An author of the citing articles."),
    ("cited_author", "string", "An author of the cited articles, perhaps the same person."),
    ("citations", "int", "Citations inside the cluster from the one to the other."),
)  # fmt: skip
COAUTHORSHIPS = _table(
    "coauthorships", "pair of co-authors, in one of the best `authors.networks` communities",
    "cluster author_id coauthor_id",
    _PRIMARY,
    ("author_id", "string", "The author with the lower id."),
    ("coauthor_id", "string", "The other one."),
    ("articles", "int", "Articles of the cluster that they wrote together."),
)  # fmt: skip
ARTICLE_PAGERANK = _table(
    "article_pagerank", "node", "article_id",
    _ARTICLE,
    ("pagerank", "double", "PageRank in the whole citation graph, scaled to a mean of 1."),
)  # fmt: skip
AUTHOR_PAGERANK = _table(
    "author_pagerank", "author", "author_id",
    _AUTHOR,
    ("pagerank", "double", "The PageRank of their articles, each shared equally among its authors."),
)  # fmt: skip
