"""Which articles are seeds, and which are barred by their language."""

from collections.abc import Collection
from functools import reduce

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from commfind.settings.graph import GraphSettings


def filters(settings: GraphSettings, languages: Collection[str]) -> dict[str, Column]:
    """The condition on a record of each filter that is set, by the name of its setting. None is ever null."""
    conditions = {}
    if settings.subjects:
        wanted = F.array(*(F.lit(subject.lower()) for subject in settings.subjects))
        conditions["subjects"] = F.arrays_overlap(F.transform("subjects", F.lower), wanted)
    if settings.years:
        conditions["years"] = F.col("year").between(*settings.years)
    if settings.types:
        # Web of Science gives a record several types, as in "Article; Early Access".
        types = F.split(F.lower(F.trim("type")), r"\s*;\s*")
        conditions["types"] = F.arrays_overlap(types, F.array(*(F.lit(kind.lower()) for kind in settings.types)))
    if languages:
        conditions["languages"] = F.col("language").isNull() | F.col("language").isin(*languages)
    return {name: F.coalesce(condition, F.lit(False)) for name, condition in conditions.items()}


def find_seeds(records: DataFrame, conditions: dict[str, Column], listed: DataFrame | None) -> DataFrame:
    """The ids that pass every condition and are `listed`, if there is a list. A listed id needs no record."""
    candidates = records if listed is None else listed.join(records, on="article_id", how="left")
    return candidates.where(reduce(Column.__and__, conditions.values(), F.lit(True))).select("article_id")
