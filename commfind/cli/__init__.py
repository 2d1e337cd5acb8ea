"""The command line. Each command is a module of its own name, imported only when it is needed."""

import sys
from collections.abc import Sequence
from importlib import import_module

import click

from commfind import __version__
from commfind.cli.options import Commands
from commfind.errors import CommfindError

COMMANDS = (
    "demo",
    "run",
    "show",
    "report",
    "export",
    "reviewers",
    "portfolio",
    "compare",
    "review",
    "cluster",
    "fetch",
    "submit",
    "pack",
)


class _Commands(Commands):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name) if cmd_name in COMMANDS else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="commfind")
def commfind() -> None:
    """Find scientific communities in citation graphs. Start with `commfind demo`."""


def main(arguments: Sequence[str] | None = None) -> None:
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        commfind(arguments, prog_name="commfind")
    except (CommfindError, OSError) as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(1)
