"""`tilewright play`: a person against the computer."""

import os
import shlex
import sys
from contextlib import nullcontext, redirect_stdout
from typing import Any, get_args

import click

from solver import Game, Record, SolverError, _json_forms as forms, gcg, strategies
from solver._cli.shared import options, word_lists
from solver._cli.shared.flags import shared_value
from solver._cli.shared.game_file import GameFile
from solver._cli.shared.output import print_json, printable
from solver._cli.sitting import Sitting
from solver._front.computer import DEFAULT_OPPONENT, PERSON, ChallengeRule


@click.command()
@click.option(
    "--opponent",
    metavar="NAME",
    help=f"One of: {', '.join(strategies.names())}; or your own module:function. "
    f"Default: {DEFAULT_OPPONENT}.",
)
@options.thinking_option
@click.option("--seed", type=int, metavar="N", help="The same seed deals the same tiles.")
@click.option(
    "--challenge",
    type=click.Choice(get_args(ChallengeRule), case_sensitive=False),
    default="void",
    help="void refuses a phony. Otherwise it can be challenged, and a wrong challenge costs "
    "nothing (single), a turn (double), or five or ten points.",
)
@click.option("--resume", "resume_path", metavar="FILE", help="Go on with a saved game.")
@options.rules_option
@word_lists.lexicon_option
@options.leaves_option
@options.json_option
def play(
    *,
    opponent: str | None,
    seconds: float | None,
    seed: int | None,
    challenge: Any,
    resume_path: str | None,
    rules_name: str,
    lexicon_path: str | None,
    leaves_path: str | None,
    as_json: bool,
) -> None:
    """Play a game against the computer.

    Type 8H WORD to play across from row 8, column H, or H8 WORD to play down. Type help for the
    rest. The game is saved after every turn, in a new file in this folder.
    """
    if sys.stdin is None:
        raise click.UsageError("standard input is closed, so no move can be typed")
    record = None if resume_path is None else _saved_record(resume_path)
    rules = record.rules if record else options.load_rules(rules_name)
    # A game that names no list is from before there was a standard one.
    hint = None if record is None else record.lexicon or "wide"
    word_list = word_lists.for_rules(lexicon_path, rules, hint=hint)
    solver = options.load_solver(word_list.words, rules, leaves_path, uses_equity=True)
    referee = word_list.referee(rules)
    if record is None:
        opponent = opponent or DEFAULT_OPPONENT
        game = Game(referee, players=(PERSON, opponent), seed=seed, challenge=challenge)
    else:
        try:
            game = Game.resume(referee, record)
        except SolverError as error:
            raise click.UsageError(f"{resume_path}: {error}") from None
        opponent = opponent or _saved_opponent(game)
    if seconds is not None and opponent != "expert":
        raise click.UsageError("--seconds is only for expert: add --opponent expert")
    if ":" in opponent and os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    strategy = strategies.named(opponent, solver, seed=game.seed, seconds=seconds)
    file = GameFile(game, resume_path)
    with redirect_stdout(sys.stderr) if as_json else nullcontext():
        try:
            Sitting(game, strategy, file, solver, word_list).run()
        finally:
            file.keep()
            farewell = _farewell(game, str(file.path), opponent, seconds, lexicon_path, leaves_path)
            click.echo(printable(farewell))
    if as_json:
        print_json(
            forms.of_game(game)
            | {"seed": game.seed, "saved": str(file.path), "lexicon": word_list.label}
        )


def _saved_record(path: str) -> Record:
    if any(map(options.is_typed, ("seed", "rules_name", "challenge"))):
        raise click.UsageError("a saved game has its own seed and rules: give --resume alone")
    record = gcg.load(path)
    if len(record.players) != 2:
        raise click.UsageError(f"{path} is a game for {len(record.players)} players, not two")
    return record


def _saved_opponent(game: Game) -> str:
    name = game.players[1]
    if ":" in name:  # A file must not choose code to run.
        raise click.UsageError(f"this game was against {name}: name it with --opponent")
    return name if name in strategies.names() else DEFAULT_OPPONENT


def _farewell(
    game: Game,
    path: str,
    opponent: str,
    seconds: float | None,
    lexicon_path: str | None,
    leaves_path: str | None,
) -> str:
    if game.is_over:
        return f"Saved. To see it again: {shlex.join(['tilewright', 'replay', path])}"
    command = ["tilewright", "play", "--resume", path]
    if ":" in opponent or opponent != game.players[1]:
        command += ["--opponent", opponent]
    if seconds is not None:
        command += ["--seconds", f"{seconds:g}"]
    if lexicon_path is not None:
        command += ["--lexicon", lexicon_path]
    for flag in () if shared_value("keep") else ("allow", "exclude"):
        command += [part for value in shared_value(flag) for part in (f"--{flag}", value)]
    if leaves_path is not None:
        command += ["--leaves", leaves_path]
    return f"Saved. To go on: {shlex.join(command)}"
