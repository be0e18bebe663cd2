"""Running the compiled searches: ever wider, on several threads, until done or stopped."""

from __future__ import annotations

import threading
from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from solver._support.budget import Budget
from solver._support.errors import SolverError, quoted
from solver.guessing._kernels.rating import FORECAST, METRICS
from solver.guessing._kernels.search import MAX_GUESSES, UNBOUNDED, Plan, Search
from solver.guessing._kernels.table import Table
from solver.guessing._kernels.weighing import BY_FUNCTION
from solver.guessing._puzzle import Metric, Puzzle
from solver.guessing._table import peg_symmetries
from solver.guessing._tree_file import depths

EXACT = 0
MANY_REPLIES = 50  # with fewer, trees are deep and each extra guess tried costs far more


@dataclass(frozen=True)
class Progress:
    """How far a search is. `width` is None once it is exact; `total` is the best so far."""

    width: int | None
    done: int
    steps: int
    total: float | None


def ranked(puzzle: Puzzle, table: Table, metric: Metric) -> list[int]:
    """Every guess, best first. Ties prefer the heavier target, then the earlier guess."""
    search = _greedy(puzzle, table, metric, "free")
    # On a thread, to let Ctrl-C through.
    found = Budget().run([search], lambda each: each.openers(lists_all=True)) or []
    return [guess for openers in found for guess, _ in openers]


def greedy_plan(
    puzzle: Puzzle, table: Table, metric: Metric, first: int | None, budget: Budget
) -> Plan | None:
    def plan(search: Search) -> Plan | None:
        return search.tree(search.openers()[0][0] if first is None else first)

    found = budget.run([_greedy(puzzle, table, metric, puzzle.mode)], plan)
    return found[0] if found else None


def _greedy(puzzle: Puzzle, table: Table, metric: Metric, mode: str) -> Search:
    if isinstance(metric, str):
        return Search(table, METRICS[metric], mode, MAX_GUESSES, array("I"), puzzle.units)

    def value(units: tuple[int, ...]) -> Any:
        found = metric(tuple(map(puzzle.from_units, units)) if puzzle.units else units)
        try:
            hash(found)
            if found <= found:  # NaN is not
                return found
        except TypeError:
            pass
        raise SolverError(f"a metric must give a number or a tuple of them, not {quoted(found)}")

    units = puzzle.units or [1] * len(puzzle.targets)
    return Search(table, BY_FUNCTION, mode, MAX_GUESSES, array("I"), units, value)


def searches_for(puzzle: Puzzle, table: Table, turns: int, budget: Budget) -> list[Search]:
    """One for each thread."""
    is_symmetric = puzzle.kind == "pegs" and puzzle.guesses == puzzle.targets
    mirrors = peg_symmetries(puzzle.guesses if is_symmetric else (), puzzle.units, budget)
    arguments = table, FORECAST, puzzle.mode, turns, mirrors, puzzle.units
    return [Search(*arguments) for _ in range(budget.threads)]


def total_of(puzzle: Puzzle, plan: Plan) -> int:
    """In the kernels' units."""
    turns, units = depths(plan), puzzle.units
    return sum(units[target] * n for target, n in turns.items()) if units else sum(turns.values())


def widths_for(table: Table, search: str, width: int | None, first: int | None) -> list[int]:
    """Narrow searches come first, for a bound to prune with and a tree to give if stopped."""
    width = width or (10 if table.branching >= MANY_REPLIES else 3)
    if search == "lookahead":
        return [*(w for w in (1, 2, 4, 10, 30, 100, 300) if 2 * w <= width), width]
    return [2, EXACT] if first is not None else [2, width, EXACT]


class Run:
    """The best plan so far that wins within `turns`, shared by the threads."""

    def __init__(self, puzzle: Puzzle, turns: int, budget: Budget) -> None:
        self.puzzle, self.turns, self.budget = puzzle, turns, budget
        self.best: Plan | None = None
        self.total = UNBOUNDED
        self.stopped = False
        self.lock = threading.Lock()

    def offer(self, plan: Plan | None, *, wins_ties: bool = False) -> bool:
        if plan is None:
            return False
        worst, total = max(depths(plan).values()), total_of(self.puzzle, plan)
        with self.lock:
            is_better = worst <= self.turns and total < self.total + wins_ties
            if is_better:
                self.best, self.total = plan, total
            return is_better

    def widen(self, searches: Sequence[Search], widths: Sequence[int], first: int | None) -> None:
        found = (
            [[(first, 0)]] if first is not None else self.budget.run(searches[:1], Search.openers)
        )
        self.stopped = not found
        for width in widths:
            if not found or self.stopped:
                return
            for search in searches:
                search.width = width
            self._share_parts(searches, found[0][0][0])
            self._share_openers(searches, found[0][1 : width or None])

    def _share_parts(self, searches: Sequence[Search], opener: int) -> None:
        """Solve one opener a part at a time, so that even a lone opener keeps all threads busy."""
        count = searches[0].part_count(opener)
        # Parts not yet reached keep their old plans, which are a whole tree at every moment.
        branches = dict(self.best[2]) if self.best and self.best[0] == opener else {}

        def solve(search: Search, step: int) -> None:
            if plan := search.tree(opener, only=count - 1 - step):
                with self.lock:
                    branches.update(plan[2])

        self._share(searches, solve, count)
        if len(branches) == count:
            self.offer((opener, opener < len(self.puzzle.targets), branches))

    def _share_openers(
        self, searches: Sequence[Search], openers: Sequence[tuple[int, int]]
    ) -> None:
        """A tie goes to the earlier opener, whichever thread is first."""
        leader = -1
        judge = threading.Lock()

        def solve(search: Search, step: int) -> None:
            nonlocal leader
            opener, floor = openers[step]
            with judge:
                limit = self.total + (step < leader)
            if floor < limit and search.total(opener, limit) < limit:
                plan = search.tree(opener)
                with judge:
                    if self.offer(plan, wins_ties=step < leader):
                        leader = step

        self._share(searches, solve, len(openers))

    def _share(
        self, searches: Sequence[Search], solve: Callable[[Search, int], None], steps: int
    ) -> None:
        remaining = iter(range(steps))
        done: list[int] = []

        def work(search: Search) -> None:
            while not search.is_stopped and (step := next(remaining, None)) is not None:
                solve(search, step)
                done.extend([] if search.is_stopped else [step])

        def so_far() -> Progress:
            total = self.puzzle.from_units(self.total) if self.best else None
            return Progress(searches[0].width or None, len(done), steps, total)

        self.budget.run(searches, work, so_far)
        self.stopped |= len(done) < steps
