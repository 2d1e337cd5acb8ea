"""`commfind show`: a stored run in the terminal."""

import click


@click.command()
@click.argument("folder", metavar="DIR")
@click.option(
    "--cluster",
    "clusters",
    multiple=True,
    type=int,
    metavar="NUMBER",
    help="A cluster's measures, articles and authors.",
)
@click.option(
    "--author", "authors", multiple=True, metavar="NAME|ID", help="An author's clusters, and their tier in each."
)
@click.option("--article", "articles", multiple=True, metavar="ID|DOI|WORDS", help="An article's cluster and tier.")
@click.option(
    "--limit", type=click.IntRange(1, 10**9), default=15, metavar="N", help="Rows in each list; 15 by default."
)
def show(
    folder: str, clusters: tuple[int, ...], authors: tuple[str, ...], articles: tuple[str, ...], limit: int
) -> None:
    """Show a run's summary, or the clusters, authors and articles that are named."""
    from rich.console import Console

    from commfind.opening import open_run
    from commfind.outputs.terminal.article import print_article
    from commfind.outputs.terminal.author import print_author
    from commfind.outputs.terminal.group import print_cluster
    from commfind.outputs.terminal.summary import print_summary

    run, console = open_run(folder), Console(highlight=False)
    for cluster in clusters:
        print_cluster(run, cluster, limit, console)
    for author in authors:
        print_author(run, author, limit, console)
    for article in articles:
        print_article(run, article, limit, console)
    if not (clusters or authors or articles):
        print_summary(run, console, limit)
