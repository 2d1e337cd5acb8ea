"""Options that several commands share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

Command = TypeVar("Command", bound=Callable[..., Any])


def settings_options(command: Command) -> Command:
    """Add `--config` and `--set`, as the parameters `config` and `overrides`."""
    config = click.option("--config", metavar="FILE.toml", help="A settings file, or a preset such as `paper`.")
    overrides = click.option(
        "--set", "overrides", multiple=True, metavar="KEY=VALUE", help="Change one setting. Can be repeated."
    )
    return config(overrides(command))
