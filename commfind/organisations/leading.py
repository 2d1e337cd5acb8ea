"""Counting the organisations of the whole corpus and of each group.

Records name several organisations each. So these are numbered, and travel to their groups as one list for each record.
"""

import numpy as np
import pandas as pd
import pyarrow as pa
from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from commfind.algorithms.packed import pack, unpack
from commfind.schema.tables import Role
from commfind.spark.keys import hash_of, hashed
from commfind.spark.partitions import map_groups

_PLACE_BITS = 28
"""An organisation's number is its role, followed by so many bits for its place among those in that role."""
_LEADERS = "cluster bigint, number bigint, rank bigint, articles bigint, known bigint, records bigint"


def corpus_counts(article_organisations: DataFrame, records: DataFrame) -> DataFrame:
    """The table `organisations`."""
    known = article_organisations.groupBy("role").agg(F.count_distinct(hash_of("article_id")).alias("known"))
    counted = article_organisations.groupBy("role", "name").agg(F.count("*").alias("articles"))
    all_records = records.agg(F.count("*").alias("records"))
    return counted.join(F.broadcast(known), on="role", how="inner").crossJoin(all_records)


def numbered(organisations: DataFrame) -> DataFrame:
    """Give each a `number` and its `corpus_share`. Within a role, the rarer has the lower number, and wins a tie."""
    role = F.array_position(F.lit(list(map(str, Role))), F.col("role"))
    place = F.row_number().over(Window.partitionBy("role").orderBy("articles", "name"))
    corpus_share = (F.col("articles") / F.col("known")).alias("corpus_share")
    return organisations.select("role", "name", (role * 2**_PLACE_BITS + place).alias("number"), corpus_share)


def organisation_lists(article_organisations: DataFrame, numbers: DataFrame, records: DataFrame) -> DataFrame:
    """The hash of each record's `article_id`, with the packed `numbers` of its organisations, which may be none."""

    def listed(rows: pa.Table) -> pa.Table:
        article, ids = pd.factorize(rows["article_id"].to_numpy())
        number = rows["number"].fill_null(0).to_numpy()
        pairs = np.sort((article << 32 | number)[number > 0])
        offsets = np.searchsorted(pairs >> 32, np.arange(len(ids) + 1))
        return pa.table({"article_id": ids, "numbers": pack(offsets, pairs.astype(np.uint32))})

    named = article_organisations.join(numbers, on=["role", "name"], how="inner").select("article_id", "number")
    rows = hashed(named.unionByName(records.select("article_id"), allowMissingColumns=True), "article_id")
    return map_groups(rows, "article_id", listed, "article_id bigint, numbers binary")


def leading_organisations(lists: DataFrame, numbers: DataFrame, members: DataFrame, leaders: int) -> DataFrame:
    """The organisations with most records in each group.

    A share is one of the records that name any organisation in that role. So a group in which few records name a
    funder does not look as if every funder avoided it.
    """
    placed = lists.join(hashed(members, "article_id"), on="article_id", how="inner").select("cluster", "numbers")
    found = map_groups(placed, "cluster", lambda records: _leaders(records, leaders), _LEADERS)
    share = F.col("articles") / F.col("known")
    named = found.join(numbers, on="number", how="inner")
    return named.withColumns({"share": share, "lift": share / F.col("corpus_share")})


def _leaders(records: pa.Table, leaders: int) -> pa.Table:
    """From all the records of some groups, the rows of `_LEADERS`."""
    cluster = records["cluster"].to_numpy().astype(np.int64)
    offsets, number = unpack(records["numbers"], np.uint32)
    record = np.repeat(np.arange(len(records)), np.diff(offsets))
    uses = cluster[record] << 32 | number
    # A list is in order of role, so a record's first organisation in each role stands for the record.
    opens_role = np.diff((record << 32 | number) >> _PLACE_BITS, prepend=-1) != 0
    known = np.unique(uses[opens_role] >> _PLACE_BITS, return_counts=True)[1]
    keys, articles = np.unique(uses, return_counts=True)
    # The organisations of one group in one role compete with each other.
    _, starts, contest = np.unique(keys >> _PLACE_BITS, return_index=True, return_inverse=True)
    rank = np.arange(len(keys)) - starts[contest] + 1
    best = np.argsort(contest << 32 | len(records) - articles, kind="stable")[rank <= leaders]
    clusters, sizes = np.unique(cluster, return_counts=True)
    return pa.table(
        {
            "cluster": keys[best] >> 32,
            "number": keys[best] & 0xFFFFFFFF,
            "rank": rank[rank <= leaders],
            "articles": articles[best],
            "known": known[contest[best]],
            "records": sizes[np.searchsorted(clusters, keys[best] >> 32)],
        }
    )
