"""Weights, and metrics that are functions, against plain Python."""

import math
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import lexicon
from solver import SolverError
from solver.guessing import (
    Tree,
    allowed_in_hard_mode,
    build_tree,
    codes,
    evaluate,
    mastermind,
    partition,
    rank_guesses,
)
from tests.solver.guessing.small_games import GAMES, least_total, weighted_lists

CATS = ["BAT", "CAT", "HAT", "MAT"]
METRICS = {
    "largest": max,
    "expected": lambda sizes: sum(size * size for size in sizes),
    "entropy": lambda sizes: round(sum(size * math.log2(size) for size in sizes if size), 6),
    "parts": lambda sizes: -len(sizes),
}


@pytest.mark.parametrize(("feedback", "mode"), GAMES)
@settings(max_examples=80)
@given(weighted_lists(), st.none() | st.integers(1, 4), st.integers(1, 2), st.booleans())
def test_exact_search_stays_exact(feedback, mode, lists, cap, jobs, has_opener):
    targets, guesses, weights = lists
    first = (targets if mode == "consistent" else targets + guesses)[-1] if has_opener else None
    best = least_total(targets, guesses, feedback, mode, cap, first, weights)
    options = {"feedback": feedback, "mode": mode, "weights": weights}
    how = {"search": "exact", "max_guesses": cap, "jobs": jobs, "first": first}
    if best == math.inf:
        with pytest.raises(SolverError, match="no tree"):
            build_tree(targets, guesses, **options, **how)
        return
    tree = build_tree(targets, guesses, **options, **how)
    tree.verify()
    assert (tree.total, tree.proven) == (best, True)
    replayed = evaluate(tree, targets, **options)
    assert (replayed.total, replayed.mean) == (best, tree.mean)


@pytest.mark.parametrize(("feedback", "mode"), GAMES)
@settings(max_examples=10)
@given(weighted_lists(30), st.integers(1, 4))
def test_deeper_searches_are_never_worse(feedback, mode, lists, width):
    *words, weights = lists
    greedy, ahead, exact = (
        build_tree(*words, feedback=feedback, mode=mode, search=how, width=width, weights=weights)
        for how in ("greedy", "lookahead", "exact")
    )
    ahead.verify()
    assert greedy.total >= ahead.total >= exact.total


@pytest.mark.parametrize(
    "weight", [lambda code: len(set(code)) ** 3, lambda code: int(code[0]), lambda code: int(code)]
)
@pytest.mark.parametrize("targets", [codes(2, 4), codes(3, 3)])
def test_only_symmetries_that_keep_the_weights_are_used(targets, weight):
    weights = {code: weight(code) for code in targets}
    tree = build_tree(targets, feedback=mastermind, search="exact", weights=weights)
    assert tree.total == least_total(targets, [], mastermind, "free", 7, weights=weights)


def sizes_after(guess, targets, feedback, weights):
    parts = partition(guess, [target for target in targets if target != guess], feedback=feedback)
    groups = [*parts.values(), *([[guess]] if guess in targets else [])]
    return [sum(weights.get(target, 1) for target in group) for group in groups]


@pytest.mark.parametrize(("feedback", "mode"), GAMES)
@settings(max_examples=25)
@given(
    weighted_lists(25),
    st.sampled_from([*METRICS, *METRICS.values(), min, lambda s: tuple(sorted(s))]),
)
def test_a_greedy_tree_takes_the_least_at_every_turn(feedback, mode, lists, metric):
    targets, guesses, weights = lists
    value = METRICS.get(metric, metric)
    options = {"feedback": feedback, "weights": weights, "metric": metric}

    def check(tree, history):
        allowed = tree.targets if mode == "consistent" else targets + guesses
        sizes = {
            guess: sizes_after(guess, tree.targets, feedback, weights)
            for guess in allowed
            if mode != "hard" or allowed_in_hard_mode(guess, history)
        }
        useful = [value(each) for guess, each in sizes.items() if each[1:] or guess in tree.targets]
        assert value(sizes[tree.first]) == min(useful)
        for reply, branch in tree.branches.items():
            check(branch, [*history, (tree.first, reply)])

    check(build_tree(targets, guesses, mode=mode, **options), [])
    ranked = [rating.guess for rating in rank_guesses(targets, guesses, **options)]
    values = [value(sizes_after(guess, targets, feedback, weights)) for guess in ranked]
    assert (set(ranked), values) == ({*targets, *guesses}, sorted(values))


def test_a_function_gives_knuths_strategy():
    tree = build_tree(codes(), feedback=mastermind, metric=max)
    assert (tree.first, tree.total, tree.worst) == ("1122", 5801, 5)


def test_a_function_sees_sizes_largest_first():
    seen = set()
    rank_guesses(CATS, ["CHM"], metric=lambda sizes: seen.add(sizes) or 0)
    assert seen == {(3, 1), (1, 1, 1, 1)}


@pytest.mark.parametrize("value", [None, math.nan, {}])
def test_a_function_must_give_something_to_compare(value):
    with pytest.raises(SolverError, match="a metric must give a number"):
        build_tree(CATS, metric=lambda sizes: value)


def test_a_functions_own_error_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        build_tree(CATS, metric=lambda sizes: 1 / 0)


def test_a_heavy_target_is_guessed_first():
    tree = build_tree(CATS, ["CHM"], search="exact", weights={"mat": 9.5, "dog": 100})
    assert (tree.first, tree.total, tree.mean) == ("MAT", 18.5, 18.5 / 12.5)
    assert tree.histogram[1] == 9.5
    rating = rank_guesses(CATS, weights={"mat": 5})[0]
    assert (rating.guess, rating.largest, rating.expected) == ("MAT", 5, (25 + 9) / 8)


@pytest.mark.parametrize("scale", [1e-300, 0.1, Fraction(1, 3), 1e90])
def test_the_scale_does_not_matter(scale):
    weights = {word: scale * weight for word, weight in zip(CATS, (1, 2, 9, 4), strict=True)}
    tree = build_tree(CATS, search="exact", weights=weights)
    assert tree.mean == pytest.approx((9 + 2 * 4 + 3 * 2 + 4) / 16)


def test_a_word_map_serves_as_weights():
    assert build_tree(CATS, weights=lexicon.WordMap({"hat": 7, "horse": 9})).first == "HAT"


def test_weights_are_saved_and_pickled(tmp_path):
    tree = build_tree(CATS, weights={"MAT": 2.5, "BAT": 0})
    tree.save(tmp_path / "tree.json")
    for copy in (Tree.load(tmp_path / "tree.json"), pickle.loads(pickle.dumps(tree))):
        assert (copy.weights, copy.total) == ({"BAT": 0, "CAT": 1, "HAT": 1, "MAT": 2.5}, 7.5)
    ratings = rank_guesses(CATS, weights={"MAT": 2.5})
    assert list(pickle.loads(pickle.dumps(ratings))) == list(ratings)


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, 2, 3, 4], "must map targets to numbers"),
        *[
            ({"CAT": bad}, "weight of 'CAT'")
            for bad in (-1, math.nan, math.inf, "3", None, 10**400)
        ],
        (dict.fromkeys(CATS, 0), "every target has a weight of 0"),
        ({"cat": 2, "CAT": 3}, "two different weights"),
    ],
)
def test_bad_weights(weights, message):
    with pytest.raises(SolverError, match=message):
        build_tree(CATS, weights=weights)


def test_a_metric_sees_whole_weights_as_whole_numbers():
    seen = set()
    rank_guesses(["bat", "cat", "hat"], weights={"hat": 0}, metric=lambda s: seen.update(s) or 0)
    assert seen == {0, 1, 2}


def test_odd_numbers_as_weights():
    with pytest.raises(SolverError, match="must be a number"):
        rank_guesses(["bat", "cat"], weights={"bat": Decimal("sNaN")})
    for weight in (np.float32(2), 1e-320):
        assert math.isfinite(rank_guesses(["bat", "cat"], weights={"bat": weight})[0].entropy)
