"""The Spark task that gives the related records their topics, their areas and their places on the map."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark.sql import DataFrame
from scipy.sparse import csr_array, triu

from commfind.algorithms.packed import unpack_rows
from commfind.schema.tables import ARTICLE_POSITIONS, ARTICLE_TOPICS, RELATED_ARTICLES, TOPIC_LINKS, TOPICS
from commfind.settings.topics import TopicSettings
from commfind.spark.partitions import map_whole

FOUND = {ARTICLE_TOPICS: "basis", ARTICLE_POSITIONS: "basis", TOPICS: "size", TOPIC_LINKS: "other"}
"""The tables that `place_records` finds, each with the column that is filled in its rows alone."""
LINKS_OF_A_TOPIC = 30
_COLUMNS = {name: kind for table in FOUND for name, kind, _ in table.columns}
_SCHEMA = pa.unify_schemas([table.arrow for table in FOUND])


def place_records(related: DataFrame, settings: TopicSettings, threads: int, highest: dict[str, int]) -> DataFrame:
    """The rows of all the tables in FOUND, from one task.

    In a run that follows another, `related` has the earlier `topic` and `area`, and `highest` their highest numbers.
    """

    def work(rows: pa.Table) -> pa.Table:
        records, relations = read_relations(rows)
        del rows
        pa.default_memory_pool().release_unused()
        found = [_SCHEMA.empty_table(), *place(records, relations, settings, threads, highest)]
        return pa.concat_tables(found, promote_options="permissive").cast(_SCHEMA)

    return map_whole(related.coalesce(1), work, ", ".join(f"`{name}` {kind}" for name, kind in _COLUMNS.items()))


def read_relations(rows: pa.Table) -> tuple[pa.Table, dict[str, csr_array]]:
    """From all the rows of `related_articles`: their other columns in the order of ids, and each basis's matrix."""
    order = pc.sort_indices(rows["article_id"]).to_numpy()
    relations = {basis: unpack_rows(rows[basis], len(rows))[order] for basis in RELATED_ARTICLES.names[1:]}
    return rows.drop_columns(list(relations)).take(order), relations


def place(
    records: pa.Table, relations: dict[str, csr_array], settings: TopicSettings, threads: int, highest: dict[str, int]
) -> list[pa.Table]:
    """The rows of the placed records, of the topics and of their links, or nothing if no record has a topic.

    This empties `relations`, to free their memory.
    """
    from commfind.algorithms.graph import contract, subgraph, without_loops
    from commfind.algorithms.layout import fill_discs, nested_discs
    from commfind.algorithms.nearest import heaviest
    from commfind.topics.following import KEPT, followed_numbers, overlaps
    from commfind.topics.levels import UNPLACED, Grain, find_levels, find_topics
    from commfind.topics.ties import bases_of, related_graph, ties_of

    ties = ties_of(relations)
    relations.clear()
    graph = related_graph(ties)
    is_related = np.diff(graph.indptr) > 0
    old = {kind: records[kind].fill_null(0).to_numpy() * is_related for kind in highest}
    grain = Grain.for_corpus(int(is_related.sum()), settings.granularity)
    earlier = overlaps(np.arange(len(records)), old["topic"]) if old else None
    found = find_topics(graph, grain, settings.seed, threads, earlier)
    if not len(placed := np.flatnonzero(found != UNPLACED)):
        return []
    # With the records in the order of their topics, most neighbours are found in the cache.
    placed = placed[np.argsort(found[placed], kind="stable")]
    bases = bases_of(ties, found)[placed]
    del ties

    graph, topics = subgraph(graph, placed), found[placed] - 1
    links, sizes = without_loops(contract(graph, topics)), np.bincount(topics)
    levels = find_levels(links, sizes, settings.seed, overlaps(topics, old["area"][placed]) if old else None)
    discs = nested_discs(links, sizes, levels)
    points = fill_discs(graph, topics, discs)

    numbers, areas = np.arange(len(sizes)) + 1, levels[-1] + 1
    if old:
        numbers = followed_numbers(overlaps(topics, old["topic"][placed]), highest["topic"])
        areas = followed_numbers(overlaps(levels[-1][topics], old["area"][placed]), highest["area"])[levels[-1]]
        bases[bases == ""] = KEPT
    of_records = {"article_id": records["article_id"].take(placed), "topic": numbers[topics], "area": areas[topics]}
    of_topics = {"topic": numbers, "area": areas, "size": sizes, "radius": discs.radii}
    if len(levels) > 1:
        of_topics["subarea"] = levels[0] + 1
    strongest = heaviest(links, LINKS_OF_A_TOPIC)
    pairs = triu(strongest.maximum(strongest.T))
    lower, higher = np.sort([numbers[pairs.row], numbers[pairs.col]], axis=0)
    return [
        pa.table(of_records | {"basis": bases, "x": points.real, "y": points.imag}),
        pa.table(of_topics | {"x": discs.centres.real, "y": discs.centres.imag}),
        pa.table({"topic": lower, "other": higher, "weight": pairs.data}),
    ]
