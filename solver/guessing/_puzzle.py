"""Targets, guesses, feedback, mode and weights: checked once, for everything that uses them."""

import math
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from solver._support.budget import Budget
from solver._support.errors import SolverError, check_function, quoted
from solver._support.plain import plain
from solver.guessing._feedback import (
    Feedback,
    History,
    allowed_in_hard_mode,
    game_of,
    items,
    listed,
    tidy,
    wordle,
)
from solver.guessing._kernels.search import MAX_GUESSES
from solver.guessing._kernels.table import MAX_LENGTH, Table, number_replies
from solver.guessing._table import Kind, has_kernel, reply_table
from solver.guessing._weights import Weights, exponent_of, in_units, weights_of

Metric = str | Callable[[tuple[Any, ...]], Any]
"""One of METRICS, or a function of the sizes of the parts, largest first. The least wins."""

MODES = ("free", "consistent", "hard")
METRICS = ("largest", "expected", "entropy", "parts")
KINDS: dict[str | None, Kind] = {
    "wordle": "wordle",
    "jotto": "jotto",
    "mastermind": "pegs",
    "bulls_and_cows": "pegs",
}


def partition(
    guess: Hashable, targets: Iterable[Any], *, feedback: Feedback = wordle
) -> dict[Any, list[Any]]:
    """The targets, grouped by their reply to this guess."""
    secrets = items(targets, "targets")
    _check_feedback(feedback, secrets)
    return split(tidy(guess, secrets), secrets, feedback)


def split(guess: Hashable, targets: Iterable[Any], feedback: Feedback) -> dict[Any, list[Any]]:
    parts: dict[Any, list[Any]] = {}
    for target in targets:
        parts.setdefault(feedback(guess, target), []).append(target)
    return parts


def check_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise SolverError(f"{name} must be one of {', '.join(choices)}, not {quoted(value)}")


def checked_metric(metric: Metric) -> Metric:
    if callable(metric):
        return metric
    check_choice("metric", metric, METRICS)
    return str(plain(metric))


@dataclass(frozen=True)
class Puzzle:
    """`guesses` starts with the targets, as a target may always be guessed."""

    targets: tuple[Any, ...]
    guesses: tuple[Any, ...]
    feedback: Feedback
    mode: str
    weights: tuple[float, ...] | None = None

    @classmethod
    def of(
        cls,
        targets: Iterable[Any],
        guesses: Iterable[Any] | None,
        feedback: Feedback,
        mode: str = "free",
        weights: Weights | None = None,
    ) -> "Puzzle":
        check_choice("mode", mode, MODES)
        targets = listed(targets, "targets")
        guesses = [] if guesses is None else listed(guesses, "guesses")
        secrets = items(targets, "targets", beside=guesses)
        _check_feedback(feedback, secrets)
        if mode == "hard" and feedback is not wordle:
            raise SolverError("hard mode is Wordle's own rule; try the consistent mode")
        if not secrets:
            raise SolverError("there are no targets")
        allowed = dict.fromkeys(secrets + items(guesses, "guesses", beside=targets))
        if game_of(feedback):
            _check_lengths(list(allowed))
        return cls(
            tuple(secrets), tuple(allowed), feedback, plain(mode), weights_of(secrets, weights)
        )

    @cached_property
    def kind(self) -> Kind | None:
        are_words = all(isinstance(guess, str) for guess in self.guesses)
        return KINDS.get(game_of(self.feedback)) if are_words else None

    @cached_property
    def allowed(self) -> frozenset[Any]:
        return frozenset(self.guesses)

    @cached_property
    def weight_of(self) -> dict[Any, float]:
        return dict(zip(self.targets, self.weights or [1] * len(self.targets), strict=True))

    @cached_property
    def units(self) -> list[int] | None:
        """The weights, for the kernels."""
        return in_units(self.weights) if self.weights and any(self.weights) else None

    @cached_property
    def _exponent(self) -> int:
        return exponent_of(self.weights or ())

    @cached_property
    def _has_whole_weights(self) -> bool:
        return all(weight % 1 == 0 for weight in self.weights or ())

    def from_units(self, total: int) -> float:
        weight = math.ldexp(total, -self._exponent) if self.units else total
        return round(weight) if self._has_whole_weights else weight

    @cached_property
    def _most_rounding(self) -> int:
        """The most that rounding the weights to units can have added to a tree's total."""
        pairs = zip(self.units or (), self.weight_of.values(), strict=True)
        added = sum(max(0, unit - math.ldexp(weight, self._exponent)) for unit, weight in pairs)
        return math.ceil(added * MAX_GUESSES)

    def bound_from_units(self, total: int) -> float:
        """A lower bound that still holds for the weights as they were given."""
        if not self.units:
            return total
        bound = math.ldexp(max(0, total - self._most_rounding), -self._exponent)
        return math.ceil(bound) if self._has_whole_weights else bound

    def arguments(self) -> tuple[Any, ...]:
        return self.targets, self.guesses, self.feedback, self.mode, self.weights

    def table(self, budget: Budget) -> Table:
        if self.mode == "hard" and (self.kind is None or len(self.targets[0]) > MAX_LENGTH):
            raise SolverError(f"a hard mode search needs words of at most {MAX_LENGTH} letters")
        return reply_table(self.guesses, len(self.targets), self.feedback, self.kind, budget)

    def split(self, guess: Any, targets: Sequence[Any]) -> dict[Any, list[Any]]:
        """As the function does, but compiled. The guess must be of the targets' length."""
        if not (self.kind and has_kernel([guess, *targets])):
            return split(guess, targets, self.feedback)
        parts: dict[int, list[Any]] = {}
        numbers = number_replies(guess, list(targets), self.kind)
        for number, target in zip(numbers, targets, strict=True):
            parts.setdefault(number, []).append(target)
        return {self.feedback(guess, part[0]): part for part in parts.values()}

    def check_listed(self, guess: Hashable) -> None:
        if not isinstance(guess, Hashable) or guess not in self.allowed:
            raise SolverError(f"{quoted(guess)} is not among the allowed guesses")

    def check_mode(self, guess: Any, history: History) -> None:
        if self.mode == "hard" and not allowed_in_hard_mode(guess, history):
            raise SolverError(f"{quoted(guess)} leaves out a hint, which hard mode forbids")
        if self.mode == "consistent" and (
            guess not in self._secrets
            or any(old == guess or self.feedback(old, guess) != reply for old, reply in history)
        ):
            raise SolverError(f"{quoted(guess)} cannot be the target, as consistent mode requires")

    @cached_property
    def _secrets(self) -> frozenset[Any]:
        return frozenset(self.targets)


def _check_feedback(feedback: Feedback, targets: list[Any]) -> None:
    check_function("feedback", feedback)
    if targets and not game_of(feedback):
        reply: object = feedback(targets[0], targets[0])
        if not isinstance(reply, Hashable):
            raise SolverError(f"a reply must be hashable, as a tuple is, not {quoted(reply)}")


def _check_lengths(words: list[Any]) -> None:
    for word in words:
        if not isinstance(word, str | tuple) or not word:
            raise SolverError(f"{quoted(word)} is not a word or a code")
        if len(word) != len(words[0]):
            raise SolverError(
                f"{quoted(words[0])} and {quoted(word)} differ in length: "
                "all targets and guesses must be of one length"
            )
