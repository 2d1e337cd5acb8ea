"""What the titles and abstracts say."""

from commfind.schema.table import declare
from commfind.schema.tables.columns import ARTICLE, CLUSTER, CLUSTERING, COHERENCE_SCORE, GROUP

LEMMAS = declare(
    "lemmas", "word that Spark NLP gives another base form", "word",
    ("word", "string", "The word, in lower case."),
    ("lemma", "string", "Its base form."),
)  # fmt: skip
TERMS = declare(
    "terms", "record", "article_id",
    ARTICLE,
    ("terms", "binary", "A 64-bit hash for each occurrence of a term in its title and abstract."),
    ("title_terms", "binary", "Those of its title alone."),
    ("for_coherence", "boolean", "Whether it has enough text to count towards coherence."),
)  # fmt: skip
_DIVERGENCE = (
    CLUSTERING,
    CLUSTER,
    ("articles", "int", "Its articles with text; past `coherence.max_articles`, those of a sample."),
    ("jsd", "double", "Their mean Jensen-Shannon divergence from the cluster's pooled terms."),
)
DIVERGENCES = declare(
    "divergences", "cluster with enough text: the columns of `coherence` that need no baseline", "clustering cluster",
    *_DIVERGENCE,
)  # fmt: skip
COHERENCE = declare(
    "coherence", "cluster with enough text", "clustering cluster",
    *_DIVERGENCE,
    ("random_jsd", "double", "The same for random sets of as many articles."),
    COHERENCE_SCORE,
)  # fmt: skip
LABELS = declare(
    "labels", "group with a profile and a recurring phrase", "cluster",
    GROUP,
    ("label", "string", "Up to three phrases that set it apart, joined by `; `."),
    ("keywords", "string", "Up to ten such phrases, joined by `; `."),
    ("label_share", "double", "The share of its articles with text that hold a phrase of the label."),
    per_kind=True,
)  # fmt: skip
