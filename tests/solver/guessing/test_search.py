"""The compiled table and searches against plain Python."""

import math

import pytest
from hypothesis import given, settings, strategies as st

from solver import SolverError
from solver.guessing import (
    build_tree,
    bulls_and_cows,
    codes,
    jotto,
    mastermind,
    rank_guesses,
    wordle,
)
from tests.solver.guessing.small_games import GAMES, least_total, word_lists


@pytest.mark.parametrize(("feedback", "mode"), GAMES)
@settings(max_examples=80)
@given(word_lists(), st.none() | st.integers(1, 4), st.integers(1, 2), st.none() | st.integers(0))
def test_exact_search_matches_exhaustive_search(feedback, mode, words, cap, jobs, opener):
    targets, guesses = words
    openers = targets if mode == "consistent" else targets + guesses
    first = None if opener is None else openers[opener % len(openers)]
    best = least_total(targets, guesses, feedback, mode, cap, first)
    options = {"feedback": feedback, "mode": mode, "max_guesses": cap, "jobs": jobs, "first": first}
    if best == math.inf:
        with pytest.raises(SolverError, match="no tree"):
            build_tree(targets, guesses, search="exact", **options)
        return
    tree = build_tree(targets, guesses, search="exact", **options)
    tree.verify()
    assert (tree.total, tree.proven, tree.stopped) == (best, True, False)
    assert cap is None or tree.worst <= cap
    assert first in (None, tree.first)


@pytest.mark.parametrize(("feedback", "mode"), GAMES)
@settings(max_examples=20)
@given(word_lists(40), st.integers(1, 4))
def test_deeper_searches_are_never_worse(feedback, mode, words, width):
    greedy, ahead, exact = (
        build_tree(*words, feedback=feedback, mode=mode, search=search, width=width)
        for search in ("greedy", "lookahead", "exact")
    )
    for tree in (greedy, ahead, exact):
        tree.verify()
    assert greedy.total >= ahead.total >= exact.total


@pytest.mark.parametrize("mode", ["free", "consistent"])
@pytest.mark.parametrize(
    "targets", [codes(2, 4), codes(3, 3), codes(4, 2), codes(3, 4, repeats=False)]
)
def test_symmetries_lose_nothing(targets, mode):
    tree = build_tree(targets, feedback=bulls_and_cows, mode=mode, search="exact")
    assert tree.total == least_total(targets, [], bulls_and_cows, mode, 7)


@pytest.mark.parametrize("feedback", [wordle, jotto, mastermind])
@given(word_lists(40), st.sampled_from(["largest", "expected", "entropy", "parts"]))
def test_the_compiled_table_agrees_with_plain_feedback(feedback, words, metric):
    def plain(guess, target):
        return feedback(guess, target)

    ratings = list(rank_guesses(*words, feedback=feedback, metric=metric))
    assert ratings == list(rank_guesses(*words, feedback=plain, metric=metric))
    assert {rating.guess for rating in ratings} == {*words[0], *words[1]}
    figures = [getattr(rating, metric) for rating in ratings]
    assert figures == pytest.approx(sorted(figures, reverse=metric in ("entropy", "parts")))
    tree = build_tree(*words, feedback=feedback, metric=metric)
    tree.verify()
    assert tree.total == build_tree(*words, feedback=plain, metric=metric).total


def interrupt(progress):
    raise KeyboardInterrupt


@pytest.mark.parametrize("stop", [{"seconds": 0}, {"seconds": 0.2}, {"progress": interrupt}])
def test_a_stopped_search_gives_its_best_tree(stop):
    targets = codes(4, 7)[:-3]
    tree = build_tree(targets, feedback=jotto, search="exact", **stop)
    tree.verify()
    assert (tree.stopped, tree.proven) == (True, False)
    assert tree.total <= build_tree(targets, feedback=jotto).total


def test_progress_ends_with_the_exact_search():
    seen = []
    tree = build_tree(codes(3, 4), feedback=mastermind, search="exact", progress=seen.append)
    assert (seen[-1].width, seen[-1].total) == (None, tree.total)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"targets": []}, "no targets"),
        ({"targets": "words.txt"}, "lexicon or a sequence"),
        ({"targets": [["A"]]}, "hashable"),
        ({"targets": [1, 2]}, "not a word"),
        ({"targets": codes(5, 10)}, "too many"),
        ({"guesses": ["HORSE"]}, "differ in length"),
        ({"mode": "easy"}, "mode must be"),
        ({"mode": "hard", "feedback": jotto}, "Wordle's own"),
        ({"feedback": "wordle"}, "must be a function"),
        ({"search": "deep"}, "search must be"),
        ({"metric": "luck"}, "metric must be"),
        ({"width": 0}, "width must be"),
        ({"jobs": 0}, "jobs must be"),
        ({"max_guesses": 0}, "max_guesses must be"),
        ({"seconds": math.nan}, "seconds must be"),
        ({"first": "EMU"}, "not among"),
        ({"first": "EMU", "guesses": ["EMU"], "mode": "consistent"}, "cannot be the target"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(SolverError, match=message):
        build_tree(**{"targets": ["CAT", "DOG"]} | options)
