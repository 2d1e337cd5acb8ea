"""Each article's terms, from its title and abstract."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

import numpy as np
import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.spark.partitions import map_whole
from commfind.tables import IS_NODE, TERMS
from commfind.text.lexicon import Lexicon, expand, inflects, words

CHUNK_BYTES = 48 * 2**20
"""Text to split at once. Larger chunks repeat less of the vocabulary, and take more memory."""


def article_texts(articles: DataFrame, parts: list[str]) -> DataFrame:
    """The nodes that have all of `parts` (title, abstract or both), with those joined as `text`."""
    nodes = articles.where(IS_NODE).dropna(subset=parts)
    return nodes.select("article_id", F.concat_ws(" ", *parts).alias("text"))


def article_terms(texts: DataFrame, lexicon: Lexicon) -> DataFrame:
    """The terms of each text, in order, packed as 64-bit hashes. Hashes need no vocabulary shared between tasks."""

    def task(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for chunk in _chunks(batches):
            offsets, positions, terms = expand(chunk["text"], _terms_of(lexicon))
            buffers = [None, pa.py_buffer(offsets * 8), pa.py_buffer(np.array(terms, np.uint64)[positions])]
            packed = pa.Array.from_buffers(pa.binary(), len(chunk), buffers)
            yield from pa.table([chunk["article_id"], packed], TERMS.names).to_batches()

    return texts.mapInArrow(task, TERMS.ddl)


@lru_cache(maxsize=1)
def _terms_of(lexicon: Lexicon) -> Callable[[str], tuple[int, ...]]:
    """From a token to its terms, with a memory that serves all the tasks of a worker."""
    return lru_cache(maxsize=2**20)(lambda token: tuple(filter(None, map(lexicon.term, words(token)))))


def unpack(terms: pa.ChunkedArray) -> tuple[np.ndarray, np.ndarray]:
    """Offsets and hashes: article i has the terms `hashes[offsets[i]:offsets[i + 1]]`."""
    packed = terms.cast(pa.large_binary()).combine_chunks()
    _, offsets, hashes = packed.buffers()
    starts = np.frombuffer(offsets, np.int64)[packed.offset : packed.offset + len(packed) + 1] // 8
    return starts, np.frombuffer(hashes, np.uint64, count=starts[-1])


def vocabulary(texts: DataFrame) -> DataFrame:
    """Each distinct `word` that a lemmatiser will be asked about."""

    def distinct_words(rows: pa.Table) -> pa.Table:
        found = {
            word.lower().rpartition("-")[2]
            for chunk in _chunks(rows.to_batches())
            for word in expand(chunk[0], words)[2]
        }
        return pa.table({"word": pa.array(filter(inflects, found), pa.string())})

    return map_whole(texts.select("text"), distinct_words, "word string").distinct()


def _chunks(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.Table]:
    held, size = [], 0
    for batch in batches:
        held.append(batch)
        size += batch.nbytes
        if size >= CHUNK_BYTES:
            yield pa.Table.from_batches(held)
            held, size = [], 0
    if size:
        yield pa.Table.from_batches(held)
