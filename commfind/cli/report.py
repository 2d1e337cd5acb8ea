"""`commfind report`: rebuild what a run ends in."""

import os

import click

from commfind.cli.options import say


@click.command()
@click.argument("folder", metavar="DIR")
@click.option("--cluster", "clusters", type=int, multiple=True, metavar="NUMBER", help="Add its page. Can be repeated.")
@click.option(
    "--pages", type=click.IntRange(0), metavar="N", help="Give the best N communities a page, where they fit."
)
@click.option("--title", metavar="TEXT", help="The name of the corpus, for the first screen.")
@click.option(
    "--portfolio",
    "listed",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Lay a portfolio over the map and the lists: a file of DOIs or ids, or what a following option chooses.",
)
@click.option("--articles", metavar="FILE", hidden=True, help="The file, as `commfind portfolio` takes it.")
@click.option("--funder", multiple=True, metavar="NAME", help="The articles that name this funder. Can be repeated.")
@click.option("--institution", multiple=True, metavar="NAME", help="Those with an author there. Can be repeated.")
@click.option("--country", multiple=True, metavar="NAME", help="The same, by name or ISO code. Can be repeated.")
def report(
    folder: str,
    clusters: tuple[int, ...],
    pages: int | None,
    title: str | None,
    listed: str | None,
    articles: str | None,
    funder: tuple[str, ...],
    institution: tuple[str, ...],
    country: tuple[str, ...],
) -> None:
    """Rebuild report.html, the main tables, and the paper's tables and figures.

    Each rebuild starts afresh, so name the title, the portfolio and every further cluster each time.
    """
    from commfind.opening import open_run
    from commfind.outputs import wording
    from commfind.outputs.render import OUTPUT_FILES, render
    from commfind.outputs.report.options import Options
    from commfind.results.portfolio import portfolio
    from commfind.store.folder import locked, publish
    from commfind.written import Writer

    articles = listed or articles
    if articles and not os.path.isfile(articles):
        raise click.UsageError(
            f"There is no file {articles!r}. For a name, write --portfolio with --funder, --institution or --country."
        )
    run, overlay = open_run(folder), None
    with locked(run.folder, run.files):
        run = open_run(folder)  # A run may have finished before the lock was ours.
        if listed is not None or articles or funder or institution or country:
            overlay = portfolio(run, articles=articles, funder=funder, institution=institution, country=country)
        outputs = render(run, Options(clusters, pages, title, overlay))
        publish(run.folder, Writer(run.files, say), outputs, OUTPUT_FILES)
    if overlay:
        click.echo(f"The portfolio {overlay.selection.name} has {wording.counted(len(overlay.articles), 'article')}.")
        if missing := len(overlay.not_found):
            click.echo(f"Entries that were not found, which the portfolio's page lists: {missing:,}.")
    click.echo(f"Wrote {run.folder}/report.html ({len(outputs['report.html']) / 1e6:.1f} MB).")
