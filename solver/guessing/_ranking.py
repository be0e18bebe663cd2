"""How well each guess splits the targets."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, overload

from solver._support.budget import Budget
from solver._support.plain import plain
from solver.guessing._feedback import Feedback, wordle
from solver.guessing._puzzle import METRICS, Puzzle, check_choice
from solver.guessing._search import ranked


@dataclass(frozen=True)
class Rating:
    """A guess's largest part, expected part, entropy in bits and number of parts."""

    guess: Any
    largest: int
    expected: float
    entropy: float
    parts: int
    is_target: bool

    @staticmethod
    def _unpickle_ranking(puzzle: tuple[Any, ...], order: list[int]) -> "Sequence[Rating]":
        return _Ranking(Puzzle(*puzzle), order)


def rank_guesses(
    targets: Iterable[Any],
    guesses: Iterable[Any] | None = None,
    *,
    feedback: Feedback = wordle,
    metric: str = "entropy",
) -> Sequence[Rating]:
    """Every target and guess, best first. Ties prefer a target, then the earlier guess."""
    check_choice("metric", metric, METRICS)
    puzzle = Puzzle.of(targets, guesses, feedback)
    return _Ranking(puzzle, ranked(puzzle.table(Budget()), plain(metric)))


class _Ranking(Sequence[Rating]):
    """Most callers read only a few ratings, so each is worked out when it is read."""

    def __init__(self, puzzle: Puzzle, order: list[int]) -> None:
        self._puzzle, self._order = puzzle, order

    def __len__(self) -> int:
        return len(self._order)

    def __reduce__(self) -> tuple[Any, ...]:
        return Rating._unpickle_ranking, (self._puzzle.arguments(), self._order)

    def __repr__(self) -> str:
        return f"<{len(self):,} ratings, the best {self[0]}>"

    @overload
    def __getitem__(self, place: int) -> Rating: ...
    @overload
    def __getitem__(self, place: slice) -> list[Rating]: ...
    def __getitem__(self, place: int | slice) -> Rating | list[Rating]:
        if isinstance(place, slice):
            return [self._rate(index) for index in self._order[place]]
        return self._rate(self._order[place])

    def _rate(self, index: int) -> Rating:
        puzzle = self._puzzle
        guess, count = puzzle.guesses[index], len(puzzle.targets)
        # A win is a part of its own, even where an anagram gets the same reply.
        sizes = Counter((puzzle.feedback(guess, t), guess == t) for t in puzzle.targets).values()
        return Rating(
            guess,
            largest=max(sizes),
            expected=sum(size * size for size in sizes) / count,
            entropy=math.fsum(size * math.log2(count / size) for size in sizes) / count,
            parts=len(sizes),
            is_target=index < count,
        )
