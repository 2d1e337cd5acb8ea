"""`commfind portfolio`."""

import click

from commfind.cli.options import say


@click.command()
@click.argument("folder", metavar="DIR")
@click.option(
    "--articles",
    type=click.Path(exists=True, dir_okay=False),
    metavar="FILE",
    help="DOIs or ids: one a line, or a table or workbook with a column of them.",
)
@click.option("--funder", multiple=True, metavar="NAME", help="The articles that name this funder. Can be repeated.")
@click.option("--institution", multiple=True, metavar="NAME", help="Those with an author there. Can be repeated.")
@click.option("--country", multiple=True, metavar="NAME", help="The same, by name or ISO code. Can be repeated.")
@click.option("--out", metavar="FILE", help="A .xlsx workbook, or a .csv file of topics with more files beside it.")
@click.option("--limit", type=click.IntRange(1), default=5, show_default=True, help="The rows in each printed table.")
def portfolio(
    folder: str,
    articles: str | None,
    funder: tuple[str, ...],
    institution: tuple[str, ...],
    country: tuple[str, ...],
    out: str | None,
    limit: int,
) -> None:
    """Show where a funder's or an institution's articles lie.

    Give one of --articles, --funder, --institution and --country.
    """
    from rich.console import Console

    from commfind.opening import open_run
    from commfind.outputs.portfolio_sheets import portfolio_sheets
    from commfind.outputs.table_files import checked_target, write_tables
    from commfind.outputs.terminal.portfolio import print_portfolio
    from commfind.results.portfolio import portfolio as find_portfolio

    target = checked_target(out) if out else None
    found = find_portfolio(open_run(folder), articles=articles, funder=funder, institution=institution, country=country)
    print_portfolio(found, limit, Console(), all_missing=not out)
    if target:
        click.echo()
        for path in write_tables(target, portfolio_sheets(found), say):
            click.echo(f"Wrote {path}")
