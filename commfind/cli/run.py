"""`commfind run`."""

import logging
import sys
from typing import Any

import click

from commfind.cli.options import settings_options
from commfind.cli.startup import rarely_collected


@click.command()
@click.argument("exports", nargs=-1, metavar="[EXPORT]...")
@click.option("--citations", multiple=True, metavar="PATH", help="A table with the columns citing and cited.")
@click.option("--articles", multiple=True, metavar="PATH", help="A table with id, and year, title, abstract and so on.")
@click.option(
    "--authorships", multiple=True, metavar="PATH", help="A table with article_id and author_id or author_name."
)
@settings_options
@click.option("--out", required=True, metavar="DIR", help="The run's folder: new, empty, or an earlier run to resume.")
@click.option("--follow", metavar="OLD_DIR", help="An earlier run whose topics and communities keep their numbers.")
def run(
    config: tuple[str, ...], overrides: tuple[str, ...], out: str, follow: str | None, **sources: tuple[str, ...]
) -> None:
    """Find the topics and communities in exports or tables.

    An EXPORT comes from a database such as Web of Science, Scopus, OpenAlex, Lens, Dimensions or PubMed, or from a
    reference manager, and is recognised by its content. Every path can be a file, a zip archive, a folder, a glob or
    a URI that Spark reads.
    """
    run_and_summarize(sources, config, overrides, out, follow=follow)


@rarely_collected()
def run_and_summarize(
    sources: dict[str, Any],
    config: tuple[str, ...],
    overrides: tuple[str, ...],
    out: str,
    synthetic: bool = False,
    follow: str | None = None,
) -> None:
    from commfind.settings.loading import load_settings

    settings = load_settings(config, overrides)
    # A stage makes thousands of short calls to the JVM, and after each must win the GIL back from other threads.
    sys.setswitchinterval(0.0002)

    from rich.console import Console

    from commfind.pipeline.runner import run_study

    logging.disable()  # py4j and PySpark log a stack trace for each failure that they also raise.
    stored = run_study(sources, settings, out, Console(stderr=True), synthetic=synthetic, follow=follow)

    from commfind.outputs.terminal.summary import print_summary

    print_summary(stored, Console())
