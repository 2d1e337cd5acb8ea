"""`commfind compare`: what changed between two runs."""

import click

from commfind.cli.options import say


@click.command()
@click.argument("older", metavar="OLD_DIR")
@click.argument("newer", metavar="NEW_DIR")
@click.option("--out", metavar="FILE", help="Write the changes to this .csv or .xlsx file.")
def compare(older: str, newer: str, out: str | None) -> None:
    """Say what is new, grown, shrunk, split, merged and gone.

    It also says who entered or left Tier 1, and adds a page with all this to the newer run's report.
    """
    import pandas as pd
    from rich.console import Console

    from commfind.opening import open_run
    from commfind.outputs.render import OUTPUT_FILES, render
    from commfind.outputs.table_files import checked_target, write_tables
    from commfind.outputs.terminal.comparison import print_comparison
    from commfind.results import comparison
    from commfind.store.folder import locked, publish
    from commfind.written import Writer

    target, run = checked_target(out) if out else None, open_run(newer)
    found = comparison.compare(open_run(older), run)
    print_comparison(found, Console())
    sheets = {"Changes": found.changes, "Tier 1": found.leaders, "Notes": pd.DataFrame({"note": found.notes})}
    written = write_tables(target, sheets, say) if target else []
    with locked(run.folder, run.files):
        comparison.remember(run, found)
        publish(run.folder, Writer(run.files, say), render(open_run(newer)), OUTPUT_FILES)
    for path in [*written, f"{run.folder}/report.html"]:
        click.echo(f"Wrote {path}")
