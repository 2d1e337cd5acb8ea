"""The author networks of the best communities, as tables."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.algorithms import author_pairs
from commfind.schema.table import Table
from commfind.schema.tables import AUTHOR_CITATIONS, BEST_FIRST, COAUTHORSHIPS
from commfind.spark.partitions import map_groups


def best_communities(communities: DataFrame, count: int) -> DataFrame:
    fitting = communities.where(F.col("size") <= author_pairs.MOST_ARTICLES)
    return fitting.orderBy(list(BEST_FIRST), ascending=list(BEST_FIRST.values())).limit(count)


def coauthorships(written: DataFrame, max_team: int) -> DataFrame:
    """Each cluster's co-authorship network, from authorships that have their `cluster`."""

    def pairs(rows: pa.Table) -> pa.Table:
        return _as(COAUTHORSHIPS, author_pairs.coauthorships(rows.to_pandas(), max_team, within=["cluster"]))

    return map_groups(written.select("cluster", "article_id", "author_id"), "cluster", pairs, COAUTHORSHIPS.ddl)


def author_citations(written: DataFrame, cluster_citations: DataFrame, max_team: int) -> DataFrame:
    """Each cluster's author citation network."""

    def pairs(rows: pa.Table) -> pa.Table:
        authorships = rows.filter(pc.is_null(rows["cited"])).select(["article_id", "author_id"]).to_pandas()
        citations = rows.filter(pc.is_valid(rows["cited"])).select(["cluster", "citing", "cited"]).to_pandas()
        return _as(
            AUTHOR_CITATIONS, author_pairs.author_citations(authorships, citations, max_team, within=["cluster"])
        )

    rows = written.select("cluster", "article_id", "author_id").unionByName(cluster_citations, allowMissingColumns=True)
    return map_groups(rows, "cluster", pairs, AUTHOR_CITATIONS.ddl)


def _as(table: Table, frame: pd.DataFrame) -> pa.Table:
    return pa.Table.from_pandas(frame, table.arrow, preserve_index=False)
