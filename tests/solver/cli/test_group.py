"""What holds for every command."""

import click
import pytest

from solver._cli.group import COMMANDS, tilewright


def leaves(command, path=()):
    if not isinstance(command, click.Group):
        yield path
        return
    context = click.Context(command)
    for name in command.list_commands(context):
        yield from leaves(command.get_command(context, name), (*path, name))


every_command = pytest.mark.parametrize("path", list(leaves(tilewright)), ids=" ".join)


def test_no_arguments_lists_the_commands(run):
    outcome = run()
    assert outcome.status == 0
    assert all(f"\n  {name} " in outcome.out for name in COMMANDS)


def test_version(run):
    assert run("--version").out.startswith("tilewright, version ")


def test_an_unknown_command_is_named(run):
    assert "bset" in run("bset").error


@every_command
def test_every_command_has_json(run, path):
    assert "--json" in run(*path, "--help").out


@every_command
def test_an_unknown_option_is_named(run, path):
    assert "--colour-me" in run(*path, "--colour-me").error
