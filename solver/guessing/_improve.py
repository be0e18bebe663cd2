"""Making a tree better: from the top down, many guesses are played out for each branch.

A guess that is played out quickly seldom beats a branch that has been worked on. So a draft takes
the best of them even then, works on that in turn, and is compared with the tree afterwards.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from typing import NamedTuple

from solver._support.budget import Budget
from solver._support.errors import SolverError, check_count, check_type
from solver.guessing._kernels.search import MAX_GUESSES, MAX_WIDTH, UNBOUNDED, Plan, Search
from solver.guessing._puzzle import Puzzle
from solver.guessing._search import EXACT, Progress, searches_for
from solver.guessing._tree import Tree, node_of, plan_of, tree_of

# How many guesses are played out for a branch, and by how wide a search.
EFFORTS = (4, 1), (16, 1), (64, 1), (256, 1), (MAX_WIDTH, 1), (256, 3), (MAX_WIDTH, 10)
TASK_TARGETS = 2000  # A thread takes so many guesses at once that it plays out about these.

Path = tuple[tuple[int, int], ...]
"""From the root: each guess, and the first of the targets that its branch is for."""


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

    It ends after `seconds`, at Ctrl-C, once `stop` is set, or when no such tree is better. It is
    `proven` only if a longer worst case would not help, or `max_guesses` rules that out.
    """
    budget = Budget(seconds=seconds, stop=stop, progress=progress, jobs=jobs, catches_ctrl_c=True)
    check_type(tree, Tree, "tree")
    turns = tree.worst if max_guesses is None else check_count("max_guesses", max_guesses)
    if tree.worst > (turns := min(turns, MAX_GUESSES)):
        raise SolverError(f"the tree takes up to {tree.worst} guesses, which is more than {turns}")
    puzzle, plan = plan_of(tree)
    editor = checker = _Editor(puzzle, plan, budget)
    with budget.guard():
        table = puzzle.table(budget)
        if not budget.is_spent:
            editor.edit(searches_for(puzzle, table, turns, budget), keep_first)
        if editor.is_done and max_guesses is None:
            checker = _Editor(puzzle, editor.best.plan, budget)
            checker.solve(searches_for(puzzle, table, MAX_GUESSES, budget), keep_first)
    is_proven = checker.is_done and checker.best.total == editor.best.total
    better = tree_of(puzzle, node_of(editor.best.plan, puzzle), is_proven, not editor.is_done)
    # The kernels round weights, so they may see a gain where there is none.
    if better.total < tree.total or (better.total == tree.total and not tree.proven):
        return better
    return tree


class _Branch(NamedTuple):
    """A plan with its figures. It never changes, so that drafts can share it."""

    guess: int
    won: int  # the weight of the guess, if it may be the target
    below: Mapping[int, _Branch]
    first: int  # of its targets
    size: int
    weight: int
    total: int

    @classmethod
    def of(cls, guess: int, won: int, below: list[_Branch]) -> _Branch:
        first = min([each.first for each in below] + [guess] * bool(won))
        size = sum(each.size for each in below) + bool(won)
        weight = sum(each.weight for each in below) + won
        total = sum(each.total for each in below) + weight
        return cls(guess, won, {each.first: each for each in below}, first, size, weight, total)

    @property
    def plan(self) -> Plan:
        return self.guess, bool(self.won), {at: each.plan for at, each in self.below.items()}

    def level(self, depth: int, path: Path = ()) -> Iterator[tuple[Path, _Branch]]:
        if not depth:
            yield path, self
        for first, each in self.below.items() if depth else ():
            yield from each.level(depth - 1, (*path, (self.guess, first)))

    def grafted(self, branches: Mapping[Path, _Branch], depth: int, path: Path = ()) -> _Branch:
        if not depth:
            return branches.get(path, self)
        below = self.below.items()
        new = [each.grafted(branches, depth - 1, (*path, (self.guess, at))) for at, each in below]
        return _Branch.of(self.guess, self.won, new)

    def merged(self, other: _Branch) -> _Branch:
        """The best of two plans for the same targets."""
        if self is other or self.guess != other.guess:
            return other if other.total < self.total else self
        below = [each.merged(other.below[first]) for first, each in self.below.items()]
        return _Branch.of(self.guess, self.won, below)


class _Editor:
    def __init__(self, puzzle: Puzzle, plan: Plan, budget: Budget) -> None:
        self.puzzle, self.budget, self.lock = puzzle, budget, threading.Lock()
        self.best, self.is_done = self.branch_of(plan), False
        # For each path and width: how many guesses have been played out, and the best of them.
        self.tried: dict[tuple[Path, int], int] = {}
        self.leaders: dict[tuple[Path, int], _Branch] = {}

    def branch_of(self, plan: Plan) -> _Branch:
        (guess, may_win, below), units = plan, self.puzzle.units
        won = (units[guess] if units else 1) if may_win else 0
        return _Branch.of(guess, won, list(map(self.branch_of, below.values())))

    def edit(self, searches: list[Search], keep_first: bool) -> None:
        for count, width in EFFORTS:
            # Below the opener first, since a new opener takes long to catch up.
            for depth in (1,) if keep_first else (1, 0):
                if not self.redraft(searches, depth, count, width):
                    return
        self.solve(searches, keep_first)

    def solve(self, searches: list[Search], keep_first: bool) -> None:
        depth = int(keep_first)
        is_done = self.play_out(searches, self.best, depth, 1, EXACT)
        self.best, self.is_done = self.with_leaders(self.best, depth, EXACT), is_done

    def redraft(self, searches: list[Search], top: int, count: int, width: int) -> bool:
        """Go down from `top`, a level at a time. False if it was cut short."""
        drafts = [self.best]
        for depth in range(top, MAX_GUESSES):
            if not any(branch.size > 2 for _, branch in drafts[-1].level(depth)):
                break
            is_done = self.play_out(searches, drafts[-1], depth, count, width)
            drafts.append(self.with_leaders(drafts[-1], depth, width))
            self.best = reduce(lambda later, draft: draft.merged(later), reversed(drafts))
            if not is_done:
                return False
        return True

    def with_leaders(self, draft: _Branch, depth: int, width: int) -> _Branch:
        leaders = {
            path: leader.merged(branch) if leader.guess == branch.guess else leader
            for path, branch in draft.level(depth)
            if (leader := self.leaders.get((path, width)))
        }
        return draft.grafted(leaders, depth)

    def play_out(
        self, searches: list[Search], draft: _Branch, depth: int, count: int, width: int
    ) -> bool:
        """Find the leader of each branch of one level, the costliest first."""
        branches = sorted(draft.level(depth), key=lambda pair: -pair[1].total)
        tasks = [
            (path, branch, start, min(start + step, count))
            for path, branch in branches
            for step in [max(1, TASK_TARGETS // branch.size)]
            for start in range(self.tried.get((path, width), 0), count, step)
            if branch.size > 1 or not branch.won
        ]
        waiting, done = iter(tasks), list[Path]()

        def work(search: Search) -> None:
            search.width = width
            for path, branch, start, stop in waiting:
                leader = self.leaders.get((path, width), branch if width == EXACT else None)
                found = search.better_branch(
                    path, start, stop, leader.total if leader else UNBOUNDED
                )
                if search.is_stopped:
                    return
                if found:
                    self.offer((path, width), self.branch_of(found))
                done.append(path)

        def so_far() -> Progress:
            total = self.puzzle.from_units(self.best.total)
            return Progress(None if width == EXACT else count, len(done), len(tasks), total)

        is_done = self.budget.run(searches, work, so_far) is not None
        self.tried |= {(path, width): count for path in done}
        return is_done

    def offer(self, key: tuple[Path, int], branch: _Branch) -> None:
        with self.lock:
            if key not in self.leaders or branch.total < self.leaders[key].total:
                self.leaders[key] = branch
