"""`commfind show`: a stored run in the terminal."""

import click

from commfind.errors import CommfindError


@click.command()
@click.argument("folder", metavar="DIR")
@click.option("--cluster", type=int, metavar="NUMBER", help="A cluster's measures, articles and authors.")
@click.option("--author", metavar="NAME|ID", help="An author's clusters, and their tier in each.")
@click.option("--article", metavar="ID|DOI|WORDS", help="An article's cluster and tier.")
@click.option(
    "--limit", type=click.IntRange(1, 10**9), default=15, metavar="N", help="Rows in each list; 15 by default."
)
def show(folder: str, cluster: int | None, author: str | None, article: str | None, limit: int) -> None:
    """Show a run's summary, or one cluster, author or article."""
    from rich.console import Console

    from commfind.outputs import answers
    from commfind.outputs.terminal import print_summary
    from commfind.store.reading import open_run

    if [cluster, author, article].count(None) < 2:
        raise CommfindError("Give only one of --cluster, --author and --article.")
    run, console = open_run(folder), Console(highlight=False)
    if cluster is not None:
        answers.print_cluster(run, cluster, limit, console)
    elif author is not None:
        answers.print_author(run, author, limit, console)
    elif article is not None:
        answers.print_article(run, article, limit, console)
    else:
        print_summary(run, console, limit)
