"""What each author is to each cluster: tier, rank, citations and co-author group."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame
from pyspark.sql import functions as F
from scipy.sparse import block_array, csr_array
from scipy.sparse.csgraph import connected_components

from commfind.schema.tables import AUTHOR_TIERS
from commfind.spark.keys import hashed
from commfind.spark.partitions import map_groups

_NO_TIER = 4
_WHOLE = 720_720_000
"""An article's credit in units that teams of up to 16 divide evenly. Whole units sum alike in any order."""


def author_tiers(
    authorships: DataFrame,
    members: DataFrame,
    cluster_citations: DataFrame,
    max_team: int = 50,
    without_self_citations: bool = True,
    fractional: bool = True,
) -> DataFrame:
    """One row for each author of each cluster. `members` are articles with their cluster, tier, year and times_cited.

    An author's tier is the best of their articles'. Within a tier, authors rank by the citations that they get from
    inside the cluster. If `fractional`, each article's citations are divided among its authors, and those who still tie
    rank by their share of times_cited and of articles, and then by their place in the byline. An article with more than
    `max_team` authors counts for each of them, but joins no co-author groups.
    """
    placed = hashed(members.select("article_id", "cluster", "tier", "year", "times_cited"), "article_id")
    written = hashed(authorships.drop("printed_name"), "article_id").join(placed, on="article_id", how="inner")
    inside = hashed(cluster_citations, "citing", "cited").withColumnRenamed("cited", "article_id")
    rows = written.unionByName(inside, allowMissingColumns=True)
    merits = ["citations_from_others" if without_self_citations else "citations", "articles"]
    if fractional:
        merits = ["fractional_citations", "fractional_times_cited", "fractional_articles", "prominence"]

    def roles(both: pa.Table) -> pa.Table:
        is_citation = pc.is_valid(both["citing"])
        bylines, citations = both.filter(pc.invert(is_citation)), both.filter(is_citation)
        if not len(bylines):
            return AUTHOR_TIERS.arrow.empty_table()
        return _ranked(_roles(bylines, citations, max_team, without_self_citations), merits)

    return map_groups(rows.withColumn("tier", F.coalesce("tier", F.lit(_NO_TIER))), "cluster", roles, AUTHOR_TIERS.ddl)


def _roles(written: pa.Table, citations: pa.Table, max_team: int, without_self_citations: bool) -> pa.Table:
    # A role is an author in one cluster, so one matrix of articles by roles serves every cluster here.
    ids = pc.dictionary_encode(pa.chunked_array([*written["article_id"].chunks, *citations["article_id"].chunks]))
    articles = ids.chunks[-1].dictionary
    article, cited = np.split(np.concatenate([chunk.indices for chunk in ids.chunks]), [len(written)])
    author = pc.dictionary_encode(written["author_id"]).combine_chunks().indices.to_numpy()
    key = written["cluster"].to_numpy().astype(np.int64) << 32 | author
    _, example, role = np.unique(key, return_index=True, return_inverse=True)
    # The last row stands for every citing article that has neither an author nor a citation.
    citing = pc.index_in(citations["citing"], articles).fill_null(len(articles)).to_numpy()
    size = len(articles) + 1
    wrote = csr_array((np.ones(len(role), np.int32), (article, role)), shape=(size, len(example)))
    team = np.diff(wrote.indptr).astype(np.int64)
    share, cited_here = _WHOLE // np.maximum(team, 1), np.bincount(cited, minlength=size)
    received, share_received = wrote.T @ cited_here, wrote.T @ (cited_here * share)
    from_self, share_from_self = np.zeros((2, len(example)), np.int64)
    for batch in _batches(wrote, citing, cited):
        on_both = wrote[citing[batch]].multiply(wrote[cited[batch]])
        from_self += on_both.sum(axis=0)
        share_from_self += on_both.T @ share[cited[batch]]

    linking = wrote.multiply((team <= max_team)[:, None]).tocsr()
    linking.eliminate_zeros()
    nothing = csr_array((len(example), len(example)), dtype=np.int32)
    _, component = connected_components(
        block_array([[nothing, None], [linking, csr_array((size, size))]]), directed=False
    )

    tier, last_year = np.full(len(example), _NO_TIER, np.int32), np.full(len(example), -1, np.int32)
    np.minimum.at(tier, role, written["tier"].to_numpy())
    np.maximum.at(last_year, role, written["year"].fill_null(-1).to_numpy())
    # The first author is the most prominent, then the last, and then the others in order.
    position = written["position"].fill_null(0).to_numpy()
    prominence, share_of_times_cited = np.full(len(example), -np.inf), np.zeros(len(example), np.int64)
    np.maximum.at(prominence, role, np.where((position == team[article]) & (position > 1), -1.5, -position))
    np.add.at(share_of_times_cited, role, written["times_cited"].fill_null(0).to_numpy() * share[article])
    named = written.select(["cluster", "author_id", "author_name"]).take(example)
    return pa.table(
        dict(zip(named.column_names, named.columns, strict=True))
        | {
            "tier": pa.array(tier, mask=tier == _NO_TIER),
            "articles": np.bincount(role),
            "citations": received,
            "citations_from_others": received - from_self,
            "last_year": pa.array(last_year, mask=last_year < 0),
            "coauthor_group": component[: len(example)],
            "fractional_citations": (share_received - share_from_self * without_self_citations) / _WHOLE,
            "fractional_articles": wrote.T @ share / _WHOLE,
            "fractional_times_cited": share_of_times_cited,
            "prominence": prominence,
        }
    )


def _batches(wrote: csr_array, citing: np.ndarray, cited: np.ndarray) -> list[np.ndarray]:
    """The citations in batches of about ten million authors, so that those among huge teams take little memory."""
    team = np.diff(wrote.indptr)
    authors = np.cumsum(team[citing] + team[cited], dtype=np.int64)
    return np.split(np.arange(len(cited)), np.flatnonzero(np.diff(authors // 10**7)) + 1)


def _ranked(roles: pa.Table, merits: list[str]) -> pa.Table:
    """Number the authors of each cluster from the best, and its groups from the largest, then by their best author."""
    order = [("cluster", "ascending"), ("tier", "ascending"), *((merit, "descending") for merit in merits)]
    roles = roles.sort_by([*order, ("author_id", "ascending")])
    cluster = roles["cluster"].to_numpy()
    _, best, group, size = np.unique(
        roles["coauthor_group"].to_numpy(), return_index=True, return_inverse=True, return_counts=True
    )
    by_size = np.lexsort((best, -size, cluster[best]))
    number = np.empty(len(best), np.int64)
    number[by_size] = _places(cluster[best][by_size])
    columns = dict(zip(roles.column_names, roles.columns, strict=True))
    columns |= {"rank": _places(cluster), "coauthor_group": number[group]}
    return pa.table(columns).select(AUTHOR_TIERS.names).cast(AUTHOR_TIERS.arrow)


def _places(sorted_keys: np.ndarray) -> np.ndarray:
    """1, 2, 3 and so on, starting again at each new key."""
    return np.arange(len(sorted_keys)) - np.searchsorted(sorted_keys, sorted_keys) + 1
