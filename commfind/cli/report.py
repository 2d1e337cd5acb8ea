"""`commfind report`: rebuild what a run ends in."""

import click

from commfind.cli.options import say


@click.command()
@click.argument("folder", metavar="DIR")
@click.option("--cluster", "clusters", type=int, multiple=True, metavar="NUMBER", help="Add its page. Can be repeated.")
@click.option(
    "--pages", type=click.IntRange(0), metavar="N", help="Give the best N communities a page, where they fit."
)
@click.option("--title", metavar="TEXT", help="The name of the corpus, for the first screen.")
def report(folder: str, clusters: tuple[int, ...], pages: int | None, title: str | None) -> None:
    """Rebuild report.html, communities.csv and the paper's tables and figures.

    Each rebuild starts afresh, so name every further cluster that should have a page.
    """
    from commfind.opening import open_run
    from commfind.outputs.render import OUTPUT_FILES, render
    from commfind.outputs.report.options import Options
    from commfind.store.folder import locked, publish
    from commfind.written import Writer

    run = open_run(folder)
    with locked(run.folder, run.files):
        run = open_run(folder)  # A run may have finished before the lock was ours.
        outputs = render(run, Options(clusters, pages, title))
        publish(run.folder, Writer(run.files, say), outputs, OUTPUT_FILES)
    click.echo(f"Wrote {run.folder}/report.html ({len(outputs['report.html']) / 1e6:.1f} MB).")
