"""Each article's terms, from its title and abstract."""

from collections.abc import Iterable, Iterator

import pyarrow as pa
from pyspark.sql import DataFrame

from commfind.schema.tables import IS_NODE, TERMS
from commfind.spark.partitions import chunks, map_chunks
from commfind.text.lexicon import Lexicon, inflects, words
from commfind.text.term_lists import with_terms
from commfind.text.token_cache import TokenCache


def article_terms(articles: DataFrame, parts: list[str], nodes_only: bool, lexicon: Lexicon) -> DataFrame:
    """The table `terms`. Coherence is measured on the records that have all of `parts`: title, abstract or both."""
    conditions = [*(f"{part} IS NOT NULL" for part in parts), *([IS_NODE] if nodes_only else [])]
    for_coherence = f"{' AND '.join(conditions)} AS for_coherence"
    texts = articles.where("has_record").selectExpr("article_id", "title", "abstract", for_coherence)
    return map_chunks(texts, lambda rows: with_terms(rows, lexicon).select(TERMS.names), TERMS.ddl)


def vocabulary(texts: DataFrame) -> DataFrame:
    """Each distinct `word` that a lemmatiser will be asked about."""

    def base_words(token: str) -> list[str]:
        return list(filter(inflects, (word.lower().rpartition("-")[2] for word in words(token))))

    def task(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        cache = TokenCache(base_words, pa.string())
        for chunk in chunks(batches):
            yield pa.record_batch({"word": cache.translate(chunk["text"])[1].unique()})

    return texts.select("text").mapInArrow(task, "word string").distinct()
