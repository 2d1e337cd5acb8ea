"""The tiny run with topics and areas added, in the present format.

Topic 1 (a1-a5, d1, d2) and topic 2 (b1-b4) make area 1, and topic 4 (c1-c3) is area 2. No topic has the number 3, and
s1 has no topic.
"""

import json

import pyarrow as pa
import pyarrow.parquet as pq

from commfind.opening import open_run
from commfind.schema.manifest import FORMAT_VERSION
from commfind.schema.tables import TABLES
from tests.tiny_run import FORMULA, SCRIPT, tiny_run

_TOPICS = {1: "a1 a2 a3 a4 a5 d1 d2", 2: "b1 b2 b3 b4", 4: "c1 c2 c3"}
_AREA_OF = {1: 1, 2: 1, 4: 2}
_PLACED = [(article, topic, _AREA_OF[topic]) for topic, listed in _TOPICS.items() for article in listed.split()]
_EMERGING, _STEADY = ("emerging", 4.0, 0.8, 0.2, 2004, 2001, 0.001), ("steady", 1.0, 0.2, 0.2, 2004, 2003, 0.6)


def _tiers(column):
    members = {}
    for placed in _PLACED:
        members.setdefault(placed[column], []).append(placed[0])
    return [(n, id_, 0, min(rank, 3), rank) for n, ids in members.items() for rank, id_ in enumerate(ids, 1)]


def _rows(citations):
    return {
        ("article_topics", None): [(*placed, "text") for placed in _PLACED],
        ("topics", None): [(1, 1, 7, None, -0.5, 0.0), (2, 1, 4, None, 0.0, 0.5), (4, 2, 3, None, 0.5, 0.0)],
        ("topic_links", None): [(1, 2, 2.5), (1, 4, 0.25), (2, 4, 0.5)],
        ("article_positions", None): [(placed[0], n / 20, -n / 20) for n, placed in enumerate(_PLACED)],
        ("memberships", None): [("topic", id_, topic) for id_, topic, _ in _PLACED]
        + [("area", id_, area) for id_, _, area in _PLACED],
        ("labels", "topic"): [(1, "holography", "holography; branes", 0.5), (2, SCRIPT, FORMULA, 1.0)],
        ("labels", "area"): [(1, "strings", "strings", 0.5), (2, FORMULA, FORMULA, 1.0)],
        ("profiles", "topic"): [
            (1, 2001, 2002.0, 2005, *((2, 2) if citations else (None, None)), None, None, *_EMERGING),
            (2, 2001, 2002.5, 2004, *((1, 2) if citations else (None, None)), None, None, *_STEADY),
            (4, 2001, 2002.0, 2003),
        ],
        ("profiles", "area"): [(1, 2001, 2002.0, 2005, None, None, None, None, *_STEADY), (2, 2001, 2002.0, 2003)],
        ("cluster_links", "topic"): [(2, 1, 2)] if citations else [],
        ("article_tiers", "topic"): _tiers(1),
        ("article_tiers", "area"): _tiers(2),
        ("organisations", None): [("funder", "Tide Trust", 3, 6, 15)],
        ("leading_organisations", "topic"): [(1, "funder", 1, "Tide Trust", 3, 3, 7, 1.0, 0.5, 2.0)],
        ("outside_works", "topic"): [(1, 1, "roe", "Roe J, 1901, TIDES", 4), (1, 2, "10.1000/old", None, 2)],
    }  # fmt: skip


def field_run(folder, communities=True, max_size=10):
    """Store the run and open it. Without `communities`, it is a run on records that have no references."""
    profiles = [(1, 2001, 2003.0, 2005, 2, 2, 1, 1.0), (2, 2001, 2002.5, 2004, 1, 2, 2, 1.0), (3, 2001, 2002.0, 2003)]
    if communities:
        listed = [(2, 4, 1.5, 0.25, 2, 1.0, False, True, True), (3, 3, 2 / 3, 1 / 3, 1, 3 / 11, True, False, False)]
        listed += [(1, 5, 1.2, 0.25, 1, 5 / 11, False, True, False)] if max_size >= 5 else []
        manifest = tiny_run(folder, profiles=profiles, communities=listed).manifest
    else:
        manifest = tiny_run(folder, citations=[]).manifest
        manifest |= {"funnel": [], "thresholds": {}, "clusterings": {}}
        manifest["tables"] = {name: manifest["tables"][name] for name in ("articles", "citations", "authorships")}
        del manifest["slice_protocol"]
    manifest |= {"format_version": FORMAT_VERSION, "notes": []}
    manifest["settings"]["selection"]["max_size"] = max_size
    for (name, kind), rows in _rows(communities).items():
        table, place = TABLES[name], f"tables/{name}/{kind}"
        (path := folder / place / "part.parquet").parent.mkdir(parents=True)
        pq.write_table(
            pa.Table.from_pylist([dict(zip(table.names, row, strict=False)) for row in rows], table.arrow), path
        )
        stored = table.of_all_kinds.name if kind else name
        manifest["tables"][stored] = [*manifest["tables"].get(stored, []), place]
        manifest["folders"][place] = {"files": {path.name: path.stat().st_size}, "digest": place, "kind": kind}
    (folder / "run.json").write_text(json.dumps(manifest))
    return open_run(folder)
