"""The neighbour search in Spark. Each task indexes the whole corpus, and searches for its own share of the records."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame
from pyspark.sql import functions as F
from scipy.sparse import csr_array

from commfind.algorithms.packed import pack, unpack
from commfind.schema.tables import RELATED_ARTICLES
from commfind.spark.partitions import map_whole
from commfind.text.term_lists import with_title_twice

_COUNT_BITS = 3
"""A term travels as 32 bits: the end of its hash, and then how often the record uses it, up to 8 times."""
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_ENTRY = np.dtype([("record", np.int32), ("nearness", np.float32)])
_ROWS_AT_ONCE = 100_000


def counted_terms(terms: DataFrame, phrases: bool) -> DataFrame:
    """Each record's distinct `terms` with their counts, which take far less room than its terms in order."""

    def task(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.RecordBatch]:
        return (_count_terms(batch, phrases) for batch in batches)

    return terms.select("article_id", "terms", "title_terms").mapInArrow(task, "article_id string, terms binary")


def related_articles(counted: DataFrame, references: DataFrame, tasks: int, threads: int) -> DataFrame:
    """The table `related_articles`, from every record's counted terms and the pairs of `citing` and `cited` works."""

    def work(rows: pa.Table) -> pa.Table:
        from commfind.topics.relatedness import relate

        task = rows["task"][0].as_py()
        records = rows.select(["article_id", "terms", "citing"]).drop_null()
        pairs = rows.select(["citing", "cited"]).drop_null()
        del rows
        order = pc.sort_indices(records["article_id"]).to_numpy()
        ids, counts = records["article_id"].take(order), _term_counts(records["terms"])[order]
        links = _links(records["citing"].to_numpy()[order], pairs["citing"].to_numpy(), pairs["cited"].to_numpy())
        del records, pairs
        pa.default_memory_pool().release_unused()
        share = slice(task, None, tasks)
        relations = relate(links, counts, share, threads)
        columns = {basis: _packed(near) for basis, near in relations.items()}
        return pa.table({"article_id": ids.take(np.arange(len(ids))[share]), **columns})

    # Works travel as hashes of their ids, and a record's own hash goes in the column `citing`.
    hashed = references.select(*(F.xxhash64(end).alias(end) for end in ("citing", "cited")))
    rows = counted.withColumn("citing", F.xxhash64("article_id")).unionByName(hashed, allowMissingColumns=True)
    for_each_task = rows.withColumn("task", F.explode(F.lit(list(range(tasks))))).repartitionById(tasks, "task")
    return map_whole(for_each_task, work, RELATED_ARTICLES.ddl)


def read_relations(rows: pa.Table) -> tuple[pa.Table, dict[str, csr_array]]:
    """From all the rows of `related_articles`: their other columns in the order of ids, and each basis's matrix."""
    order, relations = pc.sort_indices(rows["article_id"]).to_numpy(), {}
    for basis in RELATED_ARTICLES.names[1:]:
        starts, numbers = unpack(rows[basis])
        entries = numbers.view(_ENTRY)
        matrix = csr_array((entries["nearness"], entries["record"], starts.astype(np.int32)), (len(rows), len(rows)))
        relations[basis] = matrix[order]
    return rows.drop_columns(list(relations)).take(order), relations


def _count_terms(batch: pa.RecordBatch, phrases: bool) -> pa.RecordBatch:
    starts, hashes = unpack(pa.chunked_array([with_title_twice(batch)]))
    records, hashes = np.repeat(np.arange(len(batch), dtype=np.uint64), np.diff(starts)), hashes[starts[0] :]
    if phrases:
        in_a_row = records[1:] == records[:-1]
        hashes = np.concatenate([hashes, (hashes[:-1] * _MIXER + hashes[1:])[in_a_row]])
        records = np.concatenate([records, records[1:][in_a_row]])
    shortened = hashes.astype(np.uint32) << _COUNT_BITS
    keys, counts = np.unique(records << 32 | shortened, return_counts=True)
    counted = keys.astype(np.uint32) | (np.minimum(counts, 2**_COUNT_BITS) - 1).astype(np.uint32)
    starts = np.searchsorted(keys >> 32, np.arange(len(batch) + 1, dtype=np.uint64))
    return pa.record_batch({"article_id": batch["article_id"], "terms": pack(starts, counted)})


def _term_counts(packed: pa.ChunkedArray) -> csr_array:
    starts, counted = unpack(packed, np.uint32)
    columns, terms = pd.factorize(counted >> _COUNT_BITS, sort=True)
    counts = (counted % 2**_COUNT_BITS + 1).astype(np.uint8)
    return csr_array((counts, columns.astype(np.int32), starts.astype(np.int32)), (len(packed), max(len(terms), 1)))


def _links(records: np.ndarray, citing: np.ndarray, cited: np.ndarray) -> csr_array:
    """Which work cites which. The records come first, and the other works follow in the order of their hashes."""
    numbers, works = pd.factorize(np.concatenate([records, citing, cited]))
    places = np.arange(len(works), dtype=np.int32)
    places[len(records) + np.argsort(works[len(records) :])] = places[len(records) :].copy()
    ends = places[numbers[len(records) :]].reshape(2, -1)
    ends = ends[:, ends[0] != ends[1]]
    return csr_array((np.ones(ends.shape[1], bool), tuple(ends)), shape=(len(works), len(works)))


def _packed(near: csr_array) -> pa.ChunkedArray:
    entries = np.empty(near.nnz, _ENTRY)
    entries["record"], entries["nearness"] = near.indices, near.data
    # One array holds at most 2 GB.
    parts = (near.indptr[row : row + _ROWS_AT_ONCE + 1] for row in range(0, near.shape[0], _ROWS_AT_ONCE))
    numbers = entries.view(np.uint64)
    return pa.chunked_array((pack(part - part[0], numbers[part[0] : part[-1]]) for part in parts), pa.binary())
