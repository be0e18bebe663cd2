"""From words to the search's indices, and from its plan back to a tree of words."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from math import inf
from threading import Event
from typing import Any

from solver._support.budget import Budget
from solver._support.errors import SolverError, check_count
from solver._support.plain import plain
from solver.guessing._feedback import Feedback, tidy, wordle
from solver.guessing._kernels.search import MAX_GUESSES, MAX_WIDTH, Plan
from solver.guessing._puzzle import Metric, Puzzle, check_choice, checked_metric, split
from solver.guessing._search import Progress, Run, greedy_plan, searches_for, widths_for
from solver.guessing._tree import Tree, node_of, tree_of
from solver.guessing._weights import Weights

SEARCHES = ("greedy", "lookahead", "exact")


def build_tree(
    targets: Iterable[Any],
    guesses: Iterable[Any] | None = None,
    *,
    feedback: Feedback = wordle,
    mode: str = "free",
    search: str = "greedy",
    metric: Metric = "entropy",
    width: int | None = None,
    first: Hashable | None = None,
    max_guesses: int | None = None,
    seconds: float | None = None,
    jobs: int | None = None,
    progress: Callable[[Progress], None] | None = None,
    stop: Event | None = None,
    weights: Weights | None = None,
) -> Tree:
    """A strategy that finds every target, in as few guesses in all as `search` can manage.

    After `seconds`, at Ctrl-C or once `stop` is set, the result is the best tree so far, and is
    marked `stopped`. The time limit waits for the greedy tree.
    """
    budget = Budget(seconds=seconds, stop=stop, progress=progress, jobs=jobs, catches_ctrl_c=True)
    mode, search, metric = plain(mode), plain(search), checked_metric(metric)
    check_choice("search", search, SEARCHES)
    if width is not None:
        width = check_count("width", width, 1, MAX_WIDTH)
    turns = MAX_GUESSES if max_guesses is None else check_count("max_guesses", max_guesses)
    puzzle = Puzzle.of(targets, guesses, feedback, mode, weights)
    if first is not None:
        first = tidy(first, puzzle.guesses)
        puzzle.check_mode(first, ())
        puzzle.check_listed(first)
    if mode == "consistent":
        puzzle = replace(puzzle, guesses=puzzle.targets)
    opener = None if first is None else puzzle.guesses.index(first)
    run = Run(puzzle, min(turns, MAX_GUESSES), budget)
    is_done = False
    first_tree = budget.limited(inf, catches_ctrl_c=False)  # Until then, Ctrl-C has none to give.
    table = puzzle.table(first_tree)
    run.offer(greedy_plan(puzzle, table, metric, opener, first_tree))
    with budget.guard():
        if search != "greedy":
            searches = searches_for(puzzle, table, run.turns, budget)
            run.widen(searches, widths_for(table, search, width, opener), opener)
        is_done = not run.stopped and (run.best is not None or not budget.is_stopped)
    if run.best is None and budget.is_stopped:
        run.offer(any_plan(puzzle, range(len(puzzle.targets)), run.turns, opener))
    if run.best is None:
        how = "at all" if search == "exact" else f"by {search} search"
        raise SolverError(
            f"no tree that always wins within {run.turns} guesses was found "
            f"{how if is_done else 'in the time'}"
        )
    return tree_of(puzzle, node_of(run.best, puzzle), search == "exact" and is_done, not is_done)


def any_plan(puzzle: Puzzle, left: Sequence[int], turns: int, guess: int | None) -> Plan | None:
    """For a stop before the first search has ended: just guess a target that still fits."""
    guess = left[len(left) // 2] if guess is None else guess
    words, others = puzzle.guesses, [target for target in left if target != guess]
    parts = split(guess, others, lambda g, t: puzzle.feedback(words[g], words[t])).values()
    branches = {}
    for part in parts:
        if turns == 1 or not (plan := any_plan(puzzle, part, turns - 1, None)):
            return None
        branches[part[0]] = plan
    return guess, len(others) < len(left), branches
