"""Each article's terms, from its title and abstract."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from commfind.schema.tables import IS_NODE, TERMS
from commfind.spark.partitions import pack
from commfind.text.lexicon import Lexicon, inflects, words
from commfind.text.token_cache import TokenCache

CHUNK_BYTES = 16 * 2**20
"""Text to translate at once. The cache is indexed anew for each chunk, and a larger one takes more memory."""


def article_texts(articles: DataFrame, parts: list[str], nodes_only: bool = True) -> DataFrame:
    """The articles that have all of `parts` (title, abstract or both), with those joined as `text`."""
    chosen = articles.where(IS_NODE) if nodes_only else articles
    return chosen.dropna(subset=parts).select("article_id", F.concat_ws(" ", *parts).alias("text"))


def article_terms(
    texts: DataFrame, lexicon: Lexicon, then: Callable[[pa.RecordBatch], pa.RecordBatch] = lambda batch: batch
) -> DataFrame:
    """The terms of each text, in order, packed as 64-bit hashes. Hashes need no vocabulary shared between tasks.

    `then` may pack the terms of each batch in another way, before they leave the worker.
    """

    def task(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        for chunk in _chunks(batches):
            offsets, terms = _terms_cache(lexicon).translate(chunk["text"])
            packed = pa.table([chunk["article_id"], pack(offsets, terms.to_numpy())], TERMS.names)
            yield from map(then, packed.to_batches())

    return texts.mapInArrow(task, TERMS.ddl)


@lru_cache(maxsize=1)
def _terms_cache(lexicon: Lexicon) -> TokenCache:
    """All the tasks of a worker share one cache."""
    return TokenCache(lambda token: list(filter(None, map(lexicon.term, words(token)))), pa.uint64())


def vocabulary(texts: DataFrame) -> DataFrame:
    """Each distinct `word` that a lemmatiser will be asked about."""

    def base_words(token: str) -> list[str]:
        return list(filter(inflects, (word.lower().rpartition("-")[2] for word in words(token))))

    def task(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        cache = TokenCache(base_words, pa.string())
        for chunk in _chunks(batches):
            yield pa.record_batch({"word": cache.translate(chunk["text"])[1].unique()})

    return texts.select("text").mapInArrow(task, "word string").distinct()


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
