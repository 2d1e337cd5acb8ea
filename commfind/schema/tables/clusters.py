"""Clusterings, and the communities that are selected from them."""

from commfind.schema.table import declare
from commfind.schema.tables.columns import ARTICLE, CLUSTER, CLUSTERING, COHERENCE_SCORE, CONDUCTANCE, PRIMARY, SIZE

MEMBERSHIPS = declare("memberships", "node and clustering", "clustering article_id", CLUSTERING, ARTICLE, CLUSTER)
CLUSTERS = declare(
    "clusters", "cluster", "clustering cluster",
    CLUSTERING,
    CLUSTER,
    SIZE,
    ("internal_edges", "bigint", "Edges with both ends inside."),
    ("boundary", "bigint", "Edges with one end inside."),
    ("volume", "bigint", "The sum of its articles' degrees."),
    CONDUCTANCE,
    ("ienr", "double", "Internal edge-to-node ratio: internal_edges / size."),
    ("hub_share", "double", "The largest share of the internal edges that end at one article; null without any."),
)  # fmt: skip
MATCHES = declare(
    "matches", "primary cluster", "cluster",
    PRIMARY,
    ("match", "int", "The secondary cluster that shares most articles with it."),
    ("shared", "int", "Articles in both."),
    ("jaccard", "double", "Articles in both / articles in either."),
)  # fmt: skip
COMMUNITIES = declare(
    "communities", "primary cluster in the size range", "cluster",
    PRIMARY,
    SIZE,
    ("ienr", "double", "Internal edges / size."),
    CONDUCTANCE,
    ("match", "int", "The secondary cluster that shares most articles with it; null without a secondary clustering."),
    ("jaccard", "double", "The Jaccard index with that match."),
    ("star", "boolean", "Whether one article is an end of nearly all internal edges."),
    ("convergent", "boolean", "Whether both methods agree on it."),
    ("selected", "boolean", "Whether it is convergent and among the densest."),
)  # fmt: skip
SINGLETONS = declare(
    "singletons", "cited article that is a primary cluster by itself", "article_id",
    ARTICLE,
    ("citations", "int", "Citations that it receives."),
    ("clusters", "int", "Primary clusters that cite it."),
)  # fmt: skip
SLICE_MATCHES = declare(
    "slice_matches", "primary cluster in the size range that overlaps a slice", "cluster",
    PRIMARY,
    ("year", "int", "The slice that holds its best-overlapping MCL cluster."),
    ("proxy", "int", "That cluster of `mcl@YEAR`."),
    ("proxy_jaccard", "double", "The Jaccard index of the cluster and its proxy."),
    ("match", "int", "The proxy's best-overlapping cluster of `graclus@YEAR`."),
    ("jaccard", "double", "The Jaccard index of the proxy and that match."),
    ("kept", "boolean", "Whether both indexes reach `slices.jaccard`."),
)  # fmt: skip
NULL_MODEL = declare(
    "null_model", "sampled MCL cluster in the size range, real or shuffled", "clustering cluster",
    CLUSTERING,
    CLUSTER,
    ("shuffled", "boolean", "Whether it comes from the shuffled citations."),
    SIZE,
    CONDUCTANCE,
    COHERENCE_SCORE,
)  # fmt: skip
STABILITY = declare(
    "stability", "primary cluster in the size range", "cluster",
    PRIMARY,
    ("stability", "double", "The share of the further Leiden runs in which it is convergent."),
)  # fmt: skip
