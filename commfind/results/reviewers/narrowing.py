"""Which records the proposals are compared with. Of a large corpus, only those that come near them are."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from scipy.sparse import csr_array

from commfind.results.groups import IS_RECORD
from commfind.results.reader import Run
from commfind.results.reviewers.features import Uses, references
from commfind.results.reviewers.pool import Queries
from commfind.results.reviewers.terms import title_terms
from commfind.schema import tables

WHOLE_CORPUS = 40_000
"""Up to this many records, every one is compared with every proposal."""
PER_PROPOSAL = 3_000
"""In a larger corpus, each proposal brings this many: those closest to it by title and by citation."""
MOST_ARTICLES = 150_000
_TITLES_AT_ONCE = 50_000


def records_to_compare(run: Run, queries: Queries, required: pa.Array) -> pa.Array:
    """Their ids, in order. The records among the `required` articles stay however large the corpus is."""
    if run.count(tables.ARTICLES) <= WHOLE_CORPUS:
        return run.scan(tables.ARTICLES, "article_id", IS_RECORD)["article_id"].combine_chunks().sort()
    records = title_terms(run)
    ids = records["article_id"].combine_chunks()
    by_title = _in_titles(records["title_terms"], pc.unique(queries.terms.features)), queries.terms
    by_citation = _citing(run, queries.references.features, ids), queries.references
    factors = [_rare_features(theirs, ours, len(ids), queries.count) for theirs, ours in (by_title, by_citation)]
    held = sparse.vstack([holders for holders, _ in factors], format="csr")
    wanted = sparse.hstack([weights for _, weights in factors], format="csr")
    count = min(PER_PROPOSAL, MOST_ARTICLES // queries.count + 1)
    chosen = [_best(wanted[[proposal]] @ held, ids, count) for proposal in range(queries.count)]
    return pc.unique(pa.concat_arrays([*chosen, ids.filter(pc.is_in(ids, required))])).sort()


def _best(scores: csr_array, ids: pa.Array, count: int) -> pa.Array:
    """The ids with the highest scores in this one row. Ties go to the lower id."""
    reaching = scores.data >= (np.partition(scores.data, -count)[-count] if scores.nnz > count else 0)
    ranked = pa.table({"score": scores.data[reaching], "id": ids.take(scores.indices[reaching])})
    return ranked.sort_by([("score", "descending"), ("id", "ascending")])["id"][:count].combine_chunks()


def _in_titles(titles: pa.ChunkedArray, terms: pa.Array) -> Uses:
    def search(start: int) -> tuple[int, Uses]:
        return start, Uses.of_terms(titles[start : start + _TITLES_AT_ONCE], terms)

    with ThreadPoolExecutor(pa.cpu_count()) as threads:
        return Uses.joined(*threads.map(search, range(0, len(titles), _TITLES_AT_ONCE)))


def _citing(run: Run, works: pa.Array, ids: pa.Array) -> Uses:
    """Which of the articles with these `ids` cite each of the works, or are that work."""
    pairs = pa.concat_tables([references(run, cited=works), pa.table({"citing": works, "cited": works})])
    linked = pc.unique(pairs["citing"].combine_chunks())
    # Looking the few linked ids up among millions is far quicker the other way round.
    hits = pc.index_in(ids, linked)
    row_of = np.full(len(linked), -1)
    row_of[hits.drop_null().to_numpy()] = pc.indices_nonzero(hits.is_valid()).to_numpy()
    rows = row_of[pc.index_in(pairs["citing"], linked).to_numpy()]
    return Uses(rows[rows >= 0], pairs["cited"].filter(rows >= 0).combine_chunks())


def _rare_features(theirs: Uses, ours: Uses, articles: int, proposals: int) -> tuple[csr_array, csr_array]:
    """The articles that have each feature of the proposals, and each proposal's features weighted by their rarity."""
    features = pc.unique(ours.features)
    held = theirs.counts(articles, features).sign().T.tocsr()
    rarity = np.log((articles + 1) / (np.diff(held.indptr) + 1), dtype=np.float32)
    return held, ours.counts(proposals, features).log1p().multiply(rarity**2).tocsr()
