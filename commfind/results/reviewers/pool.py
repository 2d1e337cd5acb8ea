"""The proposals and the records that they are compared with, in one space of terms and references."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from commfind.algorithms.relevance import Space
from commfind.results.reader import Run
from commfind.results.reviewers.features import Uses, references
from commfind.results.reviewers.proposals import Proposal
from commfind.results.reviewers.terms import proposal_terms, record_terms
from commfind.schema import tables


@dataclass(frozen=True)
class Queries:
    """The proposals as the run would have stored them."""

    count: int
    terms: Uses
    references: Uses


@dataclass(frozen=True)
class Pool:
    space: Space
    known_references: int
    """How many of the proposals' references name an article of the corpus, or a work that one of the pool cites."""


def queries_of(run: Run, proposals: Sequence[Proposal]) -> Queries:
    cited = _as_stored(run, [proposal.references for proposal in proposals])
    return Queries(len(proposals), Uses.of_terms(proposal_terms(run, proposals)), Uses.of_lists(cited))


def pool_of(run: Run, queries: Queries, ids: pa.Array) -> Pool:
    """The space whose documents are the records with these sorted `ids`."""
    records, links = record_terms(run, ids).sort_by("article_id"), references(run, citing=ids)
    documents, rows = len(ids), len(ids) + queries.count
    terms = Uses.joined((0, Uses.of_terms(records["terms"])), (documents, queries.terms)).counts(rows)
    listed = Uses(pc.index_in(links["citing"], ids).to_numpy(), links["cited"].combine_chunks())
    # An article counts as one of its own references, so that citing it brings a proposal close to it.
    itself = Uses(np.arange(documents), ids)
    cited = Uses.joined((0, listed), (0, itself), (documents, queries.references)).counts(rows)
    known = np.isin(cited[documents:].indices, cited[:documents].indices).sum()
    return Pool(Space(terms, cited, documents), int(known))


def _as_stored(run: Run, lists: list[list[str]]) -> pa.ListArray:
    """Each proposal's references, with the article's own id in place of a DOI or the id of a merged record."""
    names = sorted({name for listed in lists for name in listed})
    by_doi = run.scan(tables.ARTICLES, "doi article_id", doi=names)
    by_record = run.scan(tables.MERGED_IDS, "record_id article_id", record_id=names)
    stored = {name: id_ for found in (by_doi, by_record) for name, id_ in zip(*found.to_pydict().values(), strict=True)}
    return pa.array([sorted({stored.get(name, name) for name in listed}) for listed in lists], pa.list_(pa.string()))
