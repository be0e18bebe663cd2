"""`tilewright guess tree`, `openers` and `play`, and the lists that they read."""

import io
import sys
from pathlib import Path

import pytest

import lexicon
from solver import guessing

WORDS = ["tight", "might", "light", "night", "crane"]


@pytest.fixture
def guess(run):
    Path("words.txt").write_text("\n".join(WORDS))
    return lambda *args: run("guess", *args)


def test_knuths_rule_needs_no_files(guess):
    options = "tree", "--game", "mastermind", "--metric", "largest"
    found = guess(*options, "--json").json
    assert (found["total"], found["worst"], found["proven"]) == (5801, 5, False)
    assert found["mean"] == pytest.approx(5801 / 1296)
    assert found["histogram"] == {"1": 1, "2": 6, "3": 62, "4": 533, "5": 694}
    assert "694  100.0%  ####" in guess(*options).out


def test_pegs_and_colours(guess):
    assert guess("tree", "--game", "bulls", "--pegs", 2, "--json").json["targets"] == 90
    small = "--game", "mastermind", "--pegs", 3, "--colours", 2
    assert guess("tree", *small, "--json").json["targets"] == 8


def test_an_exact_tree_is_saved_and_drawn(guess):
    Path("more.txt").write_text("melon\n")
    options = "--targets", "words.txt", "--guesses", "more.txt", "--search", "exact"
    found = guess("tree", *options, "--out", "t.json", "--plot", "t.png", "--json").json
    assert (found["first"], found["total"], found["proven"]) == ("MELON", 10, True)
    saved = guessing.Tree.load("t.json")
    saved.verify()
    assert saved.total == 10
    assert Path("t.png").read_bytes().startswith(b"\x89PNG")
    assert "Proven best with this opener." in guess("tree", *options, "--first", "crane").out


@pytest.mark.parametrize(
    "content",
    [
        b"tight\nmight\nlight\n",
        b"\xef\xbb\xbfTIGHT \r\nMIGHT\r\n\r\nLIGHT",
        "tight\nmight\nlight\n".encode("utf-16"),
        b"# light reading\ntight\nmight\nlight\ncat\n",
        b"word,count\ntight,3\nmight,2\nlight,1\n",
    ],
)
def test_the_order_of_a_file_decides_ties(guess, content):
    Path("list.txt").write_bytes(content)
    found = guess("openers", "--targets", "list.txt", "--json").json
    assert [each["guess"] for each in found["openers"]] == ["TIGHT", "MIGHT", "LIGHT"]


def test_a_saved_lexicon_is_filtered_by_length(guess):
    lexicon.build(["cat", "cot", *WORDS]).save("words.lex")
    assert guess("tree", "--targets", "words.lex", "--json").json["targets"] == 5
    assert guess("tree", "--targets", "words.lex", "--length", 3, "--json").json["targets"] == 2


def test_a_list_of_codes(guess):
    Path("codes.txt").write_text("012\n120\n")
    found = guess("tree", "--game", "bulls", "--targets", "codes.txt", "--json").json
    assert (found["first"], found["total"]) == ("012", 3)


def test_jotto_filters_both_lists(guess):
    Path("a.txt").write_text("stare\ngeese\naster\nblock\n")
    Path("b.txt").write_text("llama\nmelon\nlemon\n")
    found = guess(
        "openers", "--game", "jotto", "--targets", "a.txt", "--guesses", "b.txt", "--json"
    )
    assert {each["guess"] for each in found.json["openers"]} == {"ASTER", "BLOCK", "LEMON"}


def test_known_openers(guess, data):
    def openers(name, *options):
        found = guess("openers", "--targets", data / "words" / name, *options, "--json").json
        return [each["guess"] for each in found["openers"]]

    assert openers("wordle-answers.txt", "--top", 3) == ["RAISE", "SLATE", "CRATE"]
    jotto = "--game", "jotto", "--metric", "largest", "--top", 1
    assert openers("sgb-words.txt", *jotto) == ["WADER"]


def test_the_worst_openers_are_the_best_reversed(guess):
    options = "openers", "--targets", "words.txt", "--top", 0, "--json"
    assert guess(*options, "--worst").json["openers"] == guess(*options).json["openers"][::-1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--targets missing.txt", "missing.txt"),
        ("--targets words.txt --length 9", "no word of 9 letters"),
        ("--targets words.txt --first zzzzz", "ZZZZZ"),
        ("--targets words.txt --out words.txt", "would overwrite"),
        ("--targets words.txt --max-guesses 1", "within 1"),
        ("--targets words.txt --seconds -1", "seconds"),
        ("--game jotto --mode hard", "Wordle's rule"),
        ("--game mastermind --pegs 30", "limit"),
        ("--pegs 3", "--game mastermind"),
        ("--width 3", "--search lookahead"),
        ("--out nowhere/tree.json", "folder that exists"),
        ("--plot tree.gif", ".png"),
    ],
)
def test_bad_input_is_named(guess, options, cause):
    assert cause in guess("tree", *options.split()).error


@pytest.fixture
def play(guess, monkeypatch):
    def play(typed, *options):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed.replace(" ", "\n")))
        return guess("play", "--targets", "words.txt", "--json", *options)

    return play


def test_a_seed_repeats_the_secret_and_slips_cost_no_turn(play):
    secret = play("q", "--seed", 1).json["target"]
    outcome = play(f"cat zzzzz ? {secret.lower()}", "--seed", 1)
    assert outcome.json["is_won"]
    assert outcome.json["turns"] == [{"guess": secret, "reply": "GGGGG"}]
    assert "ZZZZZ is not in the list" in outcome.err
    assert "5 targets left. Try" in outcome.err


def test_the_adversary_delays_and_hard_mode_holds(play):
    outcome = play("might crane light night tight", "--adversary", "--mode", "hard")
    assert [turn["reply"] for turn in outcome.json["turns"]] == [".GGGG"] * 3 + ["GGGGG"]
    assert "keep every green" in outcome.err


def test_guesses_run_out(play):
    found = play("might light night tight", "--adversary", "--max-guesses", 2).json
    assert (found["is_won"], len(found["turns"])) == (False, 2)


def test_play_with_standard_input_closed(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    outcome = run("guess", "play", "--game", "mastermind")
    assert outcome.status == 2
    assert "standard input is closed" in outcome.err


def test_a_plot_names_the_library_that_it_needs(run, monkeypatch):
    monkeypatch.setattr("solver._cli.shared.new_files.find_spec", lambda name: None)
    assert run("guess", "tree", "--plot", "out.png").error.endswith("pip install matplotlib")
