"""Labels: the phrases that recur in a cluster's titles and are rare in those of the other clusters."""

from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from commfind.schema.tables import LABELS
from commfind.text.phrases import LENGTH_BONUS

LABEL_PHRASES, KEYWORDS = 3, 10


def label_clusters(phrases: DataFrame) -> DataFrame:
    """Each cluster's best phrases that share no term.

    A phrase scores p log(1 + p / q), with a bonus for length. p is its share of the cluster's titles, not counting
    the first, and q its share of the titles of the other clusters, counted where it recurs.
    """
    sizes = phrases.select("cluster", "cluster_titles").distinct().agg(F.sum("cluster_titles").alias("all_titles"))
    elsewhere = F.sum("titles").over(Window.partitionBy("phrase")) - F.col("titles")
    p, q = (F.col("titles") - 1) / F.col("cluster_titles"), (elsewhere + 1) / F.col("all_titles")
    score = p * F.log1p(p / q) * F.pow("length", LENGTH_BONUS)
    ranked = (
        phrases.crossJoin(F.broadcast(sizes))
        .withColumn("entry", F.struct((-score).alias("cost"), "spelling", "terms"))
        .where(F.col("spelling").isNotNull())
        .groupBy("cluster")
        .agg(F.sort_array(F.collect_list("entry")).alias("ranked"))
    )
    chosen = F.aggregate(
        "ranked",
        F.slice("ranked", 1, 0),
        lambda taken, entry: F.when(F.arrays_overlap(F.flatten(taken["terms"]), entry["terms"]), taken).otherwise(
            F.concat(taken, F.array(entry))
        ),
    )
    best = {"label": LABEL_PHRASES, "keywords": KEYWORDS}
    listed = {name: F.array_join(F.slice("chosen.spelling", 1, count), "; ") for name, count in best.items()}
    return LABELS.conform(ranked.withColumn("chosen", chosen).withColumns(listed))
