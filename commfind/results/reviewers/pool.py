"""The articles that proposals are compared with, and the terms and references of both."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from scipy.sparse import csr_array

from commfind.algorithms.packed import unpack
from commfind.algorithms.relevance import Space
from commfind.results.reader import Run
from commfind.results.reviewers.proposals import Proposal
from commfind.results.reviewers.terms import proposal_terms, record_terms, title_terms
from commfind.schema import tables

WHOLE_CORPUS = 40_000
"""Up to this many records, every one is compared with every proposal."""
PER_PROPOSAL = 3_000
"""In a larger corpus, each proposal brings this many: those closest to it by title and by citation."""
MOST_ARTICLES = 150_000
_REFERENCE_TABLES = (tables.CITATIONS, tables.OUTSIDE_CITATIONS, tables.OUTSIDE_REFERENCES)

Occurrences = tuple[np.ndarray, pa.Array]
"""For each occurrence of a term or a reference, its row and the feature itself."""


@dataclass(frozen=True)
class Pool:
    ids: pa.Array
    """The articles, in the order of the space's documents."""
    space: Space
    known_references: int
    """How many of the proposals' references name an article of the corpus, or a work that one of the pool cites."""


def pool_of(run: Run, proposals: Sequence[Proposal], required: pa.Array | None) -> Pool:
    """The `required` articles, those of a panel, are in the pool however large the corpus is."""
    cited, asked = _as_stored(run, [proposal.references for proposal in proposals]), proposal_terms(run, proposals)
    chosen = {}
    if run.count(tables.ARTICLES) > WHOLE_CORPUS:
        closest = _closest(run, asked, cited)
        chosen["article_id"] = closest if required is None else pc.unique(pa.concat_arrays([closest, required]))
    records = record_terms(run, **chosen).sort_by("article_id")
    ids, count = records["article_id"].combine_chunks(), len(records) + len(proposals)
    rows, hashes = _occurrences(pa.chunked_array([*records["terms"].chunks, *asked.chunks]))
    terms = _counts(rows, hashes.dictionary_encode(), count)

    links = pa.concat_tables(run.scan(table, "citing cited", citing=ids) for table in _REFERENCE_TABLES)
    # An article counts as one of its own references, so that citing it brings a proposal close to it.
    asking = len(ids) + pc.list_parent_indices(cited).to_numpy()
    citing = np.concatenate([pc.index_in(links["citing"], ids), np.arange(len(ids)), asking])
    works = pa.concat_arrays([*links["cited"].chunks, ids, cited.flatten()]).dictionary_encode()
    references = _counts(citing, works, count)
    known = np.isin(references[len(ids) :].indices, references[: len(ids)].indices).sum()
    return Pool(ids, Space(terms, references, len(ids)), int(known))


def _as_stored(run: Run, references: list[list[str]]) -> pa.ListArray:
    """Each proposal's references, with the article's own id in place of a DOI or the id of a merged record."""
    names = sorted({name for listed in references for name in listed})
    by_doi = run.scan(tables.ARTICLES, "doi article_id", doi=names)
    by_record = run.scan(tables.MERGED_IDS, "record_id article_id", record_id=names)
    stored = {name: id_ for found in (by_doi, by_record) for name, id_ in zip(*found.to_pydict().values(), strict=True)}
    return pa.array(
        [sorted({stored.get(name, name) for name in listed}) for listed in references], pa.list_(pa.string())
    )


def _closest(run: Run, asked: pa.ChunkedArray, cited: pa.ListArray) -> pa.Array:
    """The articles whose titles have most of a proposal's rarer terms, or that it cites, or that cite what it does."""
    records = title_terms(run)
    ids, works = records["article_id"].combine_chunks(), cited.flatten()
    sides = (
        (_occurrences(records["title_terms"]), _occurrences(asked)),
        (_citing(run, works, ids), (pc.list_parent_indices(cited).to_numpy(), works)),
    )
    holders, weights = zip(*(_rare_features(*side, len(ids), len(asked)) for side in sides), strict=True)
    held, wanted = sparse.vstack(holders, format="csr"), sparse.hstack(weights, format="csr")
    count, chosen = min(PER_PROPOSAL, MOST_ARTICLES // len(asked) + 1), []
    for proposal in range(len(asked)):
        scores = wanted[[proposal]] @ held
        reaching = scores.data >= (np.partition(scores.data, -count)[-count] if scores.nnz > count else 0)
        ranked = pa.table({"score": scores.data[reaching], "id": ids.take(scores.indices[reaching])})
        chosen.append(ranked.sort_by([("score", "descending"), ("id", "ascending")])["id"][:count].combine_chunks())
    return pc.unique(pa.concat_arrays(chosen))


def _citing(run: Run, works: pa.Array, ids: pa.Array) -> Occurrences:
    """Which of the articles with these `ids` cite each of the works, or are that work."""
    links = [run.scan(table, "citing cited", cited=works) for table in _REFERENCE_TABLES]
    pairs = pa.concat_tables([*links, pa.table({"citing": works, "cited": works})])
    linked = pc.unique(pairs["citing"].combine_chunks())
    # Looking the few linked ids up among millions is far quicker the other way round.
    hits = pc.index_in(ids, linked)
    row_of = np.full(len(linked), -1)
    row_of[hits.drop_null().to_numpy()] = pc.indices_nonzero(hits.is_valid()).to_numpy()
    rows = row_of[pc.index_in(pairs["citing"], linked).to_numpy()]
    return rows[rows >= 0], pairs["cited"].filter(rows >= 0).combine_chunks()


def _rare_features(
    theirs: Occurrences, ours: Occurrences, articles: int, proposals: int
) -> tuple[csr_array, csr_array]:
    """The articles that have each feature of the proposals, and each proposal's features weighted by their rarity."""
    features = ours[1].dictionary_encode()
    place = pc.index_in(theirs[1], features.dictionary)
    hits = pc.indices_nonzero(place.is_valid()).to_numpy()
    marks = np.ones(len(hits), bool), (place.drop_null().to_numpy(), theirs[0][hits])
    held = csr_array(marks, (len(features.dictionary), articles)).astype(np.float32)
    rarity = np.log((articles + 1) / (np.diff(held.indptr) + 1), dtype=np.float32)
    return held, _counts(ours[0], features, proposals).log1p().multiply(rarity**2).tocsr()


def _occurrences(terms: pa.ChunkedArray) -> Occurrences:
    offsets, hashes = unpack(terms)
    return np.repeat(np.arange(len(terms), dtype=np.int32), np.diff(offsets)), pa.array(hashes[offsets[0] :])


def _counts(rows: np.ndarray, features: pa.DictionaryArray, count: int) -> csr_array:
    marks = np.ones(len(rows), np.float32), (rows, features.indices.to_numpy())
    return csr_array(marks, (count, len(features.dictionary)))
