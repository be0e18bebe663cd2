"""`tilewright guess play`: a person guesses what the computer hides."""

import random
import sys
from collections.abc import Hashable
from contextlib import nullcontext, redirect_stdout
from dataclasses import dataclass, field
from typing import Any

import click

import lexicon
from solver import SolverError, guessing
from solver._cli.guess import puzzle as options
from solver._cli.shared.options import json_option
from solver._cli.shared.output import counted, note, print_json

WORDLE_GUESSES = 6
REPLIES = {
    "wordle": "G is a letter in the right place, Y one in the wrong place, and . a miss.",
    "jotto": "The reply is the number of letters in common.",
    "mastermind": "The reply counts right pegs in the right place, then those in the wrong place.",
    "bulls": "The reply counts bulls (in the right place), then cows (in the wrong place).",
}


@dataclass
class Round:
    """One game. With no secret, the chooser keeps as many targets as it can."""

    puzzle: options.Puzzle
    mode: str
    secret: str | None
    remaining: list[str]
    history: list[tuple[str, Any]] = field(default_factory=list)
    is_won: bool = False

    def allows(self, guess: str) -> bool:
        if self.mode == "hard":
            return guessing.allowed_in_hard_mode(guess, self.history)
        return self.mode == "free" or guess in self.remaining

    def answer(self, guess: str) -> Hashable:
        if len(guess) != self.puzzle.length:
            raise SolverError(f"a guess needs a length of {self.puzzle.length}, not {len(guess)}")
        if guess not in self.puzzle.guesses:
            is_jotto = self.puzzle.game == "jotto"
            if (
                self.puzzle.is_bundled
                and guess in lexicon.english()
                and guess not in lexicon.named("standard")
            ):
                note(f"{guess} is accepted, but only by the wide list, not the standard list")
            elif not (is_jotto and guess.isalpha() and self._has_anagram(guess)):
                judge = (
                    "the standard or the wide list"
                    if self.puzzle.is_bundled
                    else "the list of guesses"
                )
                raise SolverError(f"{guess} is not in {judge}")
        if not self.allows(guess):
            rule = "keep every green and use every yellow" if self.mode == "hard" else "fit so far"
            raise SolverError(f"in {self.mode} mode, a guess must {rule}")
        feedback = self.puzzle.feedback
        target = self.secret or guessing.adversarial_chooser(guess, self.remaining, feedback)
        reply, self.is_won = feedback(guess, target), guess == target
        self.remaining = [
            word
            for word in self.remaining
            if feedback(guess, word) == reply and (word == guess) == self.is_won
        ]
        self.history.append((guess, reply))
        return reply

    def _has_anagram(self, guess: str) -> bool:
        """Jotto's filter keeps one word for each set of letters, and a person cannot know which."""
        return any(set(word) == set(guess) for word in self.puzzle.guesses)

    def hint(self) -> str:
        guesses = list(filter(self.allows, self.puzzle.guesses))
        best = guessing.rank_guesses(self.remaining, guesses, feedback=self.puzzle.feedback)[0]
        return f"{counted(len(self.remaining), 'target')} left. Try {best.guess}."


@click.command()
@options.puzzle_options
@options.mode_option
@click.option("--adversary", is_flag=True, help="The computer changes its secret to delay you.")
@click.option("--seed", type=int, metavar="N", help="The same seed hides the same secret.")
@click.option(
    "--max-guesses",
    type=click.IntRange(1),
    metavar="N",
    help=f"Default: {WORDLE_GUESSES} in Wordle without --adversary, and otherwise no limit.",
)
@json_option
def play(
    *,
    mode: str,
    adversary: bool,
    seed: int | None,
    max_guesses: int | None,
    as_json: bool,
    **choices: Any,
) -> None:
    """Guess the computer's secret word or code."""
    options.check_mode(mode, choices["game"])
    puzzle = options.load_puzzle(**choices)
    if max_guesses is None and puzzle.game == "wordle" and not adversary:
        max_guesses = WORDLE_GUESSES
    secret = None if adversary else random.Random(seed).choice(puzzle.targets)
    game = Round(puzzle, mode, secret, puzzle.targets)
    with redirect_stdout(sys.stderr) if as_json else nullcontext():
        _sit(game, max_guesses)
    if as_json:
        turns = [{"guess": guess, "reply": str(reply)} for guess, reply in game.history]
        print_json({"is_won": game.is_won, "target": secret or game.remaining[0], "turns": turns})


def _sit(game: Round, max_guesses: int | None) -> None:
    from solver._cli.guess.screen import Screen

    screen, puzzle = Screen(), game.puzzle
    if puzzle.targets[0].isalpha():
        hidden = f"word of {counted(puzzle.length, 'letter')}"
    else:
        hidden = f"code of {puzzle.length} from {''.join(sorted(set(''.join(puzzle.targets))))}"
    limit = f" in {max_guesses} or fewer" if max_guesses else ""
    screen.line(f"Guess my {hidden}{limit}. Type ? for a hint, or q to quit.")
    screen.line(REPLIES[puzzle.game])
    for text in screen.typed_lines(words=puzzle.guesses):
        try:
            guess = guessing.tidy("".join(text.split()), puzzle.guesses)
            if guess == "?" or (guess == "HINT" and guess not in puzzle.guesses):
                screen.line(game.hint())
                continue
            reply = game.answer(guess)
        except SolverError as error:
            screen.line(str(error))
            continue
        if puzzle.game == "wordle":
            screen.clue(len(game.history), guess, str(reply))
        else:
            screen.line(f"{len(game.history)}  {guess}  {reply}")
        if game.is_won or len(game.history) == max_guesses:
            break
    if game.is_won:
        screen.line(f"You won in {len(game.history)}.")
    else:
        screen.line(f"It was {game.secret or game.remaining[0]}.")
