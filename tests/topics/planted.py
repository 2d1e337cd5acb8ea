"""A corpus with planted themes, and its relations worked out with dense matrices, as docs/topics.md describes them."""

import numpy as np

THEMES, SIZE, VOCABULARY = 12, 40, 30
RECORDS = THEMES * SIZE
THEME = np.arange(RECORDS) // SIZE


def drawn(seed, each):
    """Pairs of a record and an item. Four in five items are among those of the record's theme."""
    rng, record = np.random.default_rng(seed), np.repeat(np.arange(RECORDS), each)
    theme = np.where(rng.random(len(record)) < 0.8, THEME[record], rng.integers(0, THEMES, len(record)))
    return record, theme * VOCABULARY + rng.integers(0, VOCABULARY, len(record))


def corpus(references=12, terms=25, strays=0):
    """Which work cites which, and how often each record uses each term.

    The records are the first works. References lead to the others, and the `strays` have no references and no terms.
    """
    records, items = RECORDS + strays, THEMES * VOCABULARY
    links, uses = np.zeros((records + items,) * 2, bool), np.zeros((records, items), int)
    citing, cited = drawn(1, references)
    links[citing, records + cited] = True
    np.add.at(uses, drawn(2, terms), 1)
    return links, uses


def relations(links, uses):
    records = len(uses)
    links = links & ~np.eye(len(links), dtype=bool)
    linked = np.hstack([links[:records] | np.eye(records, len(links), dtype=bool), links[:, :records].T])
    by_references = _nearness(linked * _rarity(linked), half_sure=5)

    rarity = _rarity(uses > 0)
    present = (uses > 0) * (rarity > 0)
    neighbours = _shares(_largest(by_references, 10) * present.any(axis=1))
    chance, asked = np.maximum(present.mean(axis=0), 1e-9), present[neighbours.any(axis=1)].sum(axis=0)
    lift = (np.sqrt(chance) + (present * (neighbours @ present)).sum(axis=0)) / (1 + asked) / chance
    weights = present * (1 + np.log(np.clip(uses, 1, 8))) * np.maximum(np.log(lift), rarity / 20)
    return {"citations": links[:records, :records], "references": by_references, "text": _nearness(weights, 35)}


def _rarity(present):
    holders = present.sum(axis=0)
    return np.log((len(present) + 1) / np.maximum(holders, 1)) * (holders > 1) * (holders <= 100)


def _nearness(weights, half_sure):
    vectors = weights / np.maximum(np.linalg.norm(weights, axis=1, keepdims=True), 1e-9)
    cosines, known = vectors @ vectors.T, (weights > 0).sum(axis=1, keepdims=True)
    np.fill_diagonal(cosines, 0)
    return _shares(_largest(cosines, 20)) * known / (known + half_sure)


def _largest(matrix, count):
    return matrix * (np.argsort(np.argsort(-matrix.round(9), axis=1, kind="stable"), axis=1) < count)


def _shares(matrix):
    return matrix / np.maximum(matrix.sum(axis=1, keepdims=True), 1e-9)
