"""The articles, authors and networks of chosen groups of any kind: what the paper's Figure 6 draws.

One scan of a table serves all clusters. Edges are rows of (source, target, weight), and name their ends by
position in a table of articles or authors, which is sorted by rank.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy.sparse import csr_array

from commfind.algorithms.author_pairs import MOST_ARTICLES, author_citations, coauthorships
from commfind.errors import CommfindError
from commfind.results.descriptions import NOUNS
from commfind.results.groups import pick
from commfind.results.neighbours import neighbours
from commfind.results.reader import Run
from commfind.schema import tables

_BATCH = 25
"""Clusters whose author networks are computed together: few enough for memory, many enough to spread the overhead."""


@dataclass(frozen=True)
class Neighbour:
    """The cluster that another has most citations with."""

    size: int
    crossing: int
    """The number of citations between the two."""
    articles: pa.Table
    """Its closest articles. They are numbered after the other cluster's own."""
    citations: np.ndarray
    """The citations to, from and among those articles."""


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
    neighbour: Neighbour | None


def cluster_networks(run: Run, clusters: Sequence[int], closest: int) -> Iterator[Networks]:
    """The networks of each cluster, in the order given.

    Of a neighbour, the `closest` articles are those with most citations with the cluster, and then the best ranked.
    """
    _refuse_giants(run, pick(run, clusters).set_index("cluster")["size"])
    best = neighbours(run, clusters, 1)
    others = best["other"].tolist()
    neighbour_of = dict(zip(best["cluster"].tolist(), others, strict=True))
    sizes = pick(run, others).set_index("cluster")["size"]
    articles = _articles(run, _members(run, clusters, others, closest))
    authors = _authors(run, clusters)
    cites, bylines = _citations(run, articles), _bylines(run, articles, authors, clusters)
    cited_by, article_rows, author_rows = cites.T.tocsr(), _spans(articles), _spans(authors)
    max_team = run.settings.authors.max_team

    def neighbour(own: slice, other: int) -> Neighbour:
        theirs = article_rows[other]
        contact = cites[own, theirs].sum(axis=0) + cited_by[own, theirs].sum(axis=0)
        shown = theirs.start + np.sort(np.argsort(-contact, kind="stable")[:closest])
        edges = _edges(cites, np.r_[own, shown])
        touching = edges[edges[:, :2].max(axis=1) >= own.stop - own.start]
        return Neighbour(int(sizes[other]), int(contact.sum()), articles.take(shown), touching)

    for start in range(0, len(clusters), _BATCH):
        inside = {one: _edges(cites, np.r_[article_rows[one]]) for one in clusters[start : start + _BATCH]}
        ends = np.vstack([edges[:, :2] + article_rows[one].start for one, edges in inside.items()])
        counted = pd.DataFrame(ends, columns=["citing", "cited"])
        written = bylines[bylines["cluster"].isin(list(inside))]
        who_cites = author_citations(written, counted, max_team).to_numpy(np.int64)
        writes_with = coauthorships(written, max_team).to_numpy(np.int64)
        signs = written[["article_id", "author_id"]].to_numpy(np.int64)
        for cluster, citations in inside.items():
            own, people = article_rows[cluster], author_rows.get(cluster, slice(0, 0))
            yield Networks(
                cluster=cluster,
                articles=articles[own],
                citations=citations,
                authors=authors[people],
                bylines=_starting_in(signs, own) - (own.start, people.start),
                author_citations=_starting_in(who_cites, people) - (people.start, people.start, 0),
                coauthorships=_starting_in(writes_with, people) - (people.start, people.start, 0),
                neighbour=neighbour(own, neighbour_of[cluster]) if cluster in neighbour_of else None,
            )


def _refuse_giants(run: Run, sizes: pd.Series) -> None:
    noun = NOUNS[run.kind]
    for cluster, size in sizes.items():
        if size > MOST_ARTICLES:
            raise CommfindError(
                f"{noun.title()} {cluster} has {size:,} articles, and networks are drawn for at most "
                f"{MOST_ARTICLES:,}. `commfind show --{noun} {cluster}` lists its leading articles and authors."
            )


def _members(run: Run, clusters: Sequence[int], others: Sequence[int], closest: int) -> pa.Table:
    """The articles of `clusters`, and those articles of `others` that could be among the closest to them."""
    members = partial(run.scan, tables.MEMBERSHIPS, "cluster article_id", clustering=[run.clustering])
    own = members(cluster=clusters)
    ids, others = own["article_id"], sorted(set(others) - set(clusters))
    near = [
        *run.scan(tables.CITATIONS, "cited", citing=ids)["cited"].chunks,
        *run.scan(tables.CITATIONS, "citing", cited=ids)["citing"].chunks,
        *run.scan(tables.ARTICLE_TIERS, "article_id", pc.field("rank") <= closest, cluster=others)[0].chunks,
    ]
    return pa.concat_tables([own, members(cluster=others, article_id=pa.chunked_array(near, pa.string()))])


def _articles(run: Run, members: pa.Table) -> pa.Table:
    """The members with their records, tiers and PageRank, by cluster and rank."""
    ids = members["article_id"]
    for facts in (
        run.scan(tables.ARTICLES, "article_id title year doi cited_by", article_id=ids),
        run.scan(tables.ARTICLE_TIERS, "article_id citations tier rank", article_id=ids),
        run.scan(tables.ARTICLE_PAGERANK, article_id=ids),
    ):
        members = members.join(facts, "article_id", join_type="left outer")
    return members.sort_by([(name, "ascending") for name in ("cluster", "rank", "article_id")]).combine_chunks()


def _authors(run: Run, clusters: Sequence[int]) -> pa.Table:
    """The clusters' authors with their PageRank, by cluster and rank."""
    found = run.scan(tables.AUTHOR_TIERS, cluster=clusters)
    names = pc.coalesce(found["author_name"], found["author_id"])
    found = found.drop_columns("author_name").append_column("author_name", names)
    found = found.join(run.scan(tables.AUTHOR_PAGERANK, author_id=found["author_id"]), "author_id")
    return found.sort_by([("cluster", "ascending"), ("rank", "ascending")]).combine_chunks()


def _citations(run: Run, articles: pa.Table) -> csr_array:
    """Which of `articles` cites which, by their rows. Inside a cluster, citations are those that its tiers count."""
    ids = articles["article_id"].combine_chunks()
    stored = (tables.CITATIONS, tables.CLUSTER_CITATIONS)
    found = pa.concat_tables(run.scan(table, "citing cited", citing=ids, cited=ids) for table in stored)
    ends = tuple(pc.index_in(end, ids).to_numpy() for end in found.columns)
    return csr_array((np.ones(len(found), bool), ends), shape=(len(ids), len(ids)))


def _edges(cites: csr_array, chosen: np.ndarray) -> np.ndarray:
    """The citations among the chosen rows, by position among those."""
    citing, cited = cites[chosen][:, chosen].sorted_indices().nonzero()
    return np.column_stack([citing, cited, np.ones(len(citing), np.int64)])


def _bylines(run: Run, articles: pa.Table, authors: pa.Table, clusters: Sequence[int]) -> pd.DataFrame:
    """Authorships by row of `articles` and `authors`. An author has a row in each cluster, which keeps those apart."""
    article_rows = articles.select(["cluster", "article_id"]).append_column("article", [np.arange(len(articles))])
    article_rows = article_rows.filter(pc.is_in(article_rows["cluster"], pa.array(clusters, pa.int32())))
    author_rows = authors.select(["cluster", "author_id"]).append_column("author", [np.arange(len(authors))])
    found = (
        run.scan(tables.AUTHORSHIPS, "article_id author_id position", article_id=article_rows["article_id"])
        .join(article_rows, "article_id", join_type="inner")
        .join(author_rows, ["cluster", "author_id"], join_type="inner")
        .sort_by([(name, "ascending") for name in ("article", "position", "author")])
    )
    return (
        found.select(["cluster", "article", "author"])
        .to_pandas()
        .set_axis(["cluster", "article_id", "author_id"], axis=1)
    )


def _spans(table: pa.Table) -> dict[int, slice]:
    """The rows of each cluster, in a table that is sorted by cluster."""
    clusters, starts, counts = np.unique(table["cluster"].to_numpy(), return_index=True, return_counts=True)
    return {int(c): slice(start, start + count) for c, start, count in zip(clusters, starts, counts, strict=True)}


def _starting_in(edges: np.ndarray, span: slice) -> np.ndarray:
    first, last = np.searchsorted(edges[:, 0], [span.start, span.stop])
    return edges[first:last]
