"""Small DataFrames for tests."""

import pyarrow as pa
from chispa import assert_approx_df_equality
from pyspark.sql.pandas.types import to_arrow_schema
from pyspark.sql.types import StructType


def frame(spark, ddl, *values):
    schema = to_arrow_schema(StructType.fromDDL(ddl))
    return spark.createDataFrame(
        pa.Table.from_pylist([dict(zip(schema.names, row, strict=True)) for row in values], schema)
    )


def memberships(spark, *clusters, clustering="mcl"):
    """Clusters 1, 2 and so on, each given as its articles' ids."""
    members = [(clustering, id_, number) for number, ids in enumerate(clusters, 1) for id_ in ids]
    return frame(spark, "clustering string, article_id string, cluster int", *members)


def citations(spark, text):
    """`ab` means that a cites b."""
    pairs = text.split()
    values = [(*pair, pair[::-1] in pairs) for pair in pairs]
    return frame(spark, "citing string, cited string, mutual boolean", *values)


def rows(found):
    return sorted(map(tuple, found.collect()), key=repr)


def same(found, expected):
    order = expected.columns
    assert_approx_df_equality(found.select(order).orderBy(order), expected.orderBy(order), 1e-12, ignore_nullable=True)
