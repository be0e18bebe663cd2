"""A total that no tree can beat, for games too large to solve exactly."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from solver._support.budget import Budget
from solver.guessing._feedback import Feedback, wordle
from solver.guessing._kernels.search import MAX_GUESSES, UNBOUNDED, Search
from solver.guessing._kernels.table import Table
from solver.guessing._puzzle import Puzzle
from solver.guessing._search import EXACT, searches_for
from solver.guessing._weights import Weights

TO_THE_END = 0
DEPTHS = (2, 3, 4, TO_THE_END)


def lower_bound(
    targets: Iterable[Any],
    guesses: Iterable[Any] | None = None,
    *,
    feedback: Feedback = wordle,
    mode: str = "free",
    weights: Weights | None = None,
    seconds: float | None = 10,
    jobs: int | None = None,
    progress: Callable[[float], None] | None = None,
    stop: threading.Event | None = None,
) -> float:
    """No tree has a lower total. The bound rises with time, until it is the least total itself."""
    budget = Budget(seconds=seconds, stop=stop, progress=progress, jobs=jobs, catches_ctrl_c=True)
    puzzle = Puzzle.of(targets, guesses, feedback, mode, weights)
    return puzzle.bound_from_units(prove_bound(puzzle, puzzle.table(budget), budget)[0])


def prove_bound(puzzle: Puzzle, table: Table, budget: Budget) -> tuple[int, bool]:
    """In the kernels' units, with whether it is the least total.

    Every guess is tried to a depth, and past that the targets are found as soon as the number of
    replies allows.
    """
    searches = [] if budget.is_spent else searches_for(puzzle, table, MAX_GUESSES, budget)
    openers = budget.run(searches[:1], Search.openers)
    if not openers:
        return sum(puzzle.units or ()) or len(puzzle.targets), False
    bounds = dict(openers[0])
    is_done = all(_deepen(puzzle, searches, bounds, depth, budget) for depth in DEPTHS)
    return min(bounds.values()), is_done


def _deepen(
    puzzle: Puzzle, searches: Sequence[Search], bounds: dict[int, int], depth: int, budget: Budget
) -> bool:
    """Raise the openers' bounds, lowest first, until the rest cannot be the least."""
    waiting, found = iter(sorted(bounds, key=bounds.__getitem__)), [UNBOUNDED]

    def work(search: Search) -> None:
        search.width, search.depth = EXACT, depth
        for opener in waiting:
            if bounds[opener] < (limit := min(found)):
                total = search.total(opener, limit)
                if search.is_stopped:
                    return
                bounds[opener] = max(bounds[opener], total)
                found.append(bounds[opener])

    def so_far() -> float:
        return puzzle.bound_from_units(min(bounds.values()))

    return budget.run(searches, work, so_far) is not None
