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

SAMPLE = 1000
"""A larger group is labelled from a sample of about so many articles."""


def label_groups(articles: DataFrame, memberships: DataFrame, groups: DataFrame, lexicon: Lexicon) -> DataFrame:
    """The label and keywords of each of `groups`, which are rows of (cluster, size)."""
    members = sized_members(memberships, groups)
    texts = (
        articles.selectExpr("article_id", "title", "nullif(array_join(keywords, ' ; '), '') AS keywords", "abstract")
        .dropna(how="all", subset=["title", "keywords", "abstract"])
        .join(members.where(draw("article_id") < SAMPLE / F.col("size")), on="article_id", how="inner")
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
