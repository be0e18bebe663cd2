"""Published figures for Jotto, Wordle and Mastermind."""

import json

import pytest

from solver import guessing
from solver.guessing import build_tree, codes, jotto, mastermind, partition, rank_guesses


@pytest.fixture(scope="module")
def lists(data):
    def read(name):
        return (data / "words" / f"{name}.txt").read_text().split()

    found = {name: read(f"wordle-{name}") for name in ("answers", "guesses")}
    return found | {"sgb": read("sgb-words"), "jotto": guessing.jotto_words(read("sgb-words"))}


def test_word_counts(lists):
    assert [len(words) for words in lists.values()] == [2315, 12972, 5756, 2845]


@pytest.mark.parametrize(
    ("guess", "sizes"),
    [("ouija", [175, 1848, 755, 65, 1, 1]), ("coder", [433, 1030, 1014, 327, 40, 1])],
)
def test_jotto_partitions(lists, guess, sizes):
    parts = partition(guess, lists["jotto"], feedback=jotto)
    assert [len(parts[reply]) for reply in range(6)] == sizes


@pytest.mark.parametrize(
    ("metric", "word", "figure", "digits"),
    [("largest", "WADER", 1012, 0), ("expected", "RAVED", 813, 0), ("entropy", "DEBAR", 1.95, 2)],
)
def test_jotto_openers(lists, metric, word, figure, digits):
    best = rank_guesses(lists["jotto"], feedback=jotto, metric=metric)[0]
    assert (best.guess, round(getattr(best, metric), digits)) == (word, figure)


def test_wordle_openers(lists):
    best = [rating.guess for rating in rank_guesses(lists["answers"])[:5]]
    assert best == ["RAISE", "SLATE", "CRATE", "IRATE", "TRACE"]


@pytest.mark.parametrize(
    ("metric", "mode", "best"),
    [
        ("largest", "consistent", 20328),
        ("expected", "consistent", 20321),
        ("entropy", "consistent", 20186),
        ("largest", "free", 19533),
        ("expected", "free", 19262),
        ("entropy", "free", 19210),
    ],
)
def test_greedy_jotto(lists, metric, mode, best):
    tree = build_tree(lists["jotto"], feedback=jotto, metric=metric, mode=mode)
    tree.verify()
    assert tree.total <= best + 10
    assert not tree.proven


def test_greedy_wordle(lists):
    tree = build_tree(lists["sgb"])
    tree.verify()
    assert tree.first == "TARES"
    assert tree.total <= 21857 + 10


@pytest.mark.parametrize("number", range(8))
def test_small_optima(data, number):
    case = json.loads((data / "guess-optima.jsonl").read_text().splitlines()[number])
    feedback = getattr(guessing, case["game"])
    tree = build_tree(
        case["targets"], case["guesses"], feedback=feedback, mode=case["mode"], search="exact"
    )
    tree.verify()
    assert (tree.total, tree.proven) == (case["total"], True)


@pytest.mark.parametrize(("mode", "total"), [("free", 7920), ("hard", 8122)])
def test_salet_is_proven(lists, mode, total):
    tree = build_tree(
        lists["answers"], lists["guesses"], mode=mode, search="exact", first="salet", max_guesses=6
    )
    tree.verify()
    assert (tree.first, tree.total, tree.proven) == ("SALET", total, True)


def test_knuths_mastermind():
    tree = build_tree(codes(4, 6), feedback=mastermind, metric="largest")
    tree.verify()
    assert (tree.first, tree.total, tree.worst) == ("1122", 5801, 5)


def test_optimal_mastermind():
    tree = build_tree(codes(4, 6), feedback=mastermind, search="exact")
    tree.verify()
    assert (tree.total, tree.proven) == (5625, True)
