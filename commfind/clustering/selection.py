"""From the primary clusters to the communities: in the size range, then convergent, then selected."""

from functools import reduce

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from commfind.clustering.matching import best_matches
from commfind.groups.members import in_range
from commfind.schema.tables import NULL_MODEL, STABILITY
from commfind.settings.optional import NullModelSettings
from commfind.settings.selection import Convergence, SelectionSettings, SizeRange

_ROUNDING = 1e-12
"""A value that equals an interpolated percentile must not miss it by a rounding error."""


def select_communities(clusters: DataFrame, matches: DataFrame | None, settings: SelectionSettings) -> DataFrame:
    """The clusters in the size range with their flags, and the `jaccard_threshold` and `ienr_threshold` applied.

    Both percentiles are taken over all of those clusters. Without `matches`, no cluster fails for want of agreement.
    """
    dense = F.col("ienr") >= F.col("ienr_threshold") - _ROUNDING
    # A cluster that holds the whole graph has no conductance, and no boundary either.
    placed = F.coalesce("conductance", F.lit(0)).between(settings.min_conductance, settings.max_conductance)
    return (
        _flag_convergent(clusters, matches, settings)
        .withColumn("ienr_threshold", _threshold("ienr", settings.ienr))
        .withColumn("selected", F.col("convergent") & dense & placed)
    )


def _flag_convergent(clusters: DataFrame, matches: DataFrame | None, settings: Convergence) -> DataFrame:
    candidates = clusters.where(in_range(settings))
    if matches is None:
        candidates = candidates.withColumns({"match": F.lit(None).cast("int"), "jaccard": F.lit(None).cast("double")})
    else:
        candidates = candidates.join(matches, on="cluster", how="left")
    jaccard = _threshold("jaccard", settings.jaccard, settings.jaccard_floor)
    star = F.coalesce(F.col("hub_share") >= settings.star_share, F.lit(False))
    agreed = F.lit(True) if matches is None else F.col("jaccard") >= F.col("jaccard_threshold") - _ROUNDING
    bounded = candidates.withColumn("jaccard_threshold", F.lit(None).cast("double") if matches is None else jaccard)
    return bounded.withColumns({"star": star, "convergent": agreed & ~star if settings.drop_stars else agreed})


def _threshold(measure: str, setting: float | str, floor: float = 0) -> Column:
    if isinstance(setting, str):
        percentile = F.percentile(measure, float(setting.removeprefix("p")) / 100).over(Window.partitionBy())
        return F.greatest(percentile, F.lit(floor))
    return F.lit(setting)


def stability(primary: DataFrame, clusters: DataFrame, reruns: list[DataFrame], settings: Convergence) -> DataFrame:
    """The share of the `reruns` of the secondary clustering against which a primary cluster is convergent."""
    outcomes = (_flag_convergent(clusters, best_matches(primary, rerun), settings) for rerun in reruns)
    share = F.avg(F.col("convergent").cast("int")).alias("stability")
    return STABILITY.conform(reduce(DataFrame.union, outcomes).groupBy("cluster").agg(share))


def compare_with_shuffled(
    clusters: DataFrame,
    coherence: DataFrame | None,
    real: str,
    random: str,
    sizes: SizeRange,
    settings: NullModelSettings,
) -> DataFrame:
    """A seeded sample of the clusters in the size range, from the clustering `real` and from the shuffled `random`."""
    shuffled = F.col("clustering") == random
    draw = Window.partitionBy("clustering").orderBy(F.xxhash64(F.lit(settings.seed), "cluster"), "cluster")
    sample = (
        clusters.where((shuffled | (F.col("clustering") == real)) & in_range(sizes))
        .withColumns({"shuffled": shuffled, "draw": F.row_number().over(draw)})
        .where(F.col("draw") <= settings.sample)
    )
    if coherence is None:
        return NULL_MODEL.conform(sample.withColumn("coherence", F.lit(None)))
    return NULL_MODEL.conform(sample.join(coherence, on=["clustering", "cluster"], how="left"))
