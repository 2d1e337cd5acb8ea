"""The articles, authors and networks of chosen clusters: what the paper's Figure 6 draws.

Each table is scanned once for all clusters. Edges are rows of (source, target, weight), and name their ends by
position in a table of articles or authors, which is sorted by rank.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from commfind import tables
from commfind.algorithms.networks import author_citations, coauthorships
from commfind.outputs.links import neighbours
from commfind.outputs.lookup import primary, scan, setting
from commfind.store.reading import StoredRun

_BATCH = 25
"""Clusters whose author networks are computed together: few enough for memory, many enough to spread the overhead."""
_NO_EDGES = np.empty((0, 3), np.int64)


@dataclass(frozen=True)
class Networks:
    cluster: int
    articles: pa.Table
    citations: np.ndarray
    authors: pa.Table
    bylines: np.ndarray
    """Rows of (article, author), in the order of the byline where that is known, and else by rank."""
    author_citations: np.ndarray
    coauthorships: np.ndarray
    neighbour: int | None
    neighbour_articles: pa.Table
    pair_citations: np.ndarray
    """Citations to, from and inside the neighbour, whose articles are numbered after the cluster's own."""


def cluster_articles(run: StoredRun, clusters: Sequence[int]) -> pa.Table:
    """The clusters' articles with their records, tiers and PageRank, by cluster and rank."""
    found = scan(run, tables.MEMBERSHIPS, "cluster article_id", clustering=primary(run), cluster=clusters)
    ids = found["article_id"]
    for facts in (
        scan(run, tables.ARTICLES, "article_id title year doi cited_by", article_id=ids),
        scan(run, tables.ARTICLE_TIERS, "article_id citations tier rank", cluster=clusters),
        scan(run, tables.ARTICLE_PAGERANK, article_id=ids),
    ):
        found = found.join(facts, "article_id", join_type="left outer")
    return found.sort_by([(name, "ascending") for name in ("cluster", "rank", "article_id")]).combine_chunks()


def cluster_authors(run: StoredRun, clusters: Sequence[int]) -> pa.Table:
    """The clusters' authors with their PageRank, by cluster and rank."""
    found = scan(run, tables.AUTHOR_TIERS, cluster=clusters)
    names = pc.coalesce(found["author_name"], found["author_id"])
    found = found.drop_columns("author_name").append_column("author_name", names)
    found = found.join(scan(run, tables.AUTHOR_PAGERANK, author_id=found["author_id"]), "author_id")
    return found.sort_by([("cluster", "ascending"), ("rank", "ascending")]).combine_chunks()


def cluster_networks(run: StoredRun, clusters: Sequence[int]) -> Iterator[Networks]:
    """The networks of each cluster, in the order given."""
    best = neighbours(run, clusters, 1)
    neighbour_of = dict(zip(best["cluster"].tolist(), best["other"].tolist(), strict=True))
    articles = cluster_articles(run, sorted({*clusters, *neighbour_of.values()}))
    authors = cluster_authors(run, clusters)
    citations, bylines = _citations(run, articles), _bylines(run, articles, authors, clusters)
    article_rows, author_rows = _spans(articles), _spans(authors)
    cited_from = citations.groupby(["citing_cluster", "cited_cluster"]).indices
    ends = np.column_stack([citations["citing"], citations["cited"], np.ones(len(citations), np.int64)])

    def between(citing: int, cited: int | None) -> np.ndarray:
        return ends[cited_from.get((citing, cited), [])]

    for start in range(0, len(clusters), _BATCH):
        batch = clusters[start : start + _BATCH]
        written = bylines[bylines["cluster"].isin(batch)]
        inside = pd.DataFrame(np.vstack([between(one, one) for one in batch])[:, :2], columns=["citing", "cited"])
        max_team = setting(run, "authors.max_team")
        cites = author_citations(written, inside, max_team).to_numpy(np.int64)
        writes_with = coauthorships(written, max_team).to_numpy(np.int64)
        signs = written[["article_id", "author_id"]].to_numpy(np.int64)
        for cluster in batch:
            other = neighbour_of.get(cluster)
            own, theirs = article_rows[cluster], article_rows.get(other, range(0))
            people = author_rows.get(cluster, range(0))
            pair = _NO_EDGES.copy()
            if other is not None:
                pair = np.vstack([between(cluster, other), between(other, cluster), between(other, other)])
                is_own = (pair[:, :2] >= own.start) & (pair[:, :2] < own.stop)
                pair[:, :2] -= np.where(is_own, own.start, theirs.start - len(own))
            yield Networks(
                cluster=cluster,
                articles=articles.slice(own.start, len(own)),
                citations=between(cluster, cluster) - (own.start, own.start, 0),
                authors=authors.slice(people.start, len(people)),
                bylines=_starting_in(signs, own) - (own.start, people.start),
                author_citations=_starting_in(cites, people) - (people.start, people.start, 0),
                coauthorships=_starting_in(writes_with, people) - (people.start, people.start, 0),
                neighbour=other,
                neighbour_articles=articles.slice(theirs.start, len(theirs)),
                pair_citations=pair,
            )


def _citations(run: StoredRun, articles: pa.Table) -> pd.DataFrame:
    """The citations among `articles`, by their rows. Inside a cluster they are those that its tiers count."""
    ids, cluster_of = articles["article_id"].combine_chunks(), articles["cluster"].to_numpy()
    found = pa.concat_tables(
        [
            scan(run, tables.CITATIONS, "citing cited", citing=ids, cited=ids),
            scan(run, tables.CLUSTER_CITATIONS, "citing cited", cluster=np.unique(cluster_of)),
        ]
    )
    ends = pd.DataFrame({end: pc.index_in(found[end], ids).to_numpy() for end in ("citing", "cited")})
    ends = ends.drop_duplicates().sort_values(["citing", "cited"])
    return ends.assign(citing_cluster=cluster_of[ends["citing"]], cited_cluster=cluster_of[ends["cited"]])


def _bylines(run: StoredRun, articles: pa.Table, authors: pa.Table, clusters: Sequence[int]) -> pd.DataFrame:
    """Authorships by row of `articles` and `authors`. An author has a row in each cluster, which keeps those apart."""
    article_rows = articles.select(["cluster", "article_id"]).append_column("article", [np.arange(len(articles))])
    article_rows = article_rows.filter(pc.is_in(article_rows["cluster"], pa.array(clusters, pa.int32())))
    author_rows = authors.select(["cluster", "author_id"]).append_column("author", [np.arange(len(authors))])
    found = (
        scan(run, tables.AUTHORSHIPS, "article_id author_id position", article_id=article_rows["article_id"])
        .join(article_rows, "article_id", join_type="inner")
        .join(author_rows, ["cluster", "author_id"], join_type="inner")
        .sort_by([(name, "ascending") for name in ("article", "position", "author")])
    )
    return (
        found.select(["cluster", "article", "author"])
        .to_pandas()
        .set_axis(["cluster", "article_id", "author_id"], axis=1)
    )


def _spans(table: pa.Table) -> dict[int | None, range]:
    """The rows of each cluster, in a table that is sorted by cluster."""
    clusters, starts, counts = np.unique(table["cluster"].to_numpy(), return_index=True, return_counts=True)
    return {int(c): range(start, start + count) for c, start, count in zip(clusters, starts, counts, strict=True)}


def _starting_in(edges: np.ndarray, span: range) -> np.ndarray:
    first, last = np.searchsorted(edges[:, 0], [span.start, span.stop])
    return edges[first:last]
