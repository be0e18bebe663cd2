"""Playing a guesser against a chooser, once or on every target."""

import math
import random
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from solver._support.errors import SolverError, check_count, check_function, quoted
from solver._support.plain import plain
from solver.guessing._feedback import Feedback, History, tidy, wordle
from solver.guessing._puzzle import Puzzle, split
from solver.guessing._weights import Weights, tally

Guesser = Callable[[History, Sequence[Any]], Any]
"""From the history and the remaining targets to a guess."""
Chooser = Callable[[Any, Sequence[Any], Feedback], Any]
"""From a guess, the remaining targets and the feedback function to the target that replies."""

MAX_TURNS = 1000  # so that a guesser that goes in circles still ends
MAX_REMEMBERED = 2_000_000  # targets, in the parts that are kept from one round to the next


@dataclass(frozen=True)
class Round:
    """One game: the target, each guess with its reply, and whether the last guess was right."""

    target: Any
    history: tuple[tuple[Any, Any], ...]
    won: bool


@dataclass(frozen=True)
class Evaluation:
    """`histogram` gives, for each number of guesses, how many targets took that many.

    With weights it gives their weight, and every other figure but `worst` follows from that.
    """

    histogram: Mapping[int, float]

    @property
    def total(self) -> float:
        return sum(turns * count for turns, count in self.histogram.items())

    @property
    def mean(self) -> float:
        return self.total / sum(self.histogram.values())

    @property
    def deviation(self) -> float:
        """The standard deviation, of the whole population of targets."""
        mean = self.mean
        squares = sum(count * (turns - mean) ** 2 for turns, count in self.histogram.items())
        return math.sqrt(squares / sum(self.histogram.values()))

    @property
    def worst(self) -> int:
        return max(self.histogram)

    @property
    def cumulative(self) -> Mapping[int, float]:
        """The percentage of targets found within each number of guesses."""
        found = list(accumulate(self.histogram.values()))
        return {n: 100 * count / found[-1] for n, count in zip(self.histogram, found, strict=True)}


def random_guesser(*, seed: int | None = None) -> Guesser:
    """A guesser that picks any target that is still possible."""
    chance = random.Random(plain(seed))
    return lambda history, remaining: chance.choice(remaining)


def fixed_chooser(target: Hashable) -> Chooser:
    """A chooser whose secret is this target."""
    return lambda guess, remaining, feedback: tidy(target, remaining)


def random_chooser(*, seed: int | None = None) -> Chooser:
    """A chooser for which every target is equally likely."""
    chance = random.Random(plain(seed))
    # Drawing afresh among the remaining targets gives the same odds as drawing once.
    return lambda guess, remaining, feedback: chance.choice(remaining)


def adversarial_chooser(guess: Any, remaining: Sequence[Any], feedback: Feedback) -> Any:
    """The chooser that never lies, but always gives the reply that leaves the most targets."""
    parts = split(guess, [target for target in remaining if target != guess], feedback)
    return max(parts.values(), key=len)[0] if parts else guess


def play(
    guesser: Guesser,
    targets: Iterable[Any],
    *,
    feedback: Feedback = wordle,
    chooser: Chooser | None = None,
    guesses: Iterable[Any] | None = None,
    mode: str = "free",
    max_guesses: int = MAX_TURNS,
) -> Round:
    """One game, by default against a random chooser. Without `guesses`, any guess is allowed."""
    referee = _Referee(
        Puzzle.of(targets, guesses, feedback, mode), guesses is not None, max_guesses
    )
    return referee.play(guesser, chooser or random_chooser())


def evaluate(
    guesser: Guesser,
    targets: Iterable[Any],
    *,
    feedback: Feedback = wordle,
    guesses: Iterable[Any] | None = None,
    mode: str = "free",
    max_guesses: int = MAX_TURNS,
    weights: Weights | None = None,
) -> Evaluation:
    """Play once against each target. It is an error if the guesser fails to find one."""
    puzzle = Puzzle.of(targets, guesses, feedback, mode, weights)
    referee = _Referee(puzzle, guesses is not None, max_guesses)
    turns = {}
    for target in puzzle.targets:
        game = referee.play(guesser, fixed_chooser(target))
        if not game.won:
            raise SolverError(f"the guesser did not find {quoted(target)} in {max_guesses} guesses")
        turns[target] = len(game.history)
    return Evaluation(tally(turns, puzzle.weight_of))


class _Referee:
    """Remembers how guesses split the targets, since most guessers repeat their openings."""

    def __init__(self, puzzle: Puzzle, only_listed: bool, max_guesses: int) -> None:
        max_guesses = check_count("max_guesses", max_guesses)
        self.puzzle, self.only_listed, self.max_guesses = puzzle, only_listed, max_guesses
        self.known: dict[Hashable, dict[Any, tuple[Any, ...]]] = {}
        self.remembered = 0

    def play(self, guesser: Guesser, chooser: Chooser) -> Round:
        check_function("guesser", guesser)
        check_function("chooser", chooser)
        puzzle, remaining = self.puzzle, self.puzzle.targets
        history: tuple[tuple[Any, Any], ...] = ()
        while True:
            guess = tidy(guesser(history, remaining), puzzle.guesses)
            if self.only_listed:
                puzzle.check_listed(guess)
            puzzle.check_mode(guess, history)
            target = tidy(chooser(guess, remaining, puzzle.feedback), puzzle.targets)
            if target not in remaining:
                raise SolverError(f"the chooser's {quoted(target)} is not a possible target")
            reply = puzzle.feedback(guess, target)
            played = (*history, (guess, reply))
            if guess == target or len(played) == self.max_guesses:
                return Round(target, played, guess == target)
            history, remaining = played, self.parts(history, guess, remaining)[reply]

    def parts(
        self, history: History, guess: Any, remaining: Sequence[Any]
    ) -> dict[Any, tuple[Any, ...]]:
        if (history, guess) not in self.known:
            if self.remembered > MAX_REMEMBERED:
                self.known, self.remembered = {}, 0
            self.remembered += len(remaining)
            parts = split(guess, [t for t in remaining if t != guess], self.puzzle.feedback)
            self.known[history, guess] = {reply: tuple(part) for reply, part in parts.items()}
        return self.known[history, guess]
