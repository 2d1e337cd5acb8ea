"""Write a synthetic corpus shaped like the paper's imm_1 data set.

    python -m benchmarks.corpus OUT [--scale 1.0] [--seed 1] [--graph-only]

Scale 1 has 147,015 seed articles (subject 2403, 1985-1995), about 2.2 million nodes and
6.7 million edges. OUT receives:

    graph.tsv      the graph that the seed rule gives, one undirected edge a line, ids 0..n-1
    citations/     Parquet: citing, cited (also holds citations that the seed rule drops)
    articles/      Parquet: id, year, type, language, subjects, title, abstract, journal, funders
    authorships/   Parquet: article_id, author_id (for two people in five), author_name, affiliation
"""

import argparse
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as pacsv
import pyarrow.parquet as pq
from numpy.random import Generator

from benchmarks.people import bylines_of, funders_of, journals_of, make_authorships, make_people

SEEDS = 147_015
STOP_WORDS = "the of and in to a with was were for that is by on as from these this are we".split()  # noqa: SIM905


def make_graph(rng: Generator, seeds: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return (a, b, topic): edges that each touch a seed (ids below `seeds`), and node topics."""
    topics = max(4, seeds // 15)
    weight = rng.lognormal(0, 0.9, topics)
    seed_topic = np.sort(rng.choice(topics, seeds, p=weight / weight.sum()))
    count = np.bincount(seed_topic, minlength=topics)
    first = np.r_[0, np.cumsum(count)]
    degree = np.minimum(rng.lognormal(0, 1.2, seeds), 400)
    degree = np.maximum(1, degree / degree.mean() * 58.5).astype(int)
    a = np.repeat(np.arange(seeds), degree)

    # Peripheral seeds have many neighbours that touch nothing else.
    central = np.clip(rng.beta(1.6, 1.6, topics)[seed_topic] + rng.normal(0, 0.25, seeds), 0, 1)
    private = rng.random(len(a)) < (0.02 + 0.6 * (1 - central) ** 7)[a]

    draw = rng.random(len(a))
    near, far = (draw > 0.62) & (draw < 0.88), draw >= 0.88
    topic = seed_topic[a]
    topic[near] = (topic[near] + np.round(rng.standard_t(2, near.sum()) * 4).astype(int)) % topics
    topic[far] = seed_topic[rng.integers(0, seeds, far.sum())]
    topic = np.where(count[topic] == 0, seed_topic[a], topic)

    b = np.empty_like(a)
    to_seed = (rng.random(len(a)) < 0.12) & ~private
    stub = np.r_[0, np.cumsum(degree)]
    low, high = stub[first[topic[to_seed]]], stub[first[topic[to_seed] + 1]]
    b[to_seed] = a[(low + (high - low) * rng.random(len(low))).astype(int)]

    pool = np.maximum(1, count * 8)
    pool_first = seeds + np.r_[0, np.cumsum(pool)]
    shared = ~to_seed & ~private
    rank = rng.random(shared.sum()) ** np.where(far[shared], 4.5, 2.6)
    b[shared] = pool_first[topic[shared]] + (rank * pool[topic[shared]]).astype(int)
    b[private] = pool_first[-1] + np.arange(private.sum())

    node_topic = np.r_[seed_topic, np.repeat(np.arange(topics), pool), seed_topic[a[private]]]
    pair = np.unique((np.minimum(a, b) << 32 | np.maximum(a, b))[a != b])
    return pair >> 32, pair & 0xFFFFFFFF, node_topic


def make_words(rng: Generator, count: int) -> list[str]:
    syllables = [c + v for c in "bcdfghklmnprstvz" for v in "aeiou"]
    picks = rng.integers(0, len(syllables), (count, 4))
    length = rng.integers(2, 5, count)
    ending = rng.choice(["", "", "n", "l", "s", "ed", "ing", "tion"], count)
    return ["".join(syllables[s] for s in p[:n]) + e for p, n, e in zip(picks, length, ending, strict=True)]


def make_text(rng: Generator, words: pa.Array, topic: np.ndarray, mean_length: int, missing: float) -> pa.Array:
    """One text per entry of `topic`: stop words, general words and the topic's own words."""
    length = np.maximum(3, rng.normal(mean_length, mean_length / 4, len(topic))).astype(np.int32)
    owner = np.repeat(topic, length)
    content = len(words) - len(STOP_WORDS)
    kind, rank = rng.random(len(owner)), rng.random(len(owner))
    word = np.where(kind < 0.75, content**rank - 1, (owner * 37 + 400**rank) % content).astype(int)
    word = np.where(kind < 0.38, (rank * len(STOP_WORDS)).astype(int), word + len(STOP_WORDS))
    offsets = pa.array(np.r_[0, np.cumsum(length)], pa.int32())
    text = pc.utf8_capitalize(pc.binary_join(pa.ListArray.from_arrays(offsets, words.take(word)), " "))
    return pc.if_else(pa.array(rng.random(len(topic)) < missing), None, text)


def write_parts(
    folder: Path, rows: np.ndarray, rows_per_file: int, make_table: Callable[[np.ndarray], pa.Table]
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for part, start in enumerate(range(0, len(rows), rows_per_file)):
        pq.write_table(make_table(rows[start : start + rows_per_file]), folder / f"part-{part:04}.parquet")


def write_corpus(out: Path, scale: float, seed: int, graph_only: bool = False) -> None:
    rng = np.random.default_rng(seed)
    seeds = int(SEEDS * scale)
    a, b, topic = make_graph(rng, seeds)

    nodes = np.union1d(a, b)
    dense = np.zeros(len(topic), int)
    dense[nodes] = rng.permutation(len(nodes))
    out.mkdir(parents=True, exist_ok=True)
    options = pacsv.WriteOptions(include_header=False, delimiter="\t")
    pacsv.write_csv(pa.table({"a": dense[a], "b": dense[b]}), out / "graph.tsv", options)
    if not graph_only:
        write_tables(out, rng, seeds, a, b, topic)


def write_tables(out: Path, rng: Generator, seeds: int, a: np.ndarray, b: np.ndarray, topic: np.ndarray) -> None:
    is_seed = np.arange(len(topic)) < seeds
    ids = 10**10 + rng.permutation(len(topic)) * 7
    year = np.where(is_seed, rng.integers(1985, 1996, len(topic)), rng.triangular(1950, 1993, 2021, len(topic)))
    year = year.astype(np.int32)

    outside = rng.integers(seeds, len(topic), (2, len(a) // 4))
    a, b = np.r_[a, outside[0]], np.r_[b, outside[1]]
    citing, cited = np.where(year[a] > year[b], a, b), np.where(year[a] > year[b], b, a)
    odd = rng.integers(0, len(a), (3, max(1, len(a) // 12_000)))  # mutual, repeated, self
    citing, cited = (
        np.r_[citing, cited[odd[0]], citing[odd[1]], citing[odd[2]]],
        np.r_[cited, citing[odd[0]], cited[odd[1]], citing[odd[2]]],
    )
    write_parts(
        out / "citations",
        rng.permutation(len(citing)),
        1_000_000,
        lambda r: pa.table({"citing": ids[citing[r]], "cited": ids[cited[r]]}),
    )

    words = pa.array(STOP_WORDS + make_words(rng, 300_000))
    names = pc.utf8_capitalize(words[len(STOP_WORDS) :])
    write_parts(
        out / "articles",
        rng.permutation(len(topic)),
        100_000,
        lambda r: pa.table(
            {
                "id": ids[r],
                "year": year[r],
                "type": pa.repeat("article", len(r)),
                "language": pa.repeat("en", len(r)),
                "subjects": np.where(is_seed[r], "2403;2723", "1312"),
                "title": make_text(rng, words, topic[r], 12, 0.005),
                "abstract": make_text(rng, words, topic[r], 170, 0.065),
                "journal": journals_of(rng, names, topic[r]),
                "funders": funders_of(rng, names, topic[r]),
            }
        ),
    )

    article, author = make_authorships(rng, topic)
    people = make_people(rng, names, author.max() + 1)
    write_parts(
        out / "authorships",
        rng.permutation(len(article)),
        1_000_000,
        lambda r: bylines_of(rng, people, author[r]).add_column(0, "article_id", [ids[article[r]]]),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("--scale", type=float, default=1.0)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--graph-only", action="store_true")
    write_corpus(**vars(parser.parse_args()))


if __name__ == "__main__":
    main()
