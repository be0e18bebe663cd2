"""Options that commands share, and what their values stand for."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click
from click.core import ParameterSource

from lexicon import Lexicon
from solver import Rules, Solver
from solver._cli.shared.output import note

if TYPE_CHECKING:
    from solver import Record

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of text.")
rules_option = click.option(
    "--rules",
    "rules_name",
    default="scrabble",
    metavar="NAME|FILE",
    help=f"A TOML file, or one of: {', '.join(Rules.names())}.",
)
leaves_option = click.option(
    "--leaves",
    "leaves_path",
    metavar="FILE",
    help="Leave values: from `tilewright train`, a KLV2 or a leave,value CSV. Default: built in.",
)
thinking_option = click.option(
    "--seconds", type=float, metavar="S", help="The most that expert thinks a move. Default: 1."
)


def load_rules(name: str) -> Rules:
    """The built-in rules of that name, or else the rules in that file."""
    if name.lower() in Rules.names():
        return Rules.named(name.lower())
    path = Path(name)
    if path.suffix or path.parent != Path() or path.is_file():
        return Rules.load(path)
    return Rules.named(name)  # Raises the error that lists the names.


def input_files(
    rules_name: str, lexicon_path: str | None = None, leaves_path: str | None = None
) -> dict[str, str | None]:
    """The files that these options name, which no output may replace."""
    rules_path = None if rules_name.lower() in Rules.names() else rules_name
    return {"the rules": rules_path, "the lexicon": lexicon_path, "the leaves": leaves_path}


def is_typed(parameter: str) -> bool:
    return click.get_current_context().get_parameter_source(parameter) != ParameterSource.DEFAULT


def typed_rules(name: str) -> Rules | None:
    """The rules of --rules if it was typed. Otherwise a record or a CGP line has the say."""
    return load_rules(name) if is_typed("rules_name") else None


def load_solver(
    words: Lexicon, rules: Rules, leaves_path: str | None, *, uses_equity: bool
) -> Solver:
    """Built-in leave values load only for equity."""
    leaves = None
    if leaves_path is not None:
        from solver import Leaves

        leaves = Leaves.load(leaves_path, rules)
    solver = Solver(words, rules, leaves=leaves)
    if uses_equity and solver.leaves.is_fallback:
        note(
            f"{rules.name} has no trained leave values, so equity uses a rule of thumb: run "
            "`tilewright train --out FILE` with the same --rules and --lexicon, "
            "then give --leaves FILE"
        )
    return solver


def load_record(path: str, rules_name: str) -> Record:
    from solver import gcg

    return gcg.load(path, typed_rules(rules_name))
