"""Slips in the functions that users supply."""

import pytest

from solver import SolverError, guessing

WORDS = ["cat", "cot", "dog"]


def listed(guess, target):
    return [g == t for g, t in zip(guess, target, strict=True)]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: guessing.build_tree(WORDS, feedback=listed), "hashable"),
        (lambda: guessing.partition("cat", WORDS, feedback=listed), "hashable"),
        (lambda: guessing.partition("cat", WORDS, feedback="wordle"), "feedback must be"),
        (lambda: guessing.evaluate("cat", WORDS), "guesser must be"),
        (lambda: guessing.play(guessing.random_guesser(), WORDS, chooser="cat"), "chooser must"),
    ],
)
def test_the_slip_is_named(call, cause):
    with pytest.raises(SolverError, match=cause):
        call()
