"""`commfind export`: networks for VOSviewer, Gephi and Cytoscape, and the whole table of articles."""

from __future__ import annotations

from pathlib import PurePosixPath
from typing import TYPE_CHECKING

import click

from commfind.cli.options import say
from commfind.cli.startup import import_igraph_without_plots
from commfind.errors import CommfindError

if TYPE_CHECKING:
    from commfind.results.graphs import Graph
    from commfind.results.reader import Run

_SUFFIXES = {"vosviewer": ".json", "graphml": ".graphml"}


@click.command()
@click.argument("folder", metavar="DIR")
@click.option("--map", "map_name", type=click.Choice(["topics", "articles", "communities"]), help="Only this map.")
@click.option(
    "--colour",
    "--color",
    type=click.Choice(["area", "topic"]),
    default="area",
    show_default=True,
    help="What colours the maps of topics and of articles.",
)
@click.option(
    "--limit",
    type=click.IntRange(1, 10**9),
    default=50_000,
    show_default=True,
    metavar="N",
    help="The most records on the map of articles.",
)
@click.option(
    "--stage",
    type=click.Choice(["selected", "convergent", "all"]),
    default="convergent",
    show_default=True,
    help="The communities on their map.",
)
@click.option("--cluster", type=int, metavar="NUMBER", help="This cluster's networks, in place of the maps.")
@click.option("--topic", type=int, metavar="NUMBER", help="This topic's networks, in place of the maps.")
@click.option(
    "--network",
    type=click.Choice(["citations", "neighbour", "authors", "coauthors"]),
    help="With --cluster or --topic: only this network.",
)
@click.option("--table", type=click.Choice(["articles"]), help="All rows of articles.csv, in place of the maps.")
@click.option("--format", "form", type=click.Choice(list(_SUFFIXES)), help="Only this format.")
@click.option(
    "--out", metavar="PATH", help="A local folder, or one .json, .graphml or .csv file.  [default: DIR/exports]"
)
def export(
    folder: str,
    map_name: str | None,
    colour: str,
    limit: int,
    stage: str,
    cluster: int | None,
    topic: int | None,
    network: str | None,
    table: str | None,
    form: str | None,
    out: str | None,
) -> None:
    """Write maps and networks for VOSviewer, Gephi and Cytoscape."""
    import_igraph_without_plots()

    from commfind.files import absolute, local_only
    from commfind.opening import open_run
    from commfind.outputs.exports.folder import exports_folder
    from commfind.outputs.exports.graphml import graphml
    from commfind.outputs.exports.vosviewer import VOSVIEWER_MIN_ITEMS, vosviewer_json
    from commfind.outputs.spreadsheet import csv_bytes
    from commfind.results.articles import article_table
    from commfind.schema.manifest import MANIFEST
    from commfind.schema.table import GroupKind
    from commfind.written import Writer

    subjects = {"--map": map_name, "--cluster": cluster, "--topic": topic, "--table": table}
    if len(given := [option for option, value in subjects.items() if value is not None]) > 1:
        raise CommfindError(f"{given[0]} and {given[1]} ask for different exports. Give one at a time.")
    number = topic if cluster is None else cluster
    if network and number is None:
        raise CommfindError(f"--network {network} belongs to one group. Add --cluster NUMBER or --topic NUMBER.")

    run = open_run(folder)
    target = absolute(out) if out else exports_folder(run)
    extension = PurePosixPath(target).suffix.lower()
    one_file = extension in (*_SUFFIXES.values(), ".csv")
    suffixes = _suffixes(table, form, extension if one_file else None, out)
    if PurePosixPath(target).name == MANIFEST:
        raise CommfindError(f"--out {out} has the name of a run's own record. Choose another.")
    writer = Writer(local_only(target) if out else run.files, say)

    def write(name: str, content: bytes, remark: str) -> None:
        path = target if one_file else f"{target}/{name}"
        writer.write(path, content, shows="" if out else run.digest)
        click.echo(f"Wrote {path} ({remark}).")

    if table:
        records = article_table(run)
        write("articles.csv", csv_bytes(records), f"{len(records):,} records")
        return
    if number is None:
        graphs = _maps(run, map_name, one_file, stage, colour, limit)
    else:
        graphs = _networks(run if topic is None else run.of_kind(GroupKind.TOPIC), number, network, one_file)
    for name, graph in graphs.items():
        cut = f"{graph.left_out:,} less cited records (see --limit)"
        if number is not None:
            cut = f"the neighbour's {graph.left_out:,} farthest"
        for suffix in suffixes:
            remarks = [f"{len(graph.nodes):,} nodes"]
            if suffix == ".json" and len(graph.nodes) < VOSVIEWER_MIN_ITEMS:
                remarks.append(f"VOSviewer opens only networks of {VOSVIEWER_MIN_ITEMS} or more")
            if graph.left_out:
                remarks.append(f"without {cut}")
            write(
                name + suffix, vosviewer_json(graph) if suffix == ".json" else graphml(graph, name), "; ".join(remarks)
            )


def _suffixes(table: str | None, form: str | None, extension: str | None, out: str | None) -> list[str]:
    """The kinds of file to write. `extension` is that of --out, if it names one file."""
    if table and form:
        raise CommfindError(f"--table {table} writes a CSV file, so leave out --format {form}.")
    if extension == ".csv" and not table:
        raise CommfindError(f"--out {out} is a CSV file. Add --table articles, or name a .json or .graphml file.")
    wanted = [".csv"] if table else [_SUFFIXES[form]] if form else list(_SUFFIXES.values())
    if extension and extension not in wanted:
        option = f"--table {table}" if table else f"--format {form}"
        raise CommfindError(f"{option} writes {wanted[0]} files, but --out is {out}. Change one of them.")
    return [extension] if extension else wanted


def _maps(run: Run, name: str | None, one_file: bool, stage: str, colour: str, limit: int) -> dict[str, Graph]:
    """The map that is named, or else all that the run has. One file gets the communities if there are any."""
    from commfind.results.graphs import community_map
    from commfind.results.groups import kinds
    from commfind.results.maps import article_map, topic_map
    from commfind.schema.table import GroupKind

    makers = {
        "communities": lambda: community_map(run, "in range" if stage == "all" else stage),
        "topics": lambda: topic_map(run, GroupKind(colour)),
        "articles": lambda: article_map(run, GroupKind(colour), limit),
    }
    if name:
        return {name: makers[name]()}
    graphs, has_topics = {}, GroupKind.TOPIC in kinds(run)
    for each in makers if has_topics else ["communities", "topics"]:
        try:
            graphs[each] = makers[each]()
        except CommfindError as error:
            if not (graphs or has_topics):
                raise
            say(str(error))
        if graphs and one_file:
            break
    return graphs


def _networks(run: Run, number: int, network: str | None, one_file: bool) -> dict[str, Graph]:
    from commfind.results.descriptions import NOUNS
    from commfind.results.graphs import group_graphs

    found, noun = group_graphs(run, number), NOUNS[run.kind]
    if network and network not in found:
        raise CommfindError(f"{noun.title()} {number} has no {network} network. It has {', '.join(found)}.")
    names = [network or "citations"] if network or one_file else list(found)
    return {f"{noun}{number}_{name}": found[name] for name in names}
