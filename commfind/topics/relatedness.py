"""How records are related: by citing each other, by the references that they share, and by their text.

Records are numbered in the order of their ids, and every matrix here has a row for each.
"""

import operator
from functools import reduce

import numpy as np
from scipy.sparse import csr_array, hstack

from commfind.algorithms.nearest import heaviest, nearest
from commfind.algorithms.scaling import scaled, shares, unit_rows
from commfind.topics.effort import Effort

BASES = {"citations": 1.0, "references": 1.0, "text": 1.5}
"""The ways of being related, and the weight of each."""
HALF_SURE = {"citations": 2, "references": 5, "text": 35}
"""A record with this many citations, references or terms gives out half of the weight of that basis."""

type Relations = dict[str, csr_array]
"""For each basis, how near each record finds some others."""

COMMON_SHARE, COMMON_HOLDERS = 0.1, 100
"""A term or reference says nothing if more than this share of the records have it, and more than this number."""
TEACHERS = 50_000
"""The most records from which the worth of the terms is learnt."""
_TEACHERS_AT_ONCE = 5000


def relate(links: csr_array, terms: csr_array, rows: slice = slice(None), threads: int = 1) -> Relations:
    """The relations of these rows.

    `links` has a row and a column for each work, the records first, and says which cites which. `terms` counts each
    record's terms.
    """
    records = terms.shape[0]
    effort = Effort.for_corpus(records)

    def search(basis: str, weights: csr_array, wanted: slice) -> csr_array:
        sureness = _sureness(basis, weights)[wanted]
        weights = unit_rows(heaviest(weights, effort.features))
        return scaled(shares(nearest(weights, effort.neighbours, wanted, threads, effort.holders)), rows=sureness)

    by_references = search("references", reference_weights(links, records), rows)
    teachers = slice(0, records, 1 + records // TEACHERS)
    if by_references.shape[0] == records:
        taught = by_references[teachers]
    else:
        taught = search("references", reference_weights(links, records), teachers)
    by_text = search("text", term_weights(terms, teachers, taught), rows)
    return {"citations": links[:records, :records][rows], "references": by_references, "text": by_text}


def _sureness(basis: str, evidence: csr_array) -> np.ndarray:
    """From 0 to 1. A bare title or two references should not shape the topics as much as a full record does."""
    counts = np.diff(evidence.indptr)
    return counts / (counts + HALF_SURE[basis])


def reference_weights(links: csr_array, records: int) -> csr_array:
    """For each record, the works that it cites, itself, and the works that cite it. Rare ones weigh more."""
    itself = csr_array((np.ones(records, bool), np.arange(records), np.arange(records + 1)), (records, links.shape[1]))
    features = hstack([links[:records] + itself, links[:, :records].T.tocsr()], format="csr", dtype=np.float32)
    return scaled(features, columns=_rarity(_holders(features), records))


def term_weights(terms: csr_array, teachers: slice, their_neighbours: csr_array) -> csr_array:
    """Each record's terms, weighted by how often it uses them and by how well they mark a subject.

    A term marks a subject if records that share references share it too. Its worth is the logarithm of how much more
    often than by chance they do. Where references tell nothing, that comes to half its inverse document frequency.
    """
    records, holders = terms.shape[0], _holders(terms)
    chance = np.maximum(holders, 1) / records
    neighbours = shares(scaled(heaviest(their_neighbours, 10), columns=np.diff(terms.indptr) > 0))
    has_neighbours = np.diff(neighbours.indptr) > 0
    # One imagined teacher for each term keeps a rare term's worth near that of its rarity.
    shared = np.sqrt(chance)
    present = csr_array((np.ones(terms.nnz, np.float32), terms.indices, terms.indptr), terms.shape)
    taught = scaled(present[teachers], rows=has_neighbours)
    for start in range(0, len(has_neighbours), _TEACHERS_AT_ONCE):
        some = slice(start, start + _TEACHERS_AT_ONCE)
        shared += taught[some].multiply(neighbours[some] @ present).sum(axis=0)
    lift, rarity = shared / (1 + _holders(taught)) / chance, _rarity(holders, records)
    present.data += np.log(terms.data, dtype=np.float32)
    return scaled(present, columns=np.maximum(np.log(lift), rarity / 20) * (rarity > 0))


def _holders(features: csr_array) -> np.ndarray:
    return np.bincount(features.indices, minlength=features.shape[1])


def _rarity(holders: np.ndarray, records: int) -> np.ndarray:
    """The inverse document frequency, or 0 for a feature that relates no records or far too many."""
    tells = (holders > 1) & (holders <= max(COMMON_SHARE * records, COMMON_HOLDERS))
    return np.log((records + 1) / np.maximum(holders, 1)) * tells


def ties_of(relations: Relations) -> Relations:
    """The weight that each record gives to others on each basis. A record that very many choose gets less from each."""
    ties = {}
    for basis, near in relations.items():
        if basis == "citations":
            near = near.maximum(near.T).tocsr()
        sureness = _sureness(basis, near) if basis == "citations" else near.sum(axis=1)
        chosen = shares(near).sum(axis=0)
        ties[basis] = scaled(shares(scaled(near, columns=(chosen + 0.5) ** -0.5)), rows=BASES[basis] * sureness)
    return ties


def related_graph(ties: Relations) -> csr_array:
    """The symmetric graph to cluster. On average, a record that has any ties gives out a weight of 1."""
    given = reduce(operator.add, ties.values())
    graph = (given + given.T).tocsr()
    if graph.nnz:
        graph.data *= np.count_nonzero(np.diff(graph.indptr)) / given.data.sum(dtype=np.float64)
    return graph


def bases_of(ties: Relations, topics: np.ndarray) -> np.ndarray:
    """For each record, the bases that tie it to others of its topic, strongest first and joined by `+`."""
    names, strengths = list(ties), np.zeros((len(topics), len(ties)))
    for place, given in enumerate(matrix.tocoo() for matrix in ties.values()):
        inside = given.data * (topics[given.row] == topics[given.col])
        strengths[:, place] = sum(np.bincount(end, inside, len(topics)) for end in given.coords)
    order = np.argsort(-strengths, axis=1, kind="stable")
    order[np.take_along_axis(strengths, order, axis=1) == 0] = len(names)
    kinds = np.unique_all(order @ (len(names) + 1) ** np.arange(len(names)))
    joined = ["+".join(names[basis] for basis in order[row] if basis < len(names)) for row in kinds.indices]
    return np.array(joined, object)[kinds.inverse_indices]
