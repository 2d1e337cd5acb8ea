"""Whether two tables spell their ids alike. If not, a run would quietly lack its text or its authors."""

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from commfind.errors import CommfindError
from commfind.sources import identifiers
from commfind.sources.parsing import union


def compare_ids(left: DataFrame, right: DataFrame, names: tuple[str, str]) -> dict[str, int]:
    """Refuse ids that a spreadsheet rounded, that differ only in leading zeros or case, or that never agree.

    Both frames have a row for each use of an `article_id`; further columns are counts to add up in the same pass.
    The result has those sums and `left_rows`, `right_rows`, `right_ids` and `left_only`, all without null ids.
    """
    article = F.col("article_id")
    uses = union(
        frame.withColumn(f"{side}_rows", article.isNotNull().cast("int"))
        for side, frame in (("left", left), ("right", right))
    )
    counts = [name for name in uses.columns if name != "article_id"]
    by_id = uses.groupBy("article_id").agg(*(F.coalesce(F.sum(name), F.lit(0)).alias(name) for name in counts))
    on_left, on_right = F.col("left_rows") > 0, F.col("right_rows") > 0
    flags = {
        "left_only": on_left & ~on_right,
        "right_only": on_right & ~on_left,
        "right_ids": on_right,
        "rounded": article.contains("+") & article.rlike(identifiers.ROUNDED),
    }
    flagged = by_id.withColumns({name: flag.cast("int") for name, flag in flags.items()})
    loose = F.when(on_left != on_right, F.ltrim(F.lower(article), F.lit("0"))).alias("loose")
    alike = flagged.groupBy(loose).agg(*_sums([*counts, *flags]))
    near_misses = F.count_if((F.col("left_only") > 0) & (F.col("right_only") > 0)).alias("near_misses")
    totals = alike.agg(*_sums([*counts, *flags]), near_misses).collect()[0].asDict()

    if totals["rounded"]:
        example = flagged.where("rounded = 1").orderBy("article_id").limit(1).collect()[0]
        raise identifiers.rounded_id_error(f"The {names[0 if example.left_rows else 1]} table", example.article_id)
    examples = [F.min(F.when(F.col(f"{side}_only") == 1, article)).alias(side) for side in ("left", "right")]
    if totals["near_misses"]:
        pair = flagged.groupBy(loose).agg(*examples).dropna().orderBy("loose").limit(1).collect()[0]
        raise CommfindError(
            f"The {names[0]} name {pair.left!r} where the {names[1]} name {pair.right!r}, and in all "
            f"{totals['near_misses']:,} id(s) differ only in leading zeros or letter case. Export both tables with "
            "the ids as text, since a spreadsheet or a numeric column drops leading zeros."
        )
    if totals["left_rows"] and totals["right_rows"] and totals["right_only"] == totals["right_ids"]:
        pair = flagged.agg(*examples).collect()[0]
        raise CommfindError(
            f"The {names[0]} and the {names[1]} share no id: the first have ids such as {pair.left!r}, the second such "
            f"as {pair.right!r}. Use the same ids in both, or choose another column under input.columns."
        )
    return totals


def _sums(names: list[str]) -> list[Column]:
    return [F.coalesce(F.sum(name), F.lit(0)).alias(name) for name in names]
