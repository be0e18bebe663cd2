"""The list of commands."""

import io
import sys
from importlib import import_module

import click

from solver._cli.shared.errors import one_line_errors

# Each name is a module of this package that defines a Click command of the same name.
COMMANDS = (
    "analyze",
    "best",
    "endgame",
    "guess",
    "infer",
    "match",
    "play",
    "record",
    "replay",
    "review",
    "serve",
    "simulate",
    "train",
    "words",
)


class _LazyGroup(click.Group):
    """Imports a command only when it is used, so that none slows the start of another."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = f"{cmd_name}.group" if cmd_name in ("guess", "words") else cmd_name
        command: click.Command = getattr(import_module(f"{__package__}.{module}"), cmd_name)
        return command


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={
        "help_option_names": ["-h", "--help"],
        "max_content_width": 100,
        "show_default": True,
    },
)
@click.version_option(package_name="tilewright")
@click.pass_context
def tilewright(context: click.Context) -> None:
    """Tools for Scrabble and other word games.

    To begin, try: tilewright best --rack 'AEINRS?'
    """
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def run(args: list[str] | None) -> None:
    for stream in ("stdout", "stderr"):
        if getattr(sys, stream) is None:  # closed by the caller, who wants none of it
            setattr(sys, stream, io.StringIO())
    with one_line_errors():
        # Click would expand `?` and `*` as file names on Windows, but here they are blanks.
        status = tilewright.main(
            args, "tilewright", standalone_mode=False, windows_expand_args=False
        )
    if status:
        raise SystemExit(status)
