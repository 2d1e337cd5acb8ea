"""The people and organisations of the synthetic corpus. `names` is a long list of invented, capitalised words."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.random import Generator

COUNTRIES = pa.array(
    ["USA", "China", "Germany", "UK", "Japan", "France", "Canada", "Italy", "India", "Brazil", "Kenya"]
)
INSTITUTIONS, FUNDERS, JOURNALS, GIVEN_NAMES = 12_000, 3_000, 4_000, 3_000
LABORATORY_SIZE = 12
WITH_ID, WITH_INITIAL, WITH_AFFILIATION, WITH_FUNDER = 0.4, 0.5, 0.8, 0.2


def make_authorships(rng: Generator, topic: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return (article, author): mostly small teams from the topic, a few huge consortia."""
    team = 1 + rng.poisson(3.4, len(topic))
    team[rng.integers(0, len(topic), max(1, len(topic) // 50_000))] = 2_500
    article = np.repeat(np.arange(len(topic)), team)
    pool = np.maximum(8, np.bincount(topic) * 1.7).astype(int)
    first = np.r_[0, np.cumsum(pool)]
    home = topic[article]
    local = first[home] + (rng.random(len(article)) ** 3 * pool[home]).astype(int)
    roaming = (rng.random(len(article)) < 0.08) | (team[article] > 100)
    author = np.where(roaming, (rng.random(len(article)) ** 2 * first[-1]).astype(int), local)
    pair = np.unique(article << 32 | author)
    return pair >> 32, pair & 0xFFFFFFFF


def make_people(rng: Generator, names: pa.Array, count: int) -> pa.Table:
    """One row for each author. A few surnames are very common, so thousands of people share surname and initial."""
    laboratory = np.arange(count) // LABORATORY_SIZE
    institution = _skewed(rng, INSTITUTIONS, laboratory[-1] + 1)[laboratory]
    place = names.take(institution)
    affiliation = _joined(
        _joined("Department of", names.take(laboratory % 500), between=" "),
        pc.if_else(
            institution % 3 == 0, _joined(place, "University", between=" "), _joined("Univ", place, between=" ")
        ),
        names.take(INSTITUTIONS + institution // 2),
        COUNTRIES.take((np.modf(institution // 2 * 0.618)[0] ** 2 * len(COUNTRIES)).astype(int)),
        between=", ",
    )
    return pa.table(
        {
            "id": pa.array(7 * 10**9 + np.arange(count), mask=rng.random(count) >= WITH_ID),
            "surname": names.take(_skewed(rng, len(names), count)),
            "given": names.take(len(names) - 1 - _skewed(rng, GIVEN_NAMES, count)),
            "affiliation": affiliation,
        }
    )


def bylines_of(rng: Generator, people: pa.Table, author: np.ndarray) -> pa.Table:
    """How these authors sign: with their given name or its initial, and mostly with their affiliation."""
    signed = people.take(author)
    initial = _joined(pc.utf8_slice_codeunits(signed["given"], 0, 1), ".", between="")
    given = pc.if_else(rng.random(len(author)) < WITH_INITIAL, initial, signed["given"])
    return pa.table(
        {
            "author_id": signed["id"],
            "author_name": _joined(signed["surname"], given, between=", "),
            "affiliation": pc.if_else(rng.random(len(author)) < WITH_AFFILIATION, signed["affiliation"], None),
        }
    )


def journals_of(rng: Generator, names: pa.Array, topic: np.ndarray) -> pa.Array:
    return _joined("Journal of", names.take((topic // 20 + _skewed(rng, JOURNALS, len(topic))) % JOURNALS), between=" ")


def funders_of(rng: Generator, names: pa.Array, topic: np.ndarray) -> pa.Array:
    """A fifth of the articles name a funder that is near their topic, and one that pays for everything."""
    near, general = (topic // 50 + _skewed(rng, 20, len(topic))) % FUNDERS, _skewed(rng, 50, len(topic))
    funders = _joined(
        _joined(names.take(near), "Foundation", between=" "),
        _joined(names.take(FUNDERS + general), "Research Council", between=" "),
        between="; ",
    )
    return pc.if_else(rng.random(len(topic)) < WITH_FUNDER, funders, None)


def _skewed(rng: Generator, kinds: int, count: int) -> np.ndarray:
    """Numbers below `kinds`, of which the low ones are by far the most frequent."""
    return (kinds * rng.random(count) ** 3).astype(int)


def _joined(*parts: pa.Array | pa.ChunkedArray | str, between: str) -> pa.Array:
    return pc.binary_join_element_wise(*parts, between)
