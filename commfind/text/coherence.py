"""Textual coherence: how much closer a cluster's articles are to their pooled terms than random articles are."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.algorithms.packed import unpack
from commfind.groups.members import draw
from commfind.schema.tables import COHERENCE
from commfind.settings.text import CoherenceSettings
from commfind.spark.partitions import map_groups

EXACT_UP_TO = 350
"""The baseline is measured at every size up to this one, and interpolated in log n above it."""
STEP = 1.25


def cluster_divergences(terms: DataFrame, memberships: DataFrame, min_articles: int) -> DataFrame:
    """Score each cluster of one clustering in which at least `min_articles` articles have text."""

    def score(rows: pa.Table) -> pa.Table:
        from commfind.algorithms.divergence import mean_divergences

        offsets, hashes = unpack(rows["terms"])
        clusters = [members for members in _groups(rows, "cluster", "article_id") if len(members) >= min_articles]
        sizes = np.array([len(members) for members in clusters], np.int64)
        jsd = np.array([mean_divergences(offsets, hashes, members, [len(members)])[0] for members in clusters])
        scored = rows.select(["clustering", "cluster"]).take(np.array([members[0] for members in clusters], np.int64))
        return scored.append_column("articles", [sizes]).append_column("jsd", [jsd]).filter(~np.isnan(jsd))

    rows = terms.join(memberships, on="article_id", how="inner")
    return map_groups(rows, "cluster", score, "clustering string, cluster int, articles bigint, jsd double")


def thinned(memberships: DataFrame, max_articles: int, seed: int) -> DataFrame:
    """The memberships, with a seeded sample of about `max_articles` for each cluster that has more."""
    giants = memberships.groupBy("cluster").count().where(F.col("count") > max_articles)
    share = F.coalesce(max_articles / F.col("count"), F.lit(float("inf")))
    sized = memberships.join(F.broadcast(giants), on="cluster", how="left")
    return sized.where(draw(F.lit(seed), "article_id") < share).drop("count")


def baseline_sizes(needed: Iterable[int], articles: int) -> list[int]:
    """The sizes at which to measure the baseline: each small `needed` size, and the two steps around a large one."""
    sizes = set()
    for size in needed:
        steps = math.log(size / EXACT_UP_TO, STEP)
        around = (round(EXACT_UP_TO * STEP**whole) for whole in (math.floor(steps), math.ceil(steps)))
        sizes |= {size} if size <= EXACT_UP_TO else {min(step, articles) for step in around}
    return sorted(sizes)


def random_divergences(terms: DataFrame, articles: int, sizes: Sequence[int], settings: CoherenceSettings) -> DataFrame:
    """The mean `random_jsd` of random sets of each size, out of the `articles` rows of `terms`.

    Each sample is an order of the articles by a seeded hash, and a set is its first n. A mean over more articles varies
    less, so above 350 the number of samples falls in step with n.
    """
    budget = settings.samples * EXACT_UP_TO
    plan = [[n for n in sizes if sample * n < budget] for sample in range(settings.samples)]

    def score(rows: pa.Table) -> pa.Table:
        from commfind.algorithms.divergence import mean_divergences

        offsets, hashes = unpack(rows["terms"])
        lengths, jsd = [], []
        for members in _groups(rows, "sample", "draw", "article_id"):
            prefixes = plan[rows["sample"][members[0]].as_py()]
            lengths += prefixes
            jsd += mean_divergences(offsets, hashes, members[: prefixes[-1]], prefixes)
        return pa.table({"articles": lengths, "jsd": jsd}).filter(~np.isnan(jsd))

    # A sample needs only its lowest draws. The margin of eight standard deviations keeps enough of them.
    longest = [max(prefixes, default=0) for prefixes in plan]
    cuts = ", ".join(f"{(n + 8 * math.sqrt(n) + 40) / articles if n else 0:e}" for n in longest)
    drawn = (
        terms.select("article_id", F.xxhash64(F.lit(settings.seed), "article_id").alias("hash"))
        .select("*", F.posexplode(F.expr(f"array({cuts})")).alias("sample", "cut"))
        .withColumn("draw", draw("hash", "sample"))
        .where(F.col("draw") < F.col("cut"))
        .select("article_id", "sample", "draw")
    )
    rows = terms.join(F.broadcast(drawn), on="article_id", how="inner")
    scores = map_groups(rows, "sample", score, "articles bigint, jsd double")
    return scores.groupBy("articles").agg(F.avg("jsd").alias("random_jsd"))


def interpolate(measured: dict[int, float], needed: Sequence[int]) -> dict[int, float]:
    """The baseline at each `needed` size that lies at or between `measured` ones."""
    sizes = sorted(measured)
    known = [n for n in needed if n in measured or (n > EXACT_UP_TO and sizes)]
    logs, values = np.log(sizes), [measured[n] for n in sizes]
    return {n: float(np.interp(np.log(n), logs, values)) for n in known}


def coherence(divergences: DataFrame, baseline: dict[int, float]) -> DataFrame:
    """Subtract each cluster's divergence from the baseline. It is null if no random set of its size shares a term."""
    entries = ", ".join(f"{size}L, {value!r}D" for size, value in baseline.items())
    random_jsd = F.try_element_at(F.expr(f"map({entries})"), "articles") if baseline else F.lit(None).cast("double")
    return COHERENCE.conform(
        divergences.withColumns({"random_jsd": random_jsd, "coherence": random_jsd - F.col("jsd")})
    )


def _groups(rows: pa.Table, key: str, *order: str) -> list[np.ndarray]:
    """The row numbers of each value of `key`, sorted by `order`."""
    numbers = pc.sort_indices(rows, [(name, "ascending") for name in (key, *order)]).to_numpy().astype(np.int64)
    return np.split(numbers, np.flatnonzero(np.diff(rows[key].to_numpy()[numbers])) + 1)
