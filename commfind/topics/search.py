"""The search for related records, in Spark.

For references and then for text, it counts the holders of each feature, lists the heaviest of them in an index, and
looks each record up there. Every step is spread over the executors, which share only the weights and the index.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F
from scipy.sparse import csr_array

from commfind.algorithms.packed import pack, pack_rows, structured, unpack, unpack_rows
from commfind.algorithms.scaling import scaled, shares, unit_rows
from commfind.spark.broadcasts import Shared
from commfind.spark.partitions import map_chunks, map_entries
from commfind.topics import features
from commfind.topics.effort import Effort
from commfind.topics.weighting import Weighting, is_telling, sureness

TEACHERS, NEIGHBOURS_OF_A_TEACHER = 50_000, 10
"""The worth of the terms is learnt from at most about this many records, and from this many neighbours of each."""
_COUNT = np.dtype([("feature", np.uint64), ("holders", np.int32)])
_HOLDING = np.dtype([("feature", np.int32), ("record", np.int32), ("weight", np.float32)])


class Scratch(Protocol):
    """Where the results of the steps wait for the later ones."""

    def keep(self, frame: DataFrame) -> DataFrame: ...

    def fetch(self, frame: DataFrame) -> pa.Table: ...

    def share[Value](self, value: Value) -> Shared[Value]: ...


def related_articles(terms: DataFrame, references: DataFrame, scratch: Scratch) -> DataFrame:
    """The table `related_articles`, from every record's `terms` and the pairs of `citing` and `cited` works."""
    order = features.record_order(scratch.fetch(features.record_ids(terms)))
    records, total = scratch.share(order), len(order)
    search = _Search(scratch, total, Effort.for_corpus(total))

    linked = scratch.keep(features.link_features(references, records))
    by_rarity = Weighting.by_rarity(*search.telling_features(linked, "references"), total)
    by_references = scratch.keep(search.neighbours(linked, "references", by_rarity))

    counted = scratch.keep(features.term_features(terms, records, search.effort.phrases))
    telling, holders = search.telling_features(counted, "text")
    by_worth = Weighting.by_rarity(telling, holders, total).taught(
        holders / total, *search.teachers(counted, by_references)
    )
    related = search.neighbours(counted, "text", by_worth).join(by_references, on="record", how="left")
    return related.withColumns({name: F.coalesce(name, F.lit(b"")) for name in ("citations", "references")})


@dataclass(frozen=True)
class _Search:
    """The steps. Their `rows` each have a `record` and its `features`."""

    scratch: Scratch
    records: int
    effort: Effort

    def telling_features(self, rows: DataFrame, basis: str) -> tuple[np.ndarray, np.ndarray]:
        """The features that relate records, in rising order, and how many records have each."""
        kind, records = features.TYPES[basis], self.records

        def count(some: pa.Table) -> np.ndarray:
            _, held, _ = features.unpack_features(some["features"], kind)
            return structured(_COUNT, *np.unique(held, return_counts=True))

        def add_up(counts: np.ndarray) -> pa.Table:
            distinct, which = np.unique(counts["feature"], return_inverse=True)
            holders = np.bincount(which, counts["holders"])
            return _as_one_row(structured(_COUNT, distinct, holders)[is_telling(holders, records)])

        found = self._fetch(map_entries(rows.select("features"), count, _COUNT, add_up, "entries binary"), _COUNT)
        order = np.argsort(found["feature"])
        return found["feature"][order].astype(kind), found["holders"][order]

    def neighbours(self, rows: DataFrame, basis: str, weighting: Weighting) -> DataFrame:
        """The rows with a column named after the basis in place of `features`. It lists the nearest other records."""
        weights, effort = self.scratch.share(weighting), self.effort
        index = self.scratch.share(self._index(rows, weights, len(weighting.features)))

        def look_up(some: pa.Table) -> pa.Table:
            from commfind.algorithms.nearest import nearest

            weighted = weights.value.weighted(some["features"])
            found = nearest(_vectors(weighted, effort), some["record"].to_numpy(), index.value, effort.neighbours)
            nearness = scaled(shares(found), rows=sureness(basis, weighted))
            return some.drop_columns("features").append_column(basis, pack_rows(nearness))

        return map_chunks(rows, look_up, f"{rows.drop('features').schema.toDDL()}, `{basis}` binary")

    def teachers(self, terms: DataFrame, by_references: DataFrame) -> tuple[pa.ChunkedArray, csr_array]:
        """The terms of a sample of records and of their nearest by references, and the nearness among all of those."""
        from commfind.algorithms.nearest import heaviest

        is_teacher = F.col("record") % (1 + self.records // TEACHERS) == 0
        sample = self.scratch.fetch(by_references.where(is_teacher).select("record", "references"))
        near = heaviest(unpack_rows(sample["references"], self.records), NEIGHBOURS_OF_A_TEACHER).tocoo()
        ends = np.concatenate([sample["record"].to_numpy()[near.row], near.col])
        needed, places = np.unique(ends, return_inverse=True)
        wanted = self.scratch.share(needed)

        def pick(some: pa.Table) -> pa.Table:
            return some.filter(np.isin(some["record"].to_numpy(), wanted.value))

        found = self.scratch.fetch(map_chunks(terms.select("record", "features"), pick, "record int, features binary"))
        among = csr_array((near.data, tuple(np.split(places, 2))), shape=(len(needed), len(needed)))
        return found.sort_by("record")["features"], among

    def _index(self, rows: DataFrame, weights: Shared[Weighting], feature_count: int) -> csr_array:
        """A row for each feature, with its heaviest holders."""
        shape, effort = (feature_count, self.records), self.effort

        def holdings(some: pa.Table) -> np.ndarray:
            held = _vectors(weights.value.weighted(some["features"]), effort).tocoo()
            return structured(_HOLDING, held.col, some["record"].to_numpy()[held.row], held.data)

        def by_feature(held: np.ndarray) -> csr_array:
            return csr_array((held["weight"], (held["feature"], held["record"])), shape=shape)

        def heaviest_holders(held: np.ndarray) -> pa.Table:
            from commfind.algorithms.nearest import heaviest

            best = heaviest(by_feature(held), effort.holders).tocoo()
            return _as_one_row(structured(_HOLDING, best.row, best.col, best.data))

        listed = map_entries(rows.select("record", "features"), holdings, _HOLDING, heaviest_holders, "entries binary")
        return by_feature(self._fetch(listed, _HOLDING))

    def _fetch(self, frame: DataFrame, kind: np.dtype) -> np.ndarray:
        return unpack(self.scratch.fetch(frame)["entries"], kind)[1]


def _vectors(weighted: csr_array, effort: Effort) -> csr_array:
    from commfind.algorithms.nearest import heaviest

    return unit_rows(heaviest(weighted, effort.features))


def _as_one_row(entries: np.ndarray) -> pa.Table:
    return pa.table({"entries": pack(np.array([0, len(entries)]), entries)})
