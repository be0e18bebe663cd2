"""Replies, and games played by them."""

import statistics

import pytest

import lexicon
from solver import SolverError, guessing
from solver.guessing import build_tree, codes, evaluate, fixed_chooser, play, wordle

WORDS = ["BAT", "CAT", "HAT", "MAT", "DOG"]


def first_possible(history, remaining):
    return remaining[0]


@pytest.mark.parametrize(
    ("feedback", "guess", "target", "reply"),
    [
        (wordle, "TREAT", "TRUSS", "GG..."),
        (wordle, "PALLS", "SPLAT", "YYG.Y"),
        (wordle, "SPLAT", "palls", "YYGY."),
        (wordle, "error", "ELDER", "G...G"),
        (wordle, "e\u0301te\u0301", "ÉTÉ", "GGG"),
        (guessing.jotto, "stare", "tears", "5"),
        (guessing.jotto, "geese", "elder", "2"),
        (guessing.mastermind, "1122", "1213", "1,2"),
        (guessing.bulls_and_cows, (1, 2, 3, 4), (4, 2, 7, 1), "1,2"),
    ],
)
def test_replies(feedback, guess, target, reply):
    assert str(feedback(guess, target)) == reply


@pytest.mark.parametrize(
    ("guess", "allowed"),
    [("geese", True), ("eerie", True), ("these", False), ("eeeks", False), ("seeee", True)],
)
def test_hard_mode_keeps_greens_and_counts_copies(guess, allowed):
    assert guessing.allowed_in_hard_mode(guess, [("EERIE", "YY..G")]) == allowed


def test_codes_and_jotto_words():
    assert codes(2, 2) == ["11", "12", "21", "22"]
    digits = codes(4, 10, repeats=False)
    assert (len(digits), digits[0], digits[-1]) == (5040, "0123", "9876")
    assert guessing.jotto_words(["stare", "geese", "chimp", "tears", "cat"]) == ["TEARS", "CHIMP"]
    for pegs, colours, message in [(0, 6, "pegs must"), (5, 4, "cannot fill"), (9, 36, "too many")]:
        with pytest.raises(SolverError, match=message):
            codes(pegs, colours, repeats=False)


def test_choosers():
    game = play(first_possible, lexicon.build(WORDS), chooser=fixed_chooser("dog"))
    assert game == guessing.Round("DOG", (("BAT", "..."), ("DOG", "GGG")), True)
    assert len(play(first_possible, WORDS, chooser=guessing.adversarial_chooser).history) == 4
    chooser = guessing.random_chooser(seed=1)
    assert {play(first_possible, WORDS, chooser=chooser).target for _ in range(80)} == set(WORDS)


def test_an_anagram_does_not_win_at_jotto():
    game = play(
        first_possible, ["TEA", "ATE"], feedback=guessing.jotto, chooser=fixed_chooser("ATE")
    )
    assert game.history == (("TEA", 3), ("ATE", 3))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"guesses": []}, "not among"),
        ({"mode": "hard"}, "hard mode"),
        ({"mode": "consistent"}, "cannot be the target"),
        ({"chooser": fixed_chooser("EMU")}, "not a possible target"),
    ],
)
def test_rules_are_enforced(options, message):
    with pytest.raises(SolverError, match=message):
        play(
            lambda history, _: "EMU" if history else "BAT",
            WORDS,
            **{"chooser": fixed_chooser("CAT")} | options,
        )


def test_a_guesser_that_never_wins():
    assert not play(lambda *_: "EMU", WORDS, max_guesses=3).won
    with pytest.raises(SolverError, match="did not find 'BAT'"):
        evaluate(lambda *_: "EMU", WORDS)


def test_evaluation():
    result = evaluate(first_possible, WORDS)
    assert result.histogram == {1: 1, 2: 2, 3: 1, 4: 1}
    assert result.cumulative == {1: 20, 2: 60, 3: 80, 4: 100}
    assert (result.total, result.mean, result.worst) == (12, 2.4, 4)
    assert result.deviation == pytest.approx(statistics.pstdev([1, 2, 2, 3, 4]))


def test_a_tree_plays_as_it_promises_and_beats_chance():
    tree = build_tree(codes(3, 4), search="exact")
    result = evaluate(tree, tree.targets)
    assert (result.total, result.mean, result.worst) == (tree.total, tree.mean, tree.worst)
    chance = evaluate(guessing.random_guesser(seed=1), tree.targets, mode="consistent")
    assert chance.total > tree.total
