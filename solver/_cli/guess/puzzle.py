"""Options that the guessing commands share, and the puzzle that they describe."""

import dataclasses
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import click

import lexicon
from solver import guessing
from solver._cli.guess.lists import read_list
from solver._cli.shared.output import counted

USUAL_LENGTH = 5
LONGEST_WORD = 64
METRICS = ("entropy", "expected", "largest", "parts")
FEEDBACK: dict[str, Callable[[Any, Any], Hashable]] = {
    "wordle": guessing.wordle,
    "jotto": guessing.jotto,
    "mastermind": guessing.mastermind,
    "bulls": guessing.bulls_and_cows,
}

targets_option = click.option(
    "--targets",
    "targets_path",
    metavar="NAME|FILE",
    help="The possible answers. Default: bundled words, or every code.",
)
guesses_option = click.option(
    "--guesses",
    "guesses_path",
    metavar="NAME|FILE",
    help="More allowed guesses. Default: none with --targets, else bundled words.",
)
length_option = click.option(
    "--length",
    type=click.IntRange(1, LONGEST_WORD),
    metavar="N",
    help=f"Letters in a word. Default: that of the targets, or {USUAL_LENGTH} if they differ.",
)
metric_option = click.option(
    "--metric",
    type=click.Choice(METRICS, case_sensitive=False),
    default="entropy",
    help="How to rate a guess, from the parts into which it splits the targets.",
)
mode_option = click.option(
    "--mode",
    type=click.Choice(["free", "consistent", "hard"], case_sensitive=False),
    default="free",
    help="Allow any guess, only targets that still fit, or what Wordle's hard mode allows.",
)
top_option = click.option(
    "--top",
    type=click.IntRange(0),
    default=10,
    metavar="N",
    help="How many guesses to list. 0 lists all.",
)


def puzzle_options(command: Callable[..., None]) -> Callable[..., None]:
    """The options that `load_puzzle` takes."""
    game = click.option(
        "--game",
        type=click.Choice(list(FEEDBACK), case_sensitive=False),
        default="wordle",
        help="The game. bulls is Bulls and Cows.",
    )
    pegs = click.option(
        "--pegs", type=click.IntRange(1), metavar="N", help="Places in a code. Default: 4."
    )
    colours = click.option(
        "--colours",
        type=click.IntRange(1),
        metavar="N",
        help="Symbols to make a code from. Default: 6, or 10 for bulls.",
    )
    return game(targets_option(guesses_option(length_option(pegs(colours(command))))))


@dataclass(frozen=True)
class Puzzle:
    """A game with its lists. The guesses start with the targets."""

    game: str
    targets: list[str]
    guesses: list[str]
    is_bundled: bool = False  # Then a player may also type a word of the wide list.

    @property
    def feedback(self) -> Callable[[Any, Any], Hashable]:
        return FEEDBACK[self.game]

    @property
    def length(self) -> int:
        return len(self.targets[0])

    def summary(self) -> dict[str, object]:
        return {"game": self.game, "targets": len(self.targets), "guesses": len(self.guesses)}

    def __str__(self) -> str:
        name = "Bulls and Cows" if self.game == "bulls" else self.game.title()
        targets = counted(len(self.targets), "target")
        return f"{name}, {targets}, {len(self.guesses):,} to guess from"


def load_puzzle(
    *,
    game: str,
    targets_path: str | None,
    guesses_path: str | None,
    length: int | None,
    pegs: int | None = None,
    colours: int | None = None,
) -> Puzzle:
    """The targets and guesses that the options describe."""
    guesses: list[str] = []
    is_bundled = False
    if game in ("mastermind", "bulls") and targets_path is None:
        if length is not None:
            raise click.UsageError("--length is for lists of words: give --pegs, or --targets FILE")
        colours = colours or (10 if game == "bulls" else 6)
        targets = list(guessing.codes(pegs or 4, colours, repeats=game == "mastermind"))
        length = len(targets[0])
    elif pegs or colours:
        raise click.UsageError(
            "--pegs and --colours are for --game mastermind or bulls, without --targets"
        )
    elif targets_path is None:
        length = length or USUAL_LENGTH
        bundled = list(lexicon.named("common").matching("?" * length))
        targets = fitting(bundled, length, game, "the bundled list of common words")
        if guesses_path is None:
            guesses = list(lexicon.named("standard").matching("?" * length))
            guesses = fitting(guesses, length, game, "the bundled list")
            is_bundled = True
    else:
        listed = read_list(targets_path)
        lengths = set(map(len, listed))
        length = length or (lengths.pop() if len(lengths) == 1 else USUAL_LENGTH)
        targets = fitting(listed, length, game, targets_path)
    if guesses_path is not None:
        guesses = fitting(read_list(guesses_path), length, game, guesses_path)
    return Puzzle(game, targets, list(dict.fromkeys(targets + guesses)), is_bundled)


def fitting(words: list[str], length: int, game: str, source: str) -> list[str]:
    words = [word for word in words if len(word) == length]
    if game == "jotto":
        words = list(guessing.jotto_words(words, length=length))
    if not words:
        letters = counted(length, "different letter" if game == "jotto" else "letter")
        raise click.UsageError(f"{source} has no word of {letters}: see --length")
    return words


def check_mode(mode: str, game: str) -> None:
    if mode == "hard" and game != "wordle":
        raise click.UsageError(f"--mode hard is Wordle's rule: for {game}, try --mode consistent")


def rating_json(rating: guessing.Rating) -> dict[str, object]:
    """A rating as every command reports it."""
    return dataclasses.asdict(rating)
