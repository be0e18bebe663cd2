"""Making a tree better, by searching its branches again, ever wider."""

from __future__ import annotations

import heapq
import threading
from collections.abc import Callable, Iterator
from itertools import count
from time import monotonic
from typing import NamedTuple

from solver._support.budget import Budget
from solver._support.errors import SolverError, check_count, check_type
from solver.guessing._kernels.search import MAX_GUESSES, Plan, Search
from solver.guessing._puzzle import Puzzle
from solver.guessing._search import EXACT, Progress, searches_for, total_of
from solver.guessing._tree import Tree, node_of, plan_of, tree_of

WIDTHS = (1, 2, 3, 4, 6, 8, 12, 18, 27, 40, 60, 100, 300, EXACT)
IDLE_SECONDS = 0.01

Path = tuple[tuple[int, int], ...]
"""From the root: each guess, and the target that its branch is under."""


def improve(
    tree: Tree,
    *,
    seconds: float | None = 10,
    max_guesses: int | None = None,
    keep_first: bool = False,
    jobs: int | None = None,
    progress: Callable[[Progress], None] | None = None,
    stop: threading.Event | None = None,
) -> Tree:
    """A tree whose total is no higher. Nor is its worst case, unless `max_guesses` allows that.

    It ends after `seconds`, at Ctrl-C, once `stop` is set, or when the tree is proven best.
    """
    budget = Budget(seconds=seconds, stop=stop, progress=progress, jobs=jobs, catches_ctrl_c=True)
    check_type(tree, Tree, "tree")
    turns = tree.worst if max_guesses is None else check_count("max_guesses", max_guesses)
    if tree.worst > (turns := min(turns, MAX_GUESSES)):
        raise SolverError(f"the tree takes up to {tree.worst} guesses, which is more than {turns}")
    puzzle, plan = plan_of(tree)
    editor = _Editor(puzzle, plan, keep_first)
    with budget.guard():
        table = puzzle.table(budget)
        if not budget.is_spent:
            budget.run(searches_for(puzzle, table, turns, budget), editor.work, editor.so_far)
    better = tree_of(puzzle, node_of(editor.plan, puzzle), editor.is_done, not editor.is_done)
    # The kernels round weights, so they may see a gain where there is none.
    if better.total < tree.total or (better.total == tree.total and not tree.proven):
        return better
    return tree


class _Job(NamedTuple):
    """A branch to search. The next is the one that has had the least time for its cost."""

    seconds_per_guess: float
    number: int
    path: Path
    stage: int  # in WIDTHS
    plan: Plan


class _Editor:
    """The threads share the plan. A job lapses when a branch above it is replaced."""

    def __init__(self, puzzle: Puzzle, plan: Plan, keep_first: bool) -> None:
        self.puzzle, self.plan, self.total = puzzle, plan, total_of(puzzle, plan)
        self.jobs: list[_Job] = []
        self.numbers, self.lock = count(), threading.Lock()
        self.busy = self.done = self.stage = 0
        for path, branch in _branches((), plan):
            if path or not keep_first:
                self.add(0, path, 0, branch)

    @property
    def is_done(self) -> bool:
        return not (self.jobs or self.busy)

    def so_far(self) -> Progress:
        steps, total = self.done + self.busy + len(self.jobs), self.puzzle.from_units(self.total)
        return Progress(WIDTHS[self.stage] or None, self.done, steps, total)

    def add(self, priority: float, path: Path, stage: int, plan: Plan) -> None:
        if plan[2]:
            heapq.heappush(self.jobs, _Job(priority, next(self.numbers), path, stage, plan))

    def is_current(self, job: _Job) -> bool:
        plan: Plan | None = self.plan
        for _, target in job.path:
            plan = plan and plan[2].get(target)
        return plan is job.plan

    def work(self, search: Search) -> None:
        idle = threading.Event()
        while not search.is_stopped:
            with self.lock:
                if self.is_done:
                    return
                job = heapq.heappop(self.jobs) if self.jobs else None
                if job and not self.is_current(job):
                    continue
                self.busy += job is not None
                total = total_of(self.puzzle, job.plan) if job else 0
            if job is None:
                idle.wait(IDLE_SECONDS)
                continue
            started, search.width = monotonic(), WIDTHS[job.stage]
            found = search.better_branch(job.path, total)
            if not search.is_stopped:
                with self.lock:
                    self.finish(job, found, (monotonic() - started) / total)

    def finish(self, job: _Job, found: Plan | None, priority: float) -> None:
        self.busy, self.done = self.busy - 1, self.done + 1
        if not self.is_current(job):
            return
        self.stage = job.stage
        is_exact, plan = WIDTHS[job.stage] == EXACT, job.plan
        # Another thread may have improved a part of this branch in the meantime.
        if found and (gain := total_of(self.puzzle, plan) - total_of(self.puzzle, found)) > 0:
            self.total -= gain
            self.replace(job.path, plan := found)
            for path, branch in () if is_exact else _branches(job.path, plan):
                if branch is not plan:
                    self.add(0, path, job.stage + 1, branch)
        if not is_exact:
            self.add(priority, job.path, job.stage + 1, plan)

    def replace(self, path: Path, branch: Plan) -> None:
        above = self.plan
        for _, target in path[:-1]:
            above = above[2][target]
        if path:
            above[2][path[-1][1]] = branch
        else:
            self.plan = branch


def _branches(path: Path, plan: Plan) -> Iterator[tuple[Path, Plan]]:
    """A plan and all those below it, from the top."""
    yield path, plan
    for target, branch in plan[2].items():
        yield from _branches((*path, (plan[0], target)), branch)
