"""Both sides' mixed strategies, against every tree of a tiny game."""

import pickle
import sys
import threading
from itertools import product

import highspy
import pytest
from hypothesis import given, settings

from solver import SolverError
from solver.guessing import build_tree, codes, equilibrium, jotto, mastermind, partition, wordle
from solver.guessing._puzzle import Puzzle
from solver.guessing._shuffles import Shuffles
from tests.solver.guessing.small_games import GAMES, least_total, word_lists


def every_tree(targets, guesses, feedback):
    """For each, the guesses that each target takes."""
    for guess in guesses or targets:
        others = [target for target in targets if target != guess]
        parts = partition(guess, others, feedback=feedback).values()
        if targets not in parts:
            for branches in product(*(distinct(part, guesses, feedback) for part in parts)):
                below = {target: n + 1 for branch in branches for target, n in branch}
                yield tuple((target, below.get(target, 1)) for target in targets)


def distinct(*game):
    return set(every_tree(*game))


def value_by_brute_force(targets, guesses, feedback):
    """The chooser's program, where the library solves the guesser's."""
    program = highspy.Highs()
    program.silent()
    value, chance = program.addVariable(), {t: program.addVariable() for t in targets}
    program.addConstr(sum(chance.values()) == 1)
    for tree in distinct(targets, guesses, feedback):
        program.addConstr(sum(n * chance[target] for target, n in tree) >= value)
    program.maximize(value)
    return program.val(value)


def guesses_for(tree, target):
    reply = tree.feedback(tree.first, target)
    return 1 if tree.first == target else 1 + guesses_for(tree.branches[reply], target)


def worst_target(result):
    mix = result.guesser.items()
    return max(sum(p * guesses_for(tree, t) for tree, p in mix) for t in result.chooser)


def check_strategies(result, targets, guesses, feedback, mode):
    assert sum(result.chooser.values()) == pytest.approx(1) == sum(result.guesser.values())
    assert worst_target(result) == pytest.approx(result.upper)
    best_reply = least_total(targets, guesses, feedback, mode, None, weights=result.chooser)
    assert result.lower <= best_reply + 1e-12
    assert best_reply <= result.estimate + 1e-12


@pytest.mark.parametrize(("feedback", "mode"), GAMES)
@settings(max_examples=10)
@given(word_lists(5))
def test_tiny_games_have_the_value_that_brute_force_finds(feedback, mode, words):
    targets, guesses = words
    result = equilibrium(*words, feedback=feedback, mode=mode, seconds=None)
    check_strategies(result, targets, guesses, feedback, mode)
    assert not result.stopped
    assert result.upper == pytest.approx(result.lower, abs=1e-6)
    if mode != "hard":
        allowed = targets + guesses if mode == "free" else None
        assert result.upper == pytest.approx(value_by_brute_force(targets, allowed, feedback))


@pytest.mark.parametrize(
    "targets", [codes(2, 3), codes(3, 2), codes(3, 3), codes(2, 4, repeats=False), codes(2, 3)[1:]]
)
def test_shuffled_trees_hold_every_code_to_the_bound(targets):
    result = equilibrium(targets, feedback=mastermind, seconds=None)
    check_strategies(result, targets, [], mastermind, "free")
    assert result.upper == pytest.approx(result.lower, abs=1e-6)
    for tree in list(result.guesser)[::7]:
        tree.verify()
    copy = pickle.loads(pickle.dumps(result))
    assert (worst_target(copy), copy.chooser) == (pytest.approx(result.upper), result.chooser)


def test_where_colours_are_many_only_some_are_renamed():
    targets = codes(4, 10, repeats=False)
    shuffles = Shuffles.of(Puzzle.of(targets, None, mastermind))
    assert shuffles == Shuffles(4, "012345")
    for code in ("0123", "0789", "6150"):
        alike = {other for other in targets if shuffles.pattern(other) == shuffles.pattern(code)}
        assert {shuffle.of_code(code) for shuffle in shuffles} == alike


@pytest.mark.parametrize("how", ["seconds", "stop", "stop first", "ctrl-c"])
def test_the_bounds_are_true_when_it_is_cut_short(how):
    targets, stop = (
        [code for code in codes(4, 9) if code == "".join(sorted(code))],
        threading.Event(),
    )

    def interrupt(so_far):
        raise KeyboardInterrupt

    if how == "stop first":
        stop.set()
    progress = {"stop": lambda so_far: stop.set(), "ctrl-c": interrupt}.get(how)
    seconds = 1 if how == "seconds" else None
    result = equilibrium(targets, feedback=jotto, seconds=seconds, stop=stop, progress=progress)
    assert result.stopped
    assert worst_target(result) == pytest.approx(result.upper)
    reply = build_tree(targets, feedback=jotto, weights=result.chooser)
    assert 1 <= result.lower < reply.mean


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "highspy", None)
    monkeypatch.delitem(sys.modules, "solver.guessing._matrix_game", raising=False)
    with pytest.raises(SolverError, match=r"needs the highspy package.*\[equilibrium\]"):
        equilibrium(["CAT", "DOG"], feedback=wordle)


def test_a_bad_gap():
    with pytest.raises(SolverError, match="gap must be 0 or more"):
        equilibrium(["CAT", "DOG"], gap=-1)
