"""Running the compiled searches: ever wider, on several threads, until done or stopped."""

from __future__ import annotations

import os
import threading
import time
from array import array
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass

from lexicon._pickles import public
from solver._support.errors import SolverError
from solver.guessing._kernels.rating import FORECAST, METRICS
from solver.guessing._kernels.search import MAX_GUESSES, UNBOUNDED, Plan, Search
from solver.guessing._kernels.table import Table

EXACT = 0
MANY_REPLIES = 50  # with fewer, trees are deep and each extra guess tried costs far more
PROGRESS_SECONDS = 0.1


@public
@dataclass(frozen=True)
class Progress:
    """How far a search is. `width` is None once it is exact; `total` is the best so far."""

    width: int | None
    done: int
    steps: int
    total: int | None


@dataclass(frozen=True)
class Outcome:
    plan: Plan
    proven: bool
    stopped: bool


def ranked(table: Table, metric: str) -> list[int]:
    """Every guess, best first. Ties prefer a target, then the earlier guess."""
    search = Search(table, METRICS[metric], "free", MAX_GUESSES, array("I"))
    return [guess for guess, _ in search.openers()]


def find_plan(
    table: Table,
    *,
    mode: str,
    search: str,
    metric: str,
    width: int | None,
    first: int | None,
    max_guesses: int | None,
    seconds: float | None,
    jobs: int | None,
    symmetries: array[int],
    progress: Callable[[Progress], None] | None,
) -> Outcome:
    """The best plan that `search` finds. Proven means best with this opener, mode and cap."""
    deadline = None if seconds is None else time.monotonic() + seconds
    turns = min(max_guesses or MAX_GUESSES, MAX_GUESSES)
    greedy = Search(table, METRICS[metric], mode, MAX_GUESSES, array("I"))
    run = _Run(table, turns, deadline, progress)
    run.offer(greedy.tree(greedy.openers()[0][0] if first is None else first))
    if search != "greedy":
        # Narrow searches come first, for a bound to prune with and a tree to give if stopped.
        width = width or (10 if table.branching >= MANY_REPLIES else 3)
        if search == "lookahead":
            widths = [*(w for w in (1, 2, 4, 10, 30, 100, 300) if 2 * w <= width), width]
        else:
            widths = [2, EXACT] if first is not None else [2, width, EXACT]
        count = min(jobs or _cores(), _cores())
        run.widen(
            [Search(table, FORECAST, mode, turns, symmetries) for _ in range(count)], widths, first
        )
    if run.best is None:
        reason = (
            "in the time"
            if run.stopped
            else "at all"
            if search == "exact"
            else f"by {search} search"
        )
        raise SolverError(f"no tree that always wins within {turns} guesses was found {reason}")
    return Outcome(run.best, search == "exact" and not run.stopped, run.stopped)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _depths(plan: Plan) -> list[int]:
    """The number of guesses for each target."""
    depths, level, depth = [], [plan], 1
    while level:
        depths += [depth for _, may_win, _ in level if may_win]
        level = [branch for *_, branches in level for branch in branches.values()]
        depth += 1
    return depths


class _Run:
    """The best plan so far, shared by the threads."""

    def __init__(
        self,
        table: Table,
        turns: int,
        deadline: float | None,
        progress: Callable[[Progress], None] | None,
    ) -> None:
        self.table, self.turns, self.deadline, self.progress = table, turns, deadline, progress
        self.best: Plan | None = None
        self.total = UNBOUNDED
        self.stopped = False
        self.lock = threading.Lock()

    def offer(self, plan: Plan | None, *, wins_ties: bool = False) -> bool:
        if plan is None:
            return False
        depths = _depths(plan)
        with self.lock:
            is_better = max(depths) <= self.turns and sum(depths) < self.total + wins_ties
            if is_better:
                self.best, self.total = plan, sum(depths)
            return is_better

    def widen(self, searches: Sequence[Search], widths: Sequence[int], first: int | None) -> None:
        openers = searches[0].openers() if first is None else [(first, 0)]
        with ThreadPoolExecutor(len(searches)) as threads:
            try:
                for width in widths:
                    for search in searches:
                        search.width = width
                    self._share_parts(threads, searches, openers[0][0])
                    self._share_openers(threads, searches, openers[1 : width or None])
            except (KeyboardInterrupt, TimeoutError):
                self.stopped = True
            finally:
                for search in searches:
                    search.is_stopped = True

    def _share_parts(
        self, threads: ThreadPoolExecutor, searches: Sequence[Search], opener: int
    ) -> None:
        """Solve one opener a part at a time, so that even a lone opener keeps all threads busy."""
        count = searches[0].part_count(opener)
        # Parts not yet reached keep their old plans, which are a whole tree at every moment.
        branches = dict(self.best[2]) if self.best and self.best[0] == opener else {}

        def solve(search: Search, step: int) -> None:
            if plan := search.tree(opener, only=count - 1 - step):
                with self.lock:
                    branches.update(plan[2])

        try:
            self._share(threads, searches, solve, count)
        finally:
            with self.lock:
                plan = opener, opener < self.table.target_count, dict(branches)
            if len(plan[2]) == count:
                self.offer(plan)

    def _share_openers(
        self,
        threads: ThreadPoolExecutor,
        searches: Sequence[Search],
        openers: Sequence[tuple[int, int]],
    ) -> None:
        """A tie goes to the earlier opener, whichever thread is first."""
        leader = -1
        judge = threading.Lock()

        def solve(search: Search, step: int) -> None:
            nonlocal leader
            opener, floor = openers[step]
            with judge:
                limit = self.total + (step < leader)
            if floor < limit and search.beats(opener, limit):
                plan = search.tree(opener)
                with judge:
                    if self.offer(plan, wins_ties=step < leader):
                        leader = step

        self._share(threads, searches, solve, len(openers))

    def _share(
        self,
        threads: ThreadPoolExecutor,
        searches: Sequence[Search],
        solve: Callable[[Search, int], None],
        steps: int,
    ) -> None:
        remaining, done = iter(range(steps)), []

        def work(search: Search) -> None:
            while not search.is_stopped and (step := next(remaining, None)) is not None:
                solve(search, step)
                done.append(step)

        pending = {threads.submit(work, search) for search in searches}
        while pending:
            left = PROGRESS_SECONDS if self.deadline is None else self.deadline - time.monotonic()
            finished, pending = wait(pending, max(min(left, PROGRESS_SECONDS), 0))
            for future in finished:
                future.result()
            if pending and left <= 0:
                raise TimeoutError
            if self.progress:
                total = self.total if self.best else None
                self.progress(Progress(searches[0].width or None, len(done), steps, total))
