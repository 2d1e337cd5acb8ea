"""`commfind show`: a stored run in the terminal."""

import click


@click.command()
@click.argument("folder", metavar="DIR")
@click.option(
    "--area", "areas", multiple=True, type=int, metavar="NUMBER", help="An area's topics, articles and authors."
)
@click.option(
    "--topic",
    "topics",
    multiple=True,
    type=int,
    metavar="NUMBER",
    help="A topic's growth, communities, articles and authors.",
)
@click.option(
    "--cluster",
    "clusters",
    multiple=True,
    type=int,
    metavar="NUMBER",
    help="A cluster's measures, articles and authors.",
)
@click.option(
    "--author",
    "authors",
    multiple=True,
    metavar="NAME|ID",
    help="An author's institutions, topics, communities, articles and co-authors.",
)
@click.option(
    "--article", "articles", multiple=True, metavar="ID|DOI|WORDS", help="An article's byline, area, topic and cluster."
)
@click.option(
    "--limit", type=click.IntRange(1, 10**9), default=15, metavar="N", help="Rows in each list; 15 by default."
)
def show(
    folder: str,
    areas: tuple[int, ...],
    topics: tuple[int, ...],
    clusters: tuple[int, ...],
    authors: tuple[str, ...],
    articles: tuple[str, ...],
    limit: int,
) -> None:
    """Show a run's summary, or the areas, topics, clusters, authors and articles that are named."""
    from rich.console import Console

    from commfind.opening import open_run
    from commfind.outputs.terminal.article import print_article
    from commfind.outputs.terminal.author import print_author
    from commfind.outputs.terminal.group import print_group
    from commfind.outputs.terminal.summary import print_summary
    from commfind.schema.table import GroupKind

    run, console = open_run(folder), Console(highlight=False)
    for kind, numbers in {GroupKind.AREA: areas, GroupKind.TOPIC: topics, GroupKind.COMMUNITY: clusters}.items():
        for number in numbers:
            print_group(run.of_kind(kind), number, limit, console)
    for author in authors:
        print_author(run, author, limit, console)
    for article in articles:
        print_article(run, article, limit, console)
    if not (areas or topics or clusters or authors or articles):
        print_summary(run, console, limit)
