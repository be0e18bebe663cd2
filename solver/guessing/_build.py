"""From words to the search's indices, and from its plan back to a tree of words."""

import time
from array import array
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from typing import Any

from lexicon._pickles import public
from solver._support.errors import SolverError, quoted
from solver.guessing._feedback import Feedback, check_count, tidy, wordle
from solver.guessing._kernels.search import MAX_WIDTH, Plan
from solver.guessing._puzzle import METRICS, Puzzle, check_choice
from solver.guessing._search import Progress, find_plan
from solver.guessing._table import peg_symmetries
from solver.guessing._tree import Tree, tree_of
from solver.guessing._tree_file import Node

SEARCHES = ("greedy", "lookahead", "exact")


@public
def build_tree(
    targets: Iterable[Any],
    guesses: Iterable[Any] | None = None,
    *,
    feedback: Feedback = wordle,
    mode: str = "free",
    search: str = "greedy",
    metric: str = "entropy",
    width: int | None = None,
    first: Hashable | None = None,
    max_guesses: int | None = None,
    seconds: float | None = None,
    jobs: int | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Tree:
    """A strategy that finds every target, in as few guesses in all as `search` can manage.

    After `seconds`, or at Ctrl-C, the result is the best tree so far, and is marked `stopped`.
    """
    start = time.monotonic()
    check_choice("search", search, SEARCHES)
    check_choice("metric", metric, METRICS)
    if width is not None:
        check_count("width", width, MAX_WIDTH)
    for name, count in (("max_guesses", max_guesses), ("jobs", jobs)):
        if count is not None:
            check_count(name, count)
    if seconds is not None and not (isinstance(seconds, int | float) and seconds >= 0):
        raise SolverError(f"seconds must be a number of 0 or more, not {quoted(seconds)}")
    puzzle = Puzzle.of(targets, guesses, feedback, mode)
    if first is not None:
        first = tidy(first)
        puzzle.check_mode(first, ())
        puzzle.check_listed(first)
    if mode == "consistent":
        puzzle = replace(puzzle, guesses=puzzle.targets)
    table = puzzle.table()
    is_symmetric = search != "greedy" and puzzle.kind == "pegs" and puzzle.guesses == puzzle.targets
    symmetries = peg_symmetries(puzzle.guesses) if is_symmetric else array("I")
    outcome = find_plan(
        table,
        mode=mode,
        search=search,
        metric=metric,
        width=width,
        first=None if first is None else puzzle.guesses.index(first),
        max_guesses=max_guesses,
        seconds=None if seconds is None else max(seconds - (time.monotonic() - start), 0),
        jobs=jobs,
        symmetries=symmetries,
        progress=progress,
    )
    return tree_of(puzzle, _node(outcome.plan, puzzle), outcome.proven, outcome.stopped)


def _node(plan: Plan, puzzle: Puzzle) -> Node:
    index, may_win, branches = plan
    guess = puzzle.guesses[index]
    node = Node(guess, bool(may_win), {})
    for target, branch in sorted(branches.items()):
        node.branches[puzzle.feedback(guess, puzzle.targets[target])] = _node(branch, puzzle)
    return node
