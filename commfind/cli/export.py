"""`commfind export`: networks for VOSviewer, Gephi and Cytoscape."""

from pathlib import PurePosixPath

import click

from commfind.cli.options import say
from commfind.cli.startup import import_igraph_without_plots
from commfind.errors import CommfindError

_SUFFIXES = {"vosviewer": ".json", "graphml": ".graphml"}


@click.command()
@click.argument("folder", metavar="DIR")
@click.option("--cluster", type=int, metavar="NUMBER", help="This cluster's networks, in place of the community map.")
@click.option(
    "--network",
    type=click.Choice(["citations", "neighbour", "authors", "coauthors"]),
    help="With --cluster: only this network.",
)
@click.option(
    "--stage",
    type=click.Choice(["selected", "convergent", "all"]),
    default="convergent",
    show_default=True,
    help="The communities on the map.",
)
@click.option("--format", "form", type=click.Choice(list(_SUFFIXES)), help="Only this format.")
@click.option("--out", metavar="PATH", help="A local folder, or one .json or .graphml file.  [default: DIR/exports]")
def export(
    folder: str, cluster: int | None, network: str | None, stage: str, form: str | None, out: str | None
) -> None:
    """Write networks for VOSviewer, Gephi and Cytoscape."""
    import_igraph_without_plots()

    from commfind.files import absolute, local_only
    from commfind.opening import open_run
    from commfind.outputs.exports.folder import exports_folder
    from commfind.outputs.exports.graphml import graphml
    from commfind.outputs.exports.vosviewer import VOSVIEWER_MIN_ITEMS, vosviewer_json
    from commfind.results.communities import pick
    from commfind.results.graphs import community_graphs, community_map
    from commfind.schema.manifest import MANIFEST
    from commfind.written import Writer

    run = open_run(folder)
    target = absolute(out) if out else exports_folder(run)
    extension = PurePosixPath(target).suffix.lower()
    one_file = extension in _SUFFIXES.values()
    suffixes = [_SUFFIXES[form]] if form else [extension] if one_file else list(_SUFFIXES.values())
    if one_file and suffixes != [extension]:
        raise CommfindError(f"--format {form} writes {suffixes[0]} files, but --out is {out}. Change one of them.")
    if PurePosixPath(target).name == MANIFEST:
        raise CommfindError(f"--out {out} has the name of a run's own record. Choose another.")

    if cluster is None:
        if network:
            raise CommfindError(f"--network {network} belongs to one cluster. Add --cluster NUMBER.")
        graphs = {"communities": community_map(run, "in range" if stage == "all" else stage)}
    else:
        pick(run, [cluster])
        found = community_graphs(run, cluster)
        if network and network not in found:
            raise CommfindError(f"Cluster {cluster} has no {network} network. It has {', '.join(found)}.")
        names = [network or "citations"] if network or one_file else list(found)
        graphs = {f"cluster{cluster}_{name}": found[name] for name in names}

    writer = Writer(local_only(target) if out else run.files, say)
    for name, graph in graphs.items():
        for suffix in suffixes:
            path = target if one_file else f"{target}/{name}{suffix}"
            content = vosviewer_json(graph) if suffix == ".json" else graphml(graph, name)
            writer.write(path, content, shows="" if out else run.digest)
            too_few = suffix == ".json" and len(graph.nodes) < VOSVIEWER_MIN_ITEMS
            remark = f"; VOSviewer opens only networks of {VOSVIEWER_MIN_ITEMS} or more" if too_few else ""
            if graph.left_out:
                remark += f"; without the neighbour's {graph.left_out:,} farthest"
            click.echo(f"Wrote {path} ({len(graph.nodes):,} nodes{remark}).")
