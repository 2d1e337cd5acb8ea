"""How records are related: by citing each other, by the references that they share, and by their text.

Records are numbered in the order of their ids, and every matrix here has a row for each.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, hstack

from commfind.algorithms.nearest import heaviest, nearest
from commfind.algorithms.scaling import scaled, shares, unit_rows

BASES = {"citations": 0.5, "references": 1.0, "text": 1.0}
"""The ways of being related, and the weight of each."""

type Relations = dict[str, csr_array]
"""For each basis, how near each record finds some others."""

COMMON_SHARE, COMMON_HOLDERS = 0.1, 100
"""A term or reference says nothing if more than this share of the records have it, and more than this number."""
TEACHERS = 50_000
"""The most records from which the worth of the terms is learnt."""


@dataclass(frozen=True)
class Effort:
    """The bounds that keep the work on each record constant."""

    neighbours: int
    features: int
    """The terms, and the references, that stand for a record."""
    holders: int
    """The records that are listed under a term or a reference."""

    @staticmethod
    def for_corpus(records: int) -> Effort:
        return Effort(20, 64, 400) if records <= 200_000 else Effort(10, 32, 50)


def relate(links: csr_array, terms: csr_array, rows: slice = slice(None), threads: int = 1) -> Relations:
    """The relations of these rows.

    `links` has a row and a column for each work, the records first, and says which cites which. `terms` counts each
    record's terms.
    """
    records = terms.shape[0]
    effort = Effort.for_corpus(records)

    def search(vectors: csr_array, wanted: slice) -> csr_array:
        return nearest(vectors, effort.neighbours, wanted, threads, effort.holders)

    references = unit_rows(heaviest(reference_weights(links, records), 2 * effort.features))
    by_references = search(references, rows)
    teachers = slice(0, records, 1 + records // TEACHERS)
    taught = by_references[teachers] if rows == slice(None) else search(references, teachers)
    del references
    text = unit_rows(heaviest(term_weights(terms, teachers, taught), effort.features))
    return {"citations": links[:records, :records][rows], "references": by_references, "text": search(text, rows)}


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
    present = csr_array((np.ones(terms.nnz, np.float32), terms.indices, terms.indptr), terms.shape)
    neighbours = shares(scaled(heaviest(their_neighbours, 10), columns=np.diff(terms.indptr) > 0))
    taught = scaled(present[teachers], rows=np.diff(neighbours.indptr) > 0)
    shared = (taught.multiply(neighbours @ present).sum(axis=0) + np.sqrt(chance)) / (_holders(taught) + 1)
    rarity = _rarity(holders, records)
    present.data += np.log(terms.data, dtype=np.float32)
    return scaled(present, columns=np.maximum(np.log(shared / chance), rarity / 20) * (rarity > 0))


def _holders(features: csr_array) -> np.ndarray:
    return np.bincount(features.indices, minlength=features.shape[1])


def _rarity(holders: np.ndarray, records: int) -> np.ndarray:
    """The inverse document frequency, or 0 for a feature that relates no records or far too many."""
    tells = (holders > 1) & (holders <= max(COMMON_SHARE * records, COMMON_HOLDERS))
    return np.log((records + 1) / np.maximum(holders, 1)) * tells


def related_graph(relations: Relations) -> csr_array:
    """The symmetric graph to cluster. Each record gives out a weight of 1, over the bases that it has."""
    given = shares(sum(BASES[basis] * shares(_as_felt(basis, near)) for basis, near in relations.items()))
    return (given + given.T).tocsr()


def bases_of(relations: Relations, topics: np.ndarray) -> np.ndarray:
    """For each record, the bases that tie it to others of its topic, strongest first and joined by `+`."""
    strengths = np.zeros((len(topics), len(BASES)))
    for place, (basis, weight) in enumerate(BASES.items()):
        ties = shares(_as_felt(basis, relations[basis])).tocoo()
        inside = weight * ties.data * (topics[ties.row] == topics[ties.col])
        strengths[:, place] = sum(np.bincount(end, inside, len(topics)) for end in ties.coords)
    order = np.argsort(-strengths, axis=1, kind="stable")
    order[np.take_along_axis(strengths, order, axis=1) == 0] = len(BASES)
    _, examples, kinds = np.unique(order @ (len(BASES) + 1) ** np.arange(len(BASES)), True, True)
    names = list(BASES)
    return np.array(["+".join(names[b] for b in order[row] if b < len(names)) for row in examples], object)[kinds]


def _as_felt(basis: str, near: csr_array) -> csr_array:
    """A citation counts for both of its ends."""
    return near.maximum(near.T).tocsr() if basis == "citations" else near
