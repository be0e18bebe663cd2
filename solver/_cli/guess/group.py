"""`tilewright guess`: Wordle, Jotto, Mastermind, and Bulls and Cows."""

from typing import Any

import click

from solver import guessing
from solver._cli.guess import puzzle as options
from solver._cli.guess.assistant import help_command
from solver._cli.guess.play import play
from solver._cli.guess.tree import tree
from solver._cli.shared.options import json_option
from solver._cli.shared.output import print_json


@click.group(commands=[help_command, play, tree], invoke_without_command=True)
@click.pass_context
def guess(context: click.Context) -> None:
    """Solve and play Wordle, Jotto, Mastermind, and Bulls and Cows.

    To begin, try: tilewright guess help crane G..Y.
    """
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


@guess.command()
@options.puzzle_options
@options.metric_option
@options.top_option
@click.option("--worst", is_flag=True, help="List the worst openers instead.")
@json_option
def openers(*, metric: Any, top: int, worst: bool, as_json: bool, **choices: Any) -> None:
    """Rank the first guesses."""
    puzzle = options.load_puzzle(**choices)
    ratings = guessing.rank_guesses(
        puzzle.targets, puzzle.guesses, feedback=puzzle.feedback, metric=metric
    )
    places = range(len(ratings))[:: -1 if worst else 1][: top or None]
    shown = [ratings[place] for place in places]
    if as_json:
        listed = [options.rating_json(rating) for rating in shown]
        print_json(puzzle.summary() | {"metric": metric, "openers": listed})
        return
    from solver._cli.guess.screen import Screen

    screen = Screen()
    screen.line(f"{puzzle}. The {'worst' if worst else 'best'} openers (--metric {metric}):")
    screen.line()
    screen.ratings(shown)
