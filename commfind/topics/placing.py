"""The Spark task that gives the related records their topics, their areas and their places on the map."""

import numpy as np
import pyarrow as pa
from pyspark.sql import DataFrame
from scipy.sparse import csr_array, triu

from commfind.schema.tables import ARTICLE_POSITIONS, ARTICLE_TOPICS, TOPIC_LINKS, TOPICS
from commfind.settings.topics import TopicSettings
from commfind.spark.partitions import map_whole
from commfind.topics.search import read_relations

FOUND = {ARTICLE_TOPICS: "basis", ARTICLE_POSITIONS: "basis", TOPICS: "size", TOPIC_LINKS: "other"}
"""The tables that `place_records` finds, each with the column that is filled in its rows alone."""
LINKS_OF_A_TOPIC = 30
_COLUMNS = {name: kind for table in FOUND for name, kind, _ in table.columns}
_SCHEMA = pa.unify_schemas([table.arrow for table in FOUND])


def place_records(related: DataFrame, settings: TopicSettings, threads: int) -> DataFrame:
    """The rows of all the tables in FOUND, from one task."""

    def work(rows: pa.Table) -> pa.Table:
        ids, relations = read_relations(rows)
        del rows
        pa.default_memory_pool().release_unused()
        found = [_SCHEMA.empty_table(), *place(ids, relations, settings, threads)]
        return pa.concat_tables(found, promote_options="permissive").cast(_SCHEMA)

    return map_whole(related.coalesce(1), work, ", ".join(f"`{name}` {kind}" for name, kind in _COLUMNS.items()))


def place(
    ids: pa.ChunkedArray, relations: dict[str, csr_array], settings: TopicSettings, threads: int = 1
) -> list[pa.Table]:
    """The rows of the placed records, of the topics and of their links, or nothing if no record has a topic."""
    from commfind.algorithms.graph import contract, without_loops
    from commfind.algorithms.layout import fill_discs, nested_discs
    from commfind.algorithms.nearest import heaviest
    from commfind.topics.levels import UNPLACED, Grain, find_levels, find_topics
    from commfind.topics.relatedness import bases_of, related_graph

    graph = related_graph(relations)
    related = int(np.count_nonzero(np.diff(graph.indptr)))
    numbers = find_topics(graph, Grain.for_corpus(related, settings.granularity), settings.seed, threads)
    placed = np.flatnonzero(numbers != UNPLACED)
    if not len(placed):
        return []
    bases = bases_of(relations, numbers)[placed]
    numbers, topics, sizes = np.unique(numbers[placed], return_inverse=True, return_counts=True)
    graph = graph[placed][:, placed]
    links = without_loops(contract(graph, topics))
    levels = find_levels(links, sizes, settings.seed)
    discs = nested_discs(links, sizes, levels)
    points = fill_discs(graph, topics, discs)
    strongest = heaviest(links, LINKS_OF_A_TOPIC)
    pairs = triu(strongest.maximum(strongest.T))

    areas = levels[-1] + 1
    of_records = {"article_id": ids.take(placed), "topic": numbers[topics], "area": areas[topics], "basis": bases}
    of_topics = {"topic": numbers, "area": areas, "size": sizes, "radius": discs.radii}
    if len(levels) > 1:
        of_topics["subarea"] = levels[0] + 1
    return [
        pa.table(of_records | {"x": points.real, "y": points.imag}),
        pa.table(of_topics | {"x": discs.centres.real, "y": discs.centres.imag}),
        pa.table({"topic": numbers[pairs.row], "other": numbers[pairs.col], "weight": pairs.data}),
    ]
