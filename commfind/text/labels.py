"""Labels: the phrases that many of a group's articles hold, and that are rare in the other groups of its kind."""

from functools import partial

from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from commfind.groups.members import draw, sized_members
from commfind.schema.tables import LABELS
from commfind.spark.partitions import map_groups, map_whole
from commfind.text.lexicon import Lexicon
from commfind.text.naming import KEYWORD_ROWS, choose_keywords, choose_labels
from commfind.text.phrases import PHRASES, recurring_phrases

SAMPLE, SAMPLE_OF_LARGE_CORPUS = 1000, 400
"""A larger group is labelled from a sample of about so many articles."""
ABSTRACT_BUDGET, SHORTEST_ABSTRACT, WHOLE_ABSTRACT = 100_000_000, 150, 2000
"""In characters: what all abstracts share, the least that each gets, and the share from which none is cut."""


def label_groups(
    articles: DataFrame, memberships: DataFrame, groups: DataFrame, lexicon: Lexicon, corpus_size: int = 0
) -> DataFrame:
    """The label and keywords of each of `groups`, which are rows of (cluster, size)."""
    members = sized_members(memberships, groups)
    # In a large corpus, an abstract is read only as far as its opening words, which name its subject.
    room = max(ABSTRACT_BUDGET // max(corpus_size, 1), SHORTEST_ABSTRACT)
    abstract = "abstract" if room >= WHOLE_ABSTRACT else f"left(abstract, {room}) AS abstract"
    sample = SAMPLE if room >= WHOLE_ABSTRACT else SAMPLE_OF_LARGE_CORPUS
    texts = (
        articles.selectExpr("article_id", "title", "nullif(array_join(keywords, ' ; '), '') AS keywords", abstract)
        .dropna(how="all", subset=["title", "keywords", "abstract"])
        .join(members.where(draw("article_id") < sample / F.col("size")), on="article_id", how="inner")
    )
    phrases = map_groups(texts, "cluster", partial(recurring_phrases, lexicon=lexicon), PHRASES)
    own = F.col("presence") * F.col("size")
    others = F.greatest(F.col("total") - F.col("size"), F.lit(1))
    elsewhere = (F.sum(own).over(Window.partitionBy("phrase")) - own) / others
    candidates = (
        phrases.crossJoin(F.broadcast(groups.agg(F.sum("size").alias("total"))))
        .withColumn("elsewhere", elsewhere)
        .where(F.col("spelling").isNotNull())
    )
    keywords = map_groups(candidates, "cluster", choose_keywords, KEYWORD_ROWS)
    # Labels must differ from each other, so one task sees the few keywords of every group.
    return map_whole(keywords.repartition(1), choose_labels, LABELS.ddl)
