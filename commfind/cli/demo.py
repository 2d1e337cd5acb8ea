"""`commfind demo`."""

import click

from commfind.cli.options import say, settings_options
from commfind.cli.run import run_and_summarize


@click.command()
@settings_options
@click.option("--out", default="out/demo", show_default=True, metavar="DIR", help="The run's folder, on this machine.")
def demo(config: tuple[str, ...], overrides: tuple[str, ...], out: str) -> None:
    """Run the whole pipeline on a synthetic corpus.

    Its articles and authors are invented. Its three tables stay in DIR/corpus, as examples of plain input.
    """
    from commfind.demo import write_corpus

    click.echo("A synthetic corpus: every article and author in it is invented.", err=True)
    run_and_summarize({"exports": (), **write_corpus(out, say)}, config, overrides, out, synthetic=True)
