"""Each author's figures over the whole graph. Rows meet by shuffling, since a lookup among millions of ids is slow."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame
from pyspark.sql import functions as F
from scipy.sparse import csr_array

from commfind.schema.tables import AUTHORS
from commfind.spark.partitions import map_groups, pack, unpack

_PIECE = 20_000
"""Rows of teams in one Arrow array, which holds 2 GB at most."""


def author_profiles(authorships: DataFrame, articles: DataFrame, author_tiers: DataFrame, max_team: int) -> DataFrame:
    """Each author's articles, citations, co-authors and tiers. A team above `max_team` gives nobody a co-author."""
    article = F.xxhash64("article_id").alias("article")
    bylines = authorships.select(article, "author_id", F.xxhash64("author_id").alias("author"))
    by_article = bylines.unionByName(articles.select(article, "cited_by"), allowMissingColumns=True)
    written = map_groups(
        by_article, "article", lambda rows: _with_teams(rows, max_team), "author_id string, cited_by int, team binary"
    )
    by_author = written.unionByName(author_tiers.select("author_id", "author_name", "tier"), allowMissingColumns=True)
    return map_groups(by_author, "author_id", _profiles, AUTHORS.ddl)


def _with_teams(rows: pa.Table, max_team: int) -> pa.Table:
    """Each byline with its article's `cited_by`, and its `team` as packed hashes, or null where that is too large."""
    articles, distinct = pd.factorize(rows["article"].to_numpy())
    is_byline = pc.is_valid(rows["author"]).to_numpy()
    article, bylines = articles[is_byline], rows.filter(is_byline)
    cited_by = np.zeros(len(distinct), np.int32)
    cited_by[articles[~is_byline]] = rows["cited_by"].drop_null().to_numpy()
    sizes = np.bincount(article, minlength=len(distinct))
    teams = pack(np.r_[0, np.cumsum(sizes)], bylines["author"].to_numpy()[np.argsort(article)])
    linking = pa.array(article, mask=sizes[article] > max_team)
    pieces = [teams.take(linking[start : start + _PIECE]) for start in range(0, len(linking), _PIECE)]
    team = pa.chunked_array(pieces, pa.binary())
    return pa.table({"author_id": bylines["author_id"], "cited_by": cited_by[article], "team": team})


def _profiles(rows: pa.Table) -> pa.Table:
    """From a row for each of the authors' articles, with `cited_by`, and one for each of their clusters."""
    authors = pc.dictionary_encode(rows["author_id"]).combine_chunks()
    author, count = authors.indices.to_numpy(), len(authors.dictionary)
    offsets, hashes = unpack(rows["team"])
    colleague, everyone = pd.factorize(hashes)
    pairs = np.repeat(author, np.diff(offsets)), colleague
    met = csr_array((np.ones(len(colleague), bool), pairs), shape=(count, max(len(everyone), 1)))
    is_cluster, tier = pc.is_null(rows["cited_by"]).to_numpy(), rows["tier"].fill_null(0).to_numpy()
    named_in = np.zeros(count, np.int64)
    named_in[author[is_cluster]] = np.flatnonzero(is_cluster)
    sums = {
        "articles": ~is_cluster,
        "citations": rows["cited_by"].fill_null(0).to_numpy(),
        "clusters": is_cluster,
        **{f"tier{number}": tier == number for number in (1, 2, 3)},
        "untiered": is_cluster & (tier == 0),
    }
    columns = {name: np.bincount(author, values) for name, values in sums.items()} | {
        "author_id": authors.dictionary,
        "author_name": rows["author_name"].take(named_in),
        "coauthors": np.maximum(np.diff(met.indptr) - 1, 0),
    }
    return pa.table(columns).filter(columns["clusters"] > 0).select(AUTHORS.names).cast(AUTHORS.arrow)
