"""What several commands share."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import click


class Commands(click.Group):
    """Refuses an option that is given twice but takes one value. Click would drop the first without a word."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, arguments = super().resolve_command(ctx, args)
        if command and not command.ignore_unknown_options:
            inner = command.context_class(command, info_name=name, parent=ctx)
            _, _, given = command.make_parser(inner).parse_args(list(arguments))
            for option, times in Counter(given).items():
                if times > 1 and isinstance(option, click.Option) and not (option.multiple or option.is_flag):
                    raise click.UsageError(f"{option.opts[0]} is given {times} times, and takes one value.", inner)
        return name, command, arguments


def settings_options[Command: Callable[..., Any]](command: Command) -> Command:
    """Add `--config` and `--set`, as the parameters `config` and `overrides`."""
    config = click.option(
        "--config",
        multiple=True,
        metavar="FILE.toml",
        help="A settings file, or a preset such as `paper`. Several apply in order.",
    )
    overrides = click.option(
        "--set", "overrides", multiple=True, metavar="KEY=VALUE", help="Change one setting. Can be repeated."
    )
    return config(overrides(command))


def say(text: str) -> None:
    """Tell the user something beside a command's result."""
    click.echo(text, err=True)
