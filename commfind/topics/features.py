"""What stands for a record in the search for related ones: its terms, and the works that it is linked to.

Each `record` is known by its place in the order of ids. Its `features` are packed numbers in rising order, whose lowest
bits say how often it uses each, up to 8 times.
"""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame
from scipy.sparse import csr_array

from commfind.algorithms.packed import pack, pack_rows, structured, unpack
from commfind.spark.broadcasts import Shared
from commfind.spark.keys import hash_of, hashed
from commfind.spark.partitions import map_chunks, map_entries
from commfind.text.term_lists import with_title_twice

TYPES: dict[str, np.dtype] = {"references": np.dtype(np.uint64), "text": np.dtype(np.uint32)}
"""The type of each basis's features. Two terms that share a hash do little harm, but two works would."""
_COUNT_BITS = 3
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_OUTSIDE, _CITING = 2**59, 2**60
"""Added to the hash of a work without a record, and to the number of a work that cites the record."""
_LINK = np.dtype([("record", np.int32), ("work", np.int64)])


def record_ids(terms: DataFrame) -> DataFrame:
    return terms.select("article_id", hash_of("article_id").alias("hash"))


def record_order(ids: pa.Table) -> pd.Index:
    """From all the rows of `record_ids`: the hash of each record, at its place."""
    return pd.Index(ids["hash"].take(pc.sort_indices(ids["article_id"])).to_numpy())


def term_features(terms: DataFrame, records: Shared[pd.Index], phrases: bool) -> DataFrame:
    """Every record with its `article_id` and its distinct terms, which take far less room than its terms in order."""

    def work(rows: pa.Table) -> pa.Table:
        record = records.value.get_indexer(rows["hash"].to_numpy()).astype(np.int32)
        return pa.table({"record": record, "article_id": rows["article_id"], "features": _counted(rows, phrases)})

    rows = terms.select("article_id", hash_of("article_id").alias("hash"), "terms", "title_terms")
    return map_chunks(rows, work, "record int, article_id string, features binary")


def link_features(references: DataFrame, records: Shared[pd.Index]) -> DataFrame:
    """Each linked record with the works that it cites, itself, and the works that cite it.

    `references` has pairs of `citing` and `cited` works. The column `citations` lists the cited records alone.
    """
    return map_entries(
        hashed(references, "citing", "cited"),
        lambda pairs: _links(pairs, records.value),
        _LINK,
        lambda links: _link_lists(links, len(records.value)),
        "record int, features binary, citations binary",
    )


def unpack_features(packed: pa.ChunkedArray, kind: np.dtype) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The offsets of the records, their features, and how often each is used."""
    starts, numbers = unpack(packed, kind)
    return starts, numbers >> _COUNT_BITS, numbers.astype(np.uint8) % 2**_COUNT_BITS + 1


def _counted(rows: pa.Table, phrases: bool) -> pa.Array:
    starts, hashes = unpack(with_title_twice(rows))
    records = np.repeat(np.arange(len(rows), dtype=np.uint64), np.diff(starts))
    if phrases:
        in_a_row = records[1:] == records[:-1]
        hashes = np.concatenate([hashes, (hashes[:-1] * _MIXER + hashes[1:])[in_a_row]])
        records = np.concatenate([records, records[1:][in_a_row]])
    shortened = hashes.astype(np.uint32) << _COUNT_BITS
    keys, counts = np.unique(records << 32 | shortened, return_counts=True)
    counted = keys.astype(np.uint32) | (np.minimum(counts, 2**_COUNT_BITS) - 1).astype(np.uint32)
    return pack(np.searchsorted(keys, np.arange(len(rows) + 1, dtype=np.uint64) << 32), counted)


def _links(pairs: pa.Table, records: pd.Index) -> np.ndarray:
    """Each pair once for each of its ends that is a record."""
    hashes = np.array([pairs[end].to_numpy() for end in ("citing", "cited")])
    hashes = hashes[:, hashes[0] != hashes[1]]
    places = records.get_indexer(hashes.ravel()).reshape(hashes.shape)
    citing, cited = np.where(places >= 0, places, _OUTSIDE + hashes % _OUTSIDE)
    is_record = places.ravel() >= 0
    return structured(_LINK, places.ravel()[is_record], np.concatenate([cited, _CITING + citing])[is_record])


def _link_lists(links: np.ndarray, total: int) -> pa.Table:
    """From all the links of some of the `total` records."""
    row, records = pd.factorize(links["record"])
    works, column = np.unique(np.concatenate([links["work"], records]), return_inverse=True)
    row = np.concatenate([row, np.arange(len(records))])
    linked = csr_array((np.ones(len(row), bool), (row, column)), shape=(len(records), len(works)))
    work = works[linked.indices]
    cited = np.flatnonzero((work < total) & (work != np.repeat(records, np.diff(linked.indptr))))
    citations = csr_array(
        (np.ones(len(cited)), work[cited], np.searchsorted(cited, linked.indptr)), (len(records), total)
    )
    features = pack(linked.indptr, work.astype(np.uint64) << _COUNT_BITS)
    return pa.table({"record": records, "features": features, "citations": pack_rows(citations)})
