"""`commfind fetch`: build a corpus from the OpenAlex API."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from commfind.errors import CommfindError

if TYPE_CHECKING:
    from commfind.fetch import Progress
    from commfind.fetch.query import Estimate, SeedQuery

_STEPS = {
    "seeds": "the seeds",
    "citing": "works that cite them",
    "cited": "works that they cite",
    "fields": "the missing fields",
}
_LATER_FIELDS = "journals, keywords, times cited, affiliations and funders"


@click.command()
@click.option("--subfield", multiple=True, metavar="NUMBER", help="Seeds have this primary subfield, such as 2403.")
@click.option("--topic", multiple=True, metavar="ID", help="Seeds have this primary topic, such as T10087.")
@click.option("--search", metavar="WORDS", help="Seeds match this search of title, abstract and full text.")
@click.option("--years", metavar="RANGE", help="Seeds appeared in this year or range, such as 1985-1995.")
@click.option("--type", multiple=True, help="Seeds are of this type, such as article.")
@click.option("--language", multiple=True, metavar="CODE", help="Seeds are in this language, such as en.")
@click.option("--sample", type=click.IntRange(1, 10_000), metavar="N", help="Take only N random seeds.")
@click.option("--seed", default=2020, show_default=True, help="The random seed of that sample.")
@click.option(
    "--out", required=True, type=click.Path(file_okay=False), metavar="FOLDER", help="Where to put the works."
)
@click.option("--estimate", "only_estimate", is_flag=True, help="Show what it would take, and stop.")
@click.option("--add-fields", "adding", is_flag=True, help="Add what a corpus from an earlier release lacks.")
@click.option("--yes", "-y", is_flag=True, help="Start without asking.")
@click.option("--api-url", default="https://api.openalex.org", envvar="OPENALEX_API_URL", help="Another API server.")
def fetch(out: str, only_estimate: bool, adding: bool, yes: bool, api_url: str, **options: Any) -> None:
    """Build a corpus from the OpenAlex API.

    It holds the seeds, the works that they cite and the works that cite them. Put your key, which is free, in the
    environment variable OPENALEX_API_KEY. Run the same command again to go on after any stop.
    """
    from commfind.fetch import SEEDS_FILE, add_fields, begun_query, fetch_corpus, lacks_fields
    from commfind.fetch.api import Api
    from commfind.fetch.query import SeedQuery, estimate, seed_query
    from commfind.files import absolute, is_remote

    if is_remote(out):
        raise CommfindError(f"--out {out} is remote. Fetch into a local folder, and copy that.")
    folder, query = Path(absolute(out)), seed_query(**options)
    if begun := begun_query(folder):
        if query not in (begun, SeedQuery()):
            raise CommfindError(
                f"{out} holds a fetch with other options: {_as_options(begun)}. Repeat those, or name a new folder."
            )
        query = begun
    elif adding:
        raise CommfindError(f"--add-fields needs a folder that commfind fetch has filled, and {out} is none.")
    elif not (query.subfield or query.topic or query.search):
        raise CommfindError("Say which works are seeds, with --subfield, --topic or --search.")

    with closing(Api(api_url, os.environ.get("OPENALEX_API_KEY", ""))) as api:
        if only_estimate or not begun:
            click.echo(_describe(estimate(api, query)))
            if only_estimate:
                return
            if not yes:
                click.confirm("Fetch them?", default=True, abort=True)
        command = ["commfind", "fetch", "--out", out]
        with _progress([*command, "--add-fields"] if adding else command) as progress:
            corpus = fetch_corpus(api, query, folder, progress)
            added = add_fields(api, corpus, folder, progress) if adding and lacks_fields(folder) else None

    click.echo(f"{out} holds {corpus.works:,} works, of which {corpus.seeds:,} are seeds.")
    if added is not None:
        click.echo(f"Added {_LATER_FIELDS} to the {added:,} of them that OpenAlex still lists.")
    elif lacks_fields(folder):
        click.echo(f"They lack {_LATER_FIELDS}. Add these with: {shlex.join([*command, '--add-fields'])}")
    if corpus.unavailable:
        click.echo(f"Left out, as OpenAlex no longer lists them: {corpus.unavailable:,} of the works that seeds cite.")
    command = ["commfind", "run", str(folder), "--set", f"graph.seeds_file={folder / SEEDS_FILE}"]
    if query.language:
        command += ["--set", f"graph.languages={','.join(query.language)}"]
    click.echo(f"Find its communities with:\n\n  {shlex.join([*command, '--out', f'{folder}-run'])}")


@contextmanager
def _progress(command: list[str]) -> Iterator[Progress]:
    """Show how far the work is and, if it stops, the command that goes on with it."""
    from rich.console import Console

    from commfind.fetch.api import ApiError

    kept = f"Nothing is lost. Go on with: {shlex.join(command)}"
    try:
        with Console(stderr=True).status("Fetching") as status:
            yield lambda step, works: status.update(f"Fetching {_STEPS[step]}: {works:,} works in all")
    except ApiError as error:
        raise CommfindError(f"{error}\n{kept}") from None
    except KeyboardInterrupt:
        click.echo(f"Stopped. {kept}", err=True)
        raise SystemExit(130) from None


def _describe(expected: Estimate) -> str:
    days = "under a day's budget" if expected.days <= 1 else f"{expected.days:,.1f} days of budget"
    size = f"{expected.gigabytes:,.2f}" if expected.gigabytes >= 0.01 else "under 0.01"
    lines = [
        f"Seeds:   {expected.seeds:,}" + (f" of {expected.matches:,}" if expected.seeds < expected.matches else ""),
        f"Cited:   up to about {expected.cited:,}",
        f"Citing:  up to about {expected.citing:,}",
        f"In all:  up to about {expected.seeds + expected.cited + expected.citing:,} works, {size} GB, {days}",
    ]
    if expected.days > 1:
        seeds = min(max(int(expected.seeds / expected.days), 1), 10_000)
        lines.append(f"To be done in a day, add --sample {seeds} or narrow --years.")
    return "\n".join(lines)


def _as_options(query: SeedQuery) -> str:
    words = []
    for name, value in query.model_dump(exclude_defaults=True).items():
        separator = "-" if name == "years" else ","
        words += [f"--{name}", separator.join(map(str, value)) if isinstance(value, tuple) else str(value)]
    return shlex.join(words)
