"""Numbers in place of ids, which make joins, shuffles and aggregations smaller and quicker.

The number is a 64-bit hash, so every table has it without a lookup. That any two of ten million ids share one has a
chance of three in a million.
"""

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F


def hash_of(column: str) -> Column:
    """An id has the same hash whether it is stored as text or as a number."""
    return F.xxhash64(F.col(column).cast("string"))


def hashed(frame: DataFrame, *columns: str) -> DataFrame:
    """The frame with a number in place of the id in each of these columns."""
    return frame.withColumns({column: hash_of(column) for column in columns})


def join_by_hash(rows: DataFrame, column: str, facts: DataFrame, how: str = "inner", *also_on: str) -> DataFrame:
    """Add the `facts` about the `article_id` that each row has in `column`. The rows keep their ids."""
    keyed = hashed(facts, "article_id").withColumnRenamed("article_id", "id_hash")
    return rows.withColumn("id_hash", hash_of(column)).join(keyed, on=[*also_on, "id_hash"], how=how).drop("id_hash")
