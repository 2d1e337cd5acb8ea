"""`commfind reviewers`: who should review a proposal."""

import click

from commfind.cli.options import say
from commfind.cli.startup import rarely_collected
from commfind.errors import CommfindError


@click.command(context_settings={"show_default": True})
@click.argument("folder", metavar="DIR")
@click.option(
    "--proposals", metavar="FILE", help="A table with id, and any of the five columns named like these options."
)
@click.option("--title", help="One proposal's title.")
@click.option("--abstract", help="Its abstract.")
@click.option("--references", multiple=True, metavar="IDS", help="Its references, as DOIs or ids with ; between them.")
@click.option("--applicants", multiple=True, metavar="NAMES", help="Its applicants' names or ids, with ; between them.")
@click.option("--institutions", multiple=True, metavar="NAMES", help="Their institutions, with ; between them.")
@click.option("--panel", metavar="FILE", help="Rank only these people: a table with author_name or author_id.")
@click.option("--top", default=10, type=click.IntRange(1, 1000), metavar="N", help="Suggestions for each proposal.")
@click.option(
    "--conflict-months",
    default=48,
    type=click.IntRange(0, 2400),
    metavar="N",
    help="How long a co-authorship or an institution is a conflict.",
)
@click.option(
    "--active-years",
    default=5,
    type=click.IntRange(1, 200),
    metavar="N",
    help="Without a panel, rank those with an article in the corpus's last N years.",
)
@click.option("--out", metavar="FILE", help="Write the suggestions and conflicts to this .csv or .xlsx file.")
def reviewers(
    folder: str,
    proposals: str | None,
    panel: str | None,
    top: int,
    conflict_months: int,
    active_years: int,
    out: str | None,
    **one: str | tuple[str, ...] | None,
) -> None:
    """Suggest reviewers for one proposal or a table of them.

    People with a conflict of interest are left out and listed. Only this corpus is searched for conflicts.
    """
    with rarely_collected():
        import pandas as pd
        from rich.console import Console

        from commfind.opening import open_run
        from commfind.outputs.table_files import checked_target, write_tables
        from commfind.outputs.terminal.reviewers import print_reviewers
        from commfind.results.reviewers.ranking import suggest_reviewers

    given = [name for name, value in one.items() if value]
    if proposals and given:
        raise CommfindError(f"--{given[0]} describes a single proposal. With --proposals, make it a column there.")
    if not (proposals or one["title"] or one["abstract"] or one["references"]):
        raise CommfindError("Give --proposals FILE, or one proposal's --title, --abstract or --references.")
    target = checked_target(out) if out else None
    found = suggest_reviewers(
        open_run(folder),
        proposals=proposals or pd.DataFrame([{"id": "1", **one}]),
        panel=panel,
        top=top,
        conflict_months=conflict_months,
        active_years=active_years,
    )
    print_reviewers(found, Console())
    sheets = {
        "Suggestions": found.suggestions,
        "Conflicts": found.conflicts,
        "Notes": pd.DataFrame({"note": found.notes}),
    }
    for path in write_tables(target, sheets, say) if target else []:
        click.echo(f"Wrote {path}")
