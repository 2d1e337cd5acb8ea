"""A stored run small enough to check by eye. Every title and name is invented, and many are awkward on purpose.

Clusters 1 (a1-a5), 2 (b1-b4) and 3 (c1-c3) are in range; 4 (d1, d2) is too small, and 5 (s1) is a singleton.
Cluster 2 is selected and 1 is convergent. It is stored in format 1, so later columns are null.
"""

import json

import pyarrow as pa
import pyarrow.parquet as pq
from click.testing import CliRunner

from commfind import cli
from commfind.opening import open_run
from commfind.schema.tables import TABLES
from commfind.settings import Settings

SCRIPT = '</script><img src=x onerror="window.injected=1"> & "quoted" <b>bold</b>'
FORMULA = "=SUM(A1)"
CHINESE = "量子引力的全息原理"
ACCENTED = "Núñez, Zoë"
MARKUP = "[bold]O'Neil[/bold] <i>\x1b[31m"

TEXT = ("labels", "coherence")
AUTHORS = ("authorships", "author_tiers", "cluster_authors", "authors", "author_summary")
EXTRAS = ("slice_matches", "null_model", "stability", "article_pagerank", "author_pagerank")

_MEMBERS = {1: "a1 a2 a3 a4 a5", 2: "b1 b2 b3 b4", 3: "c1 c2 c3", 4: "d1 d2", 5: "s1"}
_CITATIONS = (
    "a2 a1, a3 a1, a4 a1, a3 a2, a5 a2, a5 a4, b2 b1, b3 b1, b4 b1, b3 b2, b4 b2, b4 b3, c2 c1, c3 c1, d2 d1, "
    "b2 a1, b3 a2, c2 b1, d1 a1, a2 s1, b2 s1, c3 s1"
)
_TITLES = {"b1": FORMULA, "b2": SCRIPT, "a1": CHINESE, "c1": "Tidal pools, revisited", "s1": "A handbook of methods"}
_NAMES = {"zoe": ACCENTED, "wang": "王小明", "x/#1": SCRIPT, "oneil": MARKUP, "eq": FORMULA}
_BYLINES = {"a1": "zoe wang", "a2": "wang", "a3": "oneil", "b1": "eq x/#1", "b2": "zoe eq", "b4": "oneil", "d1": "zoe"}


def _rows():
    citations = [pair.split() for pair in _CITATIONS.split(", ")]
    citing, cited = zip(*citations, strict=True)
    members = [(article, cluster) for cluster, listed in _MEMBERS.items() for article in listed.split()]
    return {
        "articles": [
            (a, 2000 + int(a[1]), _TITLES.get(a, f"Study {a}"), None, "10.1000/a<1>#x" if a == "b1" else None, True,
             cited.count(a), citing.count(a))
            for a, _ in members
        ],
        "citations": [(*pair, False) for pair in citations],
        "cluster_citations": [("abcd".index(a[0]) + 1, a, b) for a, b in citations if a[0] == b[0]],
        "memberships": [("mcl", a, cluster) for a, cluster in members]
        + [("leiden", a, 1 if cluster in (1, 3, 4, 5) else 2) for a, cluster in members],
        "clusters": [
            ("mcl", 1, 5, 6, 4, 16, 0.25, 1.2, 0.5), ("mcl", 2, 4, 6, 4, 16, 0.25, 1.5, 0.5),
            ("mcl", 3, 3, 2, 2, 6, 1 / 3, 2 / 3, 1.0), ("mcl", 4, 2, 1, 1, 3, 1 / 3, 0.5, 1.0),
            ("mcl", 5, 1, 0, 3, 3, 1.0, 0.0, None),
            ("leiden", 1, 11, 12, 4, 28, 0.25, 12 / 11, 0.4), ("leiden", 2, 4, 6, 4, 16, 0.25, 1.5, 0.5),
        ],
        "matches": [(1, 1, 5, 5 / 11), (2, 2, 4, 1.0), (3, 1, 3, 3 / 11), (4, 1, 2, 2 / 11), (5, 1, 1, 1 / 11)],
        "communities": [
            (1, 5, 1.2, 0.25, 1, 5 / 11, False, True, False), (2, 4, 1.5, 0.25, 2, 1.0, False, True, True),
            (3, 3, 2 / 3, 1 / 3, 1, 3 / 11, True, False, False),
        ],
        "cluster_links": [(2, 1, 2), (3, 2, 1), (4, 1, 1), (1, 5, 1), (2, 5, 1), (3, 5, 1)],
        "singletons": [("s1", 3, 3)],
        "profiles": [(1, 2001, 2003.0, 2005, 2, 2), (2, 2001, 2002.5, 2004, 1, 2), (3, 2001, 2002.0, 2003, 2, 1)],
        "article_tiers": [
            (1, "a1", 3, 1, 1), (1, "a2", 2, 2, 2), (1, "a4", 1, 2, 3), (1, "a3", 0, 3, 4), (1, "a5", 0, 3, 5),
            (2, "b1", 3, 1, 1), (2, "b2", 2, 2, 2), (2, "b3", 1, 2, 3), (2, "b4", 0, 3, 4),
            (3, "c1", 2, 1, 1), (3, "c2", 0, 3, 2), (3, "c3", 0, 3, 3), (4, "d1", 1, 2, 1), (4, "d2", 0, 3, 2),
        ],
        "labels": [(1, f"holography; {CHINESE}", "holography; black holes"), (2, SCRIPT, f"{FORMULA}; tachyons")],
        "coherence": [("mcl", 1, 5, 0.4, 0.5, 0.1), ("mcl", 2, 4, 0.51, 0.5, -0.01), ("leiden", 2, 4, 0.2, 0.5, 0.3)],
        "authorships": [
            (a, author, _NAMES[author], place)
            for a, team in _BYLINES.items() for place, author in enumerate(team.split(), 1)
        ],
        "author_tiers": [
            (cluster, author, _NAMES[author], *facts)
            for cluster, author, *facts in [
                (1, "wang", 1, 1, 2, 5, 4, 2002, 1), (1, "zoe", 1, 2, 1, 3, 3, 2001, 1),
                (1, "oneil", 3, 3, 1, 0, 0, 2003, 2),
                (2, "eq", 1, 1, 2, 5, 4, 2002, 1), (2, "x/#1", 1, 2, 1, 3, 3, 2001, 1),
                (2, "zoe", 2, 3, 1, 2, 2, 2002, 1), (2, "oneil", 3, 4, 1, 0, 0, 2004, 2),
                (4, "zoe", 2, 1, 1, 1, 1, 2001, 1),
            ]
        ],
        "cluster_authors": [
            (1, 3, 2, 0, 1, 4 / 3, 3, 0, 8 / 3, 2, 2), (2, 4, 2, 1, 1, 1.25, 4, 0, 2.5, 2, 3),
            (4, 1, 0, 1, 0, 1.0, 1, 0, 1.0, 1, 1),
        ],
        "authors": [
            (author, _NAMES[author], *facts)
            for author, *facts in [
                ("zoe", 3, 8, 2, 3, 1, 2, 0, 0), ("wang", 2, 8, 1, 1, 1, 0, 0, 0), ("eq", 2, 6, 2, 1, 1, 0, 0, 0),
                ("x/#1", 1, 4, 1, 1, 1, 0, 0, 0), ("oneil", 2, 0, 0, 2, 0, 0, 2, 0),
            ]
        ],
        "author_summary": [
            ("convergent", "tier1", 5, 0, 1.0, 0.8, 1, 0.8, 0.0, 0.0),
            ("convergent", "clusters", 5, 1, 1.0, 1.4, 2, 0.6, 0.4, 0.0),
            ("all", "clusters", 5, 1, 1.0, 1.6, 3, 0.6, 0.4, 0.0),
        ],
        "slice_matches": [(1, 2001, 1, 0.95, 1, 0.5, False), (2, 2002, 1, 1.0, 1, 1.0, True)],
        "null_model": [
            ("mcl", 1, False, 5, 0.25, 0.1), ("mcl", 2, False, 4, 0.25, -0.01), ("mcl@shuffled", 1, True, 4, 0.8, None),
        ],
        "stability": [(1, 0.5), (2, 1.0), (3, 0.0)],
        "article_pagerank": [(a, 2.5 if a == "b1" else 0.5) for a, _ in members],
        "author_pagerank": [(author, 1.25) for author in _NAMES],
    }  # fmt: skip


def _manifest(rows):
    communities = rows["communities"]
    steps = {
        "in range": communities,
        "convergent": [row for row in communities if row[7]],
        "selected": [row for row in communities if row[8]],
    }
    funnel = [("articles", None, 15), ("clusters", 5, 15)]
    funnel += [(step, len(kept), sum(row[1] for row in kept)) for step, kept in steps.items()]
    settings = Settings.model_validate({"selection": {"min_size": 3, "max_size": 10}})
    return {
        "format_version": 1,
        "commfind": "0.1.0",
        "finished": "2026-01-02T03:04:05+00:00",
        "settings": settings.model_dump(mode="json"),
        "libraries": {"pyspark": "4.1.2"},
        "inputs": [{"role": "citations", "path": "/private/folder/<cites>.csv", "size": 2048, "changed": 0}],
        "synthetic": True,
        "counts": {"records": 16, "seeds": 15, "nodes": 15, "citations": 22, "edges": 22},
        "dropped": {"repeated citations": 3, "self-citations": 0},
        "reading": {"references": 40, "matched_references": 25, "match_rate": 0.625},
        "notes": ["No abstracts were given, so titles serve as text."],
        "thresholds": {"jaccard": 0.36, "ienr": 1.49} if communities else {"jaccard": None, "ienr": None},
        "funnel": [{"step": s, "clusters": c, "articles": a, "share": a / 15} for s, c, a in funnel],
        "clusterings": {
            "mcl": {"clusters": 5, "digest": "m", "inflation": 1.7, "probes": [
                {"inflation": 2.0, "share_in_range": 0.2}, {"inflation": 1.7, "share_in_range": 0.8}]},
            "leiden": {"clusters": 2, "digest": "l", "resolution": 0.03, "probes": [
                {"resolution": 0.03, "distance": 0.4}, {"resolution": 0.01, "distance": 0.9}]},
        },
        "timings": {"graph": 1.5},
        "tables": {},
        "folders": {},
        "outputs": [],
    }  # fmt: skip


def tiny_run(folder, without=(), **replaced):
    """Store the run in `folder`, without some tables or with other rows for them, and open it."""
    rows = _rows() | replaced
    manifest = _manifest(rows)
    if "slice_matches" not in without:
        manifest["slice_protocol"] = {"in_range": 3, "kept": 1, "same_jaccard_with_secondary": 1}
    for name in rows.keys() - set(without):
        table, path = TABLES[name], folder / "tables" / name / "key" / "part.parquet"
        path.parent.mkdir(parents=True)
        records = [dict(zip(table.names, row, strict=False)) for row in rows[name]]
        pq.write_table(pa.Table.from_pylist(records, table.arrow), path)
        manifest["tables"][name] = [f"tables/{name}/key"]
        manifest["folders"][f"tables/{name}/key"] = {"files": {path.name: path.stat().st_size}, "digest": name}
    (folder / "run.json").write_text(json.dumps(manifest))
    return open_run(folder)


def bare_run(folder):
    """The run as a citations table alone would give it: no text, years or authors."""
    articles = [(row[0], None, None, None, None, *row[5:]) for row in _rows()["articles"]]
    profiles = [(row[0], None, None, None, *row[4:]) for row in _rows()["profiles"]]
    return tiny_run(folder, (*TEXT, *AUTHORS, *EXTRAS), articles=articles, profiles=profiles)


def empty_run(folder):
    """A run with no cluster in the size range."""
    return tiny_run(folder, EXTRAS, communities=[], labels=[], profiles=[], cluster_links=[], author_summary=[])


def commfind(*arguments):
    """What a command prints, with each run of white space as one space."""
    result = CliRunner(env={"COLUMNS": "200"}).invoke(cli.commfind, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return " ".join(result.output.split())
