"""How well each guess splits the targets."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, overload

from solver._support.budget import Budget
from solver.guessing._feedback import Feedback, wordle
from solver.guessing._puzzle import Metric, Puzzle, checked_metric
from solver.guessing._search import ranked
from solver.guessing._weights import Weights


@dataclass(frozen=True)
class Rating:
    """A guess's largest part, expected part, entropy in bits and number of parts.

    With weights, the size of a part is the weight of its targets.
    """

    guess: Any
    largest: float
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
    metric: Metric = "entropy",
    weights: Weights | None = None,
) -> Sequence[Rating]:
    """Every target and guess, best first. Ties prefer a target, the heavier, then the earlier."""
    metric = checked_metric(metric)
    puzzle = Puzzle.of(targets, guesses, feedback, weights=weights)
    return _Ranking(puzzle, ranked(puzzle, puzzle.table(Budget()), metric))


def rating_of(guess: Any, weight_of: Weights, feedback: Feedback) -> Rating:
    parts: defaultdict[Any, float] = defaultdict(int)
    for target, weight in weight_of.items():
        # A win is a part of its own, even where an anagram gets the same reply.
        parts[feedback(guess, target), guess == target] += weight
    sizes, whole = parts.values(), sum(parts.values())
    telling = [size for size in sizes if size and whole / size < math.inf]
    return Rating(
        guess,
        largest=max(sizes),
        expected=sum(size * size for size in sizes) / whole,
        entropy=math.fsum(size * math.log2(whole / size) for size in telling) / whole,
        parts=len(sizes),
        is_target=guess in weight_of,
    )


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
        return rating_of(puzzle.guesses[index], puzzle.weight_of, puzzle.feedback)
