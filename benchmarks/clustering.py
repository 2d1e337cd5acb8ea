"""`commfind cluster` beside its peers, as whole processes that read the same edge list and write their clusters."""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv
from scipy.sparse import coo_array, csr_array, triu

from benchmarks.bench import COMMFIND, Bench, Line, corpus
from benchmarks.measure import measure
from commfind.algorithms.graclus import normalised_association
from commfind.algorithms.graph import adjacency_of, cpm_quality, index_citations
from commfind.algorithms.leiden import leiden_clusters
from commfind.algorithms.memory import forecast_bytes, shape_of
from commfind.algorithms.shuffle import shuffle_citations
from commfind.ingest.edges import read_edges
from commfind.ingest.paths import find_files
from commfind.settings.inputs import InputSettings
from commfind.settings.loading import load_settings

CWTS = "nl.cwts:networkanalysis:1.3.0"
RESOLUTION = 0.002
MCL_PEER_EDGES = 1_000_000
"""`mcl` is left out on larger graphs, where it takes from a quarter of an hour to many hours."""
NODES_PER_GRACLUS_CLUSTER = 17


@dataclass(frozen=True)
class Graph:
    name: str
    adjacency: csr_array
    file: Path
    """Each edge once, between nodes numbered from 0: the one form that every program reads."""
    shuffled: bool


def mcl_rows(bench: Bench) -> Iterator[Line]:
    for graph in _graphs(bench):
        for inflation in bench.inflations:
            line, ours = _ours(bench, graph, "mcl", f"inflation={inflation:g}")
            yield line
            if bench.peers and graph.adjacency.nnz // 2 <= MCL_PEER_EDGES:
                options = ["--abc", "-I", f"{inflation:g}", "-te", str(bench.threads)]
                measured = measure([_program("mcl"), graph.file, *options, "-o", out := bench.work / "peer.txt"])
                theirs = _mcl_labels(out, len(ours))
                result = f"{theirs.max() + 1:,} clusters; agreement {agreement(ours, theirs):.4%}"
                yield Line(graph.name, f"`mcl -I {inflation:g}`", measured, result, line.measured)


def leiden_rows(bench: Bench) -> Iterator[Line]:
    out, module = bench.work / "peer.txt", [sys.executable, "-m"]
    for graph in _graphs(bench):
        line, labels = _ours(bench, graph, "leiden", f"resolution={RESOLUTION}")
        ours = cpm_quality(graph.adjacency, labels, RESOLUTION)
        yield replace(
            line, result=f"CPM quality {ours:,.0f}; Leiden itself takes {_leiden_seconds(bench, graph):.2f} s"
        )
        if not bench.peers:
            continue
        java = [_program("java"), "-cp", str(_cwts_jar(bench)), "nl.cwts.networkanalysis.run.RunNetworkClustering"]
        peers: dict[str, list[str | Path]] = {
            "CWTS Leiden (Java)": [*java, "-r", str(RESOLUTION), "--seed", "2020", "-o", out, graph.file],
            "igraph, 10 iterations": [*module, "benchmarks.plain_igraph", graph.file, str(RESOLUTION), out],
        }
        if find_spec("cluster_libreville"):
            arguments = [graph.file, str(RESOLUTION), str(bench.threads), out]
            peers["libreville, 2 iterations"] = [*module, "benchmarks.plain_libreville", *arguments]
        else:
            print("The fastest peer is left out. To time it, install sc-cluster-libreville.", file=sys.stderr)
        for name, command in peers.items():
            measured = measure(command)
            theirs = cpm_quality(graph.adjacency, _labels(out), RESOLUTION)
            result = f"CPM quality {theirs:,.0f}; ours is {ours / theirs:.2%} of it"
            yield Line(graph.name, name, measured, result, line.measured)


def graclus_rows(bench: Bench) -> Iterator[Line]:
    for graph in _graphs(bench):
        k = max(1, int(float(f"{graph.adjacency.shape[0] / NODES_PER_GRACLUS_CLUSTER:.2g}")))
        line, labels = _ours(bench, graph, "graclus", f"clusters={k}")
        yield replace(line, result=f"normalised association {normalised_association(graph.adjacency, labels):,.1f}")


def shuffled_rows(bench: Bench) -> Iterator[Line]:
    for graph in _graphs(bench, shuffled=True):
        for inflation in bench.inflations:
            yield _ours(bench, graph, "mcl", f"inflation={inflation:g}")[0]


def agreement(one: np.ndarray, other: np.ndarray) -> float:
    """The share of nodes that lie in their cluster's best-overlapping partner, in the worse of the two directions."""
    overlaps = coo_array((np.ones(len(one)), (one, other))).tocsr()
    return float(min(overlaps.max(axis=0).sum(), overlaps.max(axis=1).sum()) / len(one))


def _graphs(bench: Bench, shuffled: bool = False) -> Iterator[Graph]:
    files = {f"{file.parent.name}/{file.name}": file for file in bench.edge_lists}
    files |= {f"scale {scale:g}": corpus(bench, scale, graph_only=True) / "graph.tsv" for scale in bench.scales}
    for name, file in files.items():
        ids, citing, cited = index_citations(*read_edges(find_files(file), InputSettings()).columns[:2])
        if shuffled:
            citing, cited = shuffle_citations(citing, cited, 2 * len(citing), bench.seed)
        adjacency = adjacency_of(citing, cited, len(ids))
        linked = np.flatnonzero(np.diff(adjacency.indptr))
        adjacency = adjacency[linked][:, linked]
        options = pyarrow.csv.WriteOptions(include_header=False, delimiter="\t")
        pyarrow.csv.write_csv(pa.table(list(triu(adjacency).coords), ["a", "b"]), bench.work / "edges.tsv", options)
        yield Graph(name + ", shuffled" * shuffled, adjacency, bench.work / "edges.tsv", shuffled)


def _ours(bench: Bench, graph: Graph, method: str, setting: str) -> tuple[Line, np.ndarray]:
    out, override = bench.work / "ours.tsv", f"{method}.{setting}"
    options = ["--method", method, "--set", override, "--threads", str(bench.threads)]
    measured = measure([COMMFIND, "cluster", graph.file, *options, "--out", out])
    labels, shape = _labels(out), replace(shape_of(graph.adjacency), shuffled=graph.shuffled)
    forecast = forecast_bytes(method, getattr(load_settings(None, [override]), method), shape)
    return Line(graph.name, f"commfind, `{override}`", measured, f"{labels.max():,} clusters", None, forecast), labels


def _leiden_seconds(bench: Bench, graph: Graph) -> float:
    """Without starting Python, reading and writing. The kernels are loaded already, by `precompile`."""
    started = time.perf_counter()
    leiden_clusters(graph.adjacency, RESOLUTION, threads=bench.threads)
    return time.perf_counter() - started


def _labels(file: Path) -> np.ndarray:
    nodes, clusters = np.loadtxt(file, np.int32, unpack=True)
    return clusters[np.argsort(nodes)]


def _mcl_labels(file: Path, nodes: int) -> np.ndarray:
    labels = np.full(nodes, -1)
    for cluster, line in enumerate(file.read_text().splitlines()):
        labels[np.array(line.split(), int)] = cluster
    return labels


def _cwts_jar(bench: Bench) -> Path:
    jar = bench.work / f"{'-'.join(CWTS.split(':')[1:])}.jar"
    if not jar.exists():
        fetch = [_program("mvn"), "-q", "dependency:copy", f"-Dartifact={CWTS}", f"-DoutputDirectory={bench.work}"]
        subprocess.run(fetch, check=True, stdout=sys.stderr)
    return jar


def _program(name: str) -> str:
    if (path := shutil.which(name)) is None:
        sys.exit(f"A peer needs `{name}`, which is not installed. Install it, or pass --no-peers.")
    return path
