"""Walking a tree, improving it, and bounding its total."""

import pickle
import threading
from array import array

import pytest
from hypothesis import given, settings, strategies as st

from solver import SolverError
from solver._support.budget import Budget
from solver.guessing import (
    Tree,
    build_tree,
    codes,
    improve,
    jotto,
    lower_bound,
    mastermind,
    partition,
)
from solver.guessing._kernels.rating import FORECAST
from solver.guessing._kernels.search import UNBOUNDED, Search
from solver.guessing._puzzle import Puzzle
from tests.solver.guessing.small_games import GAMES, least_total, weighted_lists, word_lists

LARGE = codes(4, 7)[:-3]
ANY_LISTS = weighted_lists() | word_lists().map(lambda lists: (*lists, {}))


def worst_tree(targets, guesses=None, **options):
    return build_tree(targets, guesses, metric=lambda sizes: -max(sizes), **options)


@pytest.mark.parametrize(("feedback", "mode"), GAMES)
@settings(max_examples=10)
@given(weighted_lists(20))
def test_each_branch_is_a_tree_of_its_own(feedback, mode, lists):
    def walk(tree):
        tree.verify()
        others = [target for target in tree.targets if target != tree.first]
        parts = partition(tree.first, others, feedback=feedback)
        assert {reply: list(branch.targets) for reply, branch in tree.branches.items()} == parts
        below = sum(map(walk, tree.branches.values()))
        assert tree.total == sum(tree.weights.values()) + below
        return tree.total

    *words, weights = lists
    walk(build_tree(*words, feedback=feedback, mode=mode, weights=weights))


def test_a_branch_in_hard_mode_keeps_the_hints_above_it(tmp_path):
    targets = ["BAT", "CAT", "HAT", "MAT", "RAT"]
    branch = build_tree(targets, ["CHM"], mode="hard", first="RAT").branches[".GG"]
    branch.save(tmp_path / "branch.json")
    for tree in (branch, Tree.load(tmp_path / "branch.json"), pickle.loads(pickle.dumps(branch))):
        assert improve(tree).total == 1 + 2 + 3 + 4  # CHM would take 8


@pytest.mark.parametrize(("feedback", "mode"), GAMES)
@settings(max_examples=20)
@given(ANY_LISTS, st.booleans(), st.booleans(), st.integers(1, 2))
def test_given_time_improving_ends_at_the_best(feedback, mode, lists, keep_first, is_capped, jobs):
    *words, weights = lists
    tree = worst_tree(*words, feedback=feedback, mode=mode, weights=weights)
    before, cap = pickle.dumps(tree), None if is_capped else 12
    better = improve(tree, seconds=None, keep_first=keep_first, max_guesses=cap, jobs=jobs)
    better.verify()
    first = tree.first if keep_first else None
    best = least_total(*words, feedback, mode, cap or tree.worst, first, weights)
    uncapped = least_total(*words, feedback, mode, 12, first, weights)
    assert (better.total, better.proven, better.stopped) == (best, best == uncapped, False)
    assert better.worst <= (cap or tree.worst)
    assert pickle.loads(before).histogram == tree.histogram


@pytest.fixture(scope="module")
def large_tree():
    return build_tree(LARGE, feedback=mastermind, metric="largest")


def test_a_large_tree_gets_better_as_it_goes(large_tree):
    stop, totals = threading.Event(), []

    def watch(progress):
        totals.append(progress.total)
        if progress.total < large_tree.total - 100:
            stop.set()

    better = improve(large_tree, seconds=None, progress=watch, stop=stop)
    better.verify()
    assert totals == sorted(totals, reverse=True)
    assert better.total <= totals[-1] < large_tree.total - 100
    assert (better.stopped, better.proven) == (True, False)


def test_with_no_time_a_tree_stays_as_it_is(large_tree):
    assert improve(large_tree, seconds=0).histogram == large_tree.histogram


def test_bad_arguments(large_tree):
    with pytest.raises(SolverError, match="tree must be"):
        improve(LARGE)
    with pytest.raises(SolverError, match="which is more than 2"):
        improve(large_tree, max_guesses=2)


@pytest.mark.parametrize(("feedback", "mode"), GAMES)
@settings(max_examples=20)
@given(ANY_LISTS)
def test_a_bound_rises_to_the_least_total(feedback, mode, lists):
    *words, weights = lists
    best, seen = least_total(*words, feedback, mode, None, weights=weights), []
    options = {"feedback": feedback, "mode": mode, "weights": weights}
    assert lower_bound(*words, **options, seconds=None, progress=seen.append) == pytest.approx(best)
    assert seen == sorted(seen)
    assert lower_bound(*words, **options, seconds=0) <= best + 1e-6


def test_each_depth_of_a_bound_is_what_plain_python_finds():
    targets = [code for code in codes(3, 6) if code == "".join(sorted(code))][:36]
    branching = max(len(partition(g, set(targets) - {g}, feedback=jotto)) for g in targets)

    def plain(left, depth):
        if not depth:
            turns = [1] + [n + 1 for n in (1, 2, 3) for _ in range(branching**n)]
            return sum(turns[: len(left)])
        return min(after(guess, left, depth) for guess in targets)

    def after(guess, left, depth):
        parts = {}
        for target in left:
            parts.setdefault(replies[guess, target], []).append(target)
        parts.pop(None, None)
        return len(left) + sum(plain(part, depth - 1) for part in parts.values())

    replies = {(g, t): None if g == t else jotto(g, t) for g in targets for t in targets}
    table = Puzzle.of(targets, None, jotto).table(Budget())
    search, exact = (Search(table, FORECAST, "free", 20, array("I")) for _ in range(2))
    search.width = exact.width = 0
    found = {}
    for search.depth in (2, 3):
        for opener in range(0, len(targets), 5):
            found[search.depth, opener] = bound = search.total(opener, UNBOUNDED)
            # The kernel also settles small parts, so it may know more.
            assert after(targets[opener], targets, search.depth) <= bound
            assert bound <= exact.total(opener, UNBOUNDED)
    assert found[2, 0] < found[3, 0]


def test_a_bound_for_a_large_game_comes_in_time(large_tree):
    assert 3 * len(LARGE) < lower_bound(LARGE, feedback=mastermind, seconds=3) < large_tree.total


def test_a_tree_that_only_its_worst_case_holds_back_is_not_proven():
    tree = build_tree(["bat", "cat", "hat", "mat"], ["chm"], first="chm", weights={"hat": 10})
    found = [improve(tree, max_guesses=cap) for cap in (None, 2, 3)]
    assert [(each.total, each.proven) for each in found] == [(26, False), (26, True), (19, True)]


def test_a_lone_target_is_guessed_at_once():
    assert improve(build_tree(["bat"], ["chm"], first="chm")).total == 1


@pytest.mark.parametrize("weight", [1, 0.5])
def test_targets_of_no_weight_do_not_raise_the_bound(weight):
    weights = {"bat": weight, "cat": 0, "hat": 0, "mat": 0}
    assert weight - 1e-9 < lower_bound(weights, weights=weights) <= weight
