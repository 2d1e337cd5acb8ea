"""`commfind cluster`: one edge list, one clustering, and no Java."""

from __future__ import annotations

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

import click

from commfind.cli.options import say, settings_options
from commfind.cli.startup import import_igraph_without_plots, rarely_collected
from commfind.errors import CommfindError

if TYPE_CHECKING:
    import pyarrow as pa
    from scipy.sparse import csr_array

    from commfind.algorithms.methods import Clustering
    from commfind.files import File
    from commfind.settings import Settings


@click.command()
@click.argument("edges")
@click.option("--method", metavar="NAME", default="mcl", show_default=True, help="mcl, leiden or graclus.")
@click.option("--weights", is_flag=True, help="The third column holds weights. One named `weight` needs no flag.")
@settings_options
@click.option("--threads", type=click.IntRange(min=1), help="Threads for MCL and Leiden.  [default: every core]")
@click.option("--out", required=True, metavar="FILE.tsv", help="Where to write the rows of id and cluster.")
def cluster(
    edges: str,
    method: str,
    weights: bool,
    config: tuple[str, ...],
    overrides: tuple[str, ...],
    threads: int | None,
    out: str,
) -> None:
    """Cluster one edge list, without Java.

    EDGES is a file, folder or glob with two ids a row. Clusters are numbered from 1, largest first. Where Leiden's
    resolution or Graclus's number of clusters is `match`, as it is by default, MCL runs first.
    """
    with rarely_collected():
        from commfind.settings.loading import load_settings

        _cluster(edges, method, weights, load_settings(config, overrides), threads, out)


def _cluster(edges: str, method: str, weights: bool, settings: Settings, threads: int | None, out: str) -> None:
    from commfind.settings import METHOD_NAMES

    if method not in METHOD_NAMES:
        raise CommfindError(f"--method is {method!r}. Choose one of {', '.join(METHOD_NAMES)}.")
    from commfind.ingest.paths import find_files

    inputs = find_files(edges, note=say)
    target = _checked_target(out, inputs)
    if method == "leiden" and settings.leiden.engine != "native":
        import_igraph_without_plots()

    from commfind import machine
    from commfind.algorithms.graph import is_weighted, size_counts
    from commfind.algorithms.memory import require_memory, shape_of
    from commfind.algorithms.methods import Context, cluster_graph, needs_reference
    from commfind.files import LocalFiles
    from commfind.ingest.edges import read_edges
    from commfind.written import Writer

    if settings.mcl.inflation != "auto" and "split" not in settings.mcl.model_fields_set:
        # Whoever names an inflation expects the clusters of the `mcl` program.
        settings = settings.model_copy(update={"mcl": settings.mcl.model_copy(update={"split": False})})
    names = ["mcl", method] if needs_reference(getattr(settings, method)) else [method]
    ids, adjacency = _graph(read_edges(inputs, settings.input, weights, say), names[0], settings)
    _check_ids(ids)
    if not adjacency.nnz:
        raise CommfindError(f"Every row of {edges} links an id to itself or weighs 0, so there is no graph to cluster.")
    for name in names:
        require_memory(name, getattr(settings, name), shape_of(adjacency), machine.memory())

    size_range, sizes = (settings.selection.min_size, settings.selection.max_size), None
    for name in names:
        context = Context(threads or machine.cores(), _status(name), size_range, sizes, machine.memory())
        try:
            found = cluster_graph(name, adjacency, getattr(settings, name), context)
        finally:
            _status("")("")
        sizes = size_counts(found.labels)
        click.echo(_summary(name, found), err=True)
    Writer(LocalFiles(), say).write(target, _rows(ids, found))
    links = f"{adjacency.nnz // 2:,} {'weighted edges' if is_weighted(adjacency) else 'edges'}"
    click.echo(f"Wrote the clusters of {len(ids):,} nodes, joined by {links}, to {out}", err=True)


def _graph(rows: pa.Table, first_method: str, settings: Settings) -> tuple[pa.Array, csr_array]:
    """The ids and their graph. The first method loads while another thread builds it."""
    import numpy as np
    import pyarrow.compute as pc

    from commfind.algorithms.graph import simple_graph
    from commfind.algorithms.methods import load_method

    weights = np.from_dlpack(rows["weight"].combine_chunks()) if "weight" in rows.column_names else None
    with ThreadPoolExecutor(1) as pool:
        building = pool.submit(simple_graph, rows["citing"], rows["cited"], weights)
        load_method(first_method, getattr(settings, first_method))
    ids, adjacency = building.result()
    if weights is not None:
        links = np.count_nonzero(np.from_dlpack(rows["weight"].filter(pc.not_equal(rows[0], rows[1])).combine_chunks()))
        if repeats := links - adjacency.nnz // 2:
            say(f"Rows that repeat a pair of ids: {repeats:,}. Each pair has the largest of its weights.")
    return ids, adjacency


def _checked_target(out: str, inputs: list[File]) -> str:
    """The file to write, checked before any time goes into clustering."""
    from commfind.files import absolute, is_remote

    target = os.path.realpath(absolute(out))
    if is_remote(out) or out.endswith(os.sep) or (os.path.exists(target) and not os.path.isfile(target)):
        raise CommfindError(f"--out {out} is not a file on this machine. Give a name such as clusters.tsv.")
    if os.path.exists(target) and any(os.path.samefile(target, file.path) for file in inputs):
        raise CommfindError(f"--out {out} is among the input files and would be overwritten. Choose another name.")
    folder = os.path.dirname(target)
    while not os.path.exists(folder):
        folder = os.path.dirname(folder)
    if not (os.path.isdir(folder) and os.access(folder, os.W_OK)):
        raise CommfindError(f"--out {out} cannot be written, since {folder} is no folder that you may write to.")
    return target


def _check_ids(ids: pa.Array) -> None:
    import pyarrow.compute as pc

    if pc.all(pc.ascii_is_printable(ids)).as_py():
        return
    if len(unfit := ids.filter(pc.match_substring_regex(ids, r"[\t\r\n]"))):
        raise CommfindError(f"The id {unfit[0].as_py()!r} holds a tab or line break, which TSV cannot. Remove it.")


def _status(name: str) -> Callable[[str], None]:
    """Rewrites one line of a terminal, and keeps out of log files."""

    def show(text: str) -> None:
        if os.isatty(2):
            click.echo(f"\r\x1b[K{name}: {text}" if text else "\r\x1b[K", err=True, nl=False)

    return show


def _summary(name: str, found: Clustering) -> str:
    chosen = "".join(f" at {key} {found.facts[key]:g}" for key in ("inflation", "resolution") if found.facts.get(key))
    summary = f"{name}: {found.labels.max():,} clusters{chosen}"
    if (split := found.facts.get("split")) and split["clusters"]:
        summary += f", after splitting {split['clusters']:,} above selection.max_size into {split['pieces']:,}"
    if split and split["too_large"]:
        summary += f"; {split['too_large']:,} above selection.max_size could not be split"
    return summary


def _rows(ids: pa.Array, found: Clustering) -> bytes:
    import numpy as np
    import pyarrow as pa
    import pyarrow.compute as pc

    from commfind.algorithms.graph import as_arrow

    # These are made from bytes, since Arrow imports pandas to convert any Python object.
    tab, newline = as_arrow(np.frombuffer(b"\t\n", np.uint8)).view(pa.binary(1)).cast(pa.large_binary())
    numbers = as_arrow(found.labels).cast(pa.string()).cast(pa.large_binary())
    rows = pc.binary_join_element_wise(ids.cast(pa.large_binary()), numbers, tab)
    whole = pc.binary_join(pa.LargeListArray.from_arrays(as_arrow(np.array([0, len(rows)])), rows), newline)
    return whole[0].as_py() + b"\n"
