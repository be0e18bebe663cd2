"""What people really type at `words` and `guess`."""

import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("reply", ["--y--", "-y--g", "-----"])
def test_a_reply_may_start_with_a_dash(run, reply):
    found = run("guess", "help", "crane", reply, "--top", 1, "--json").json
    assert found["clues"] == [{"guess": "CRANE", "reply": reply.upper().replace("-", ".")}]


def test_a_mistyped_option_is_still_named(run):
    assert "No such option" in run("guess", "help", "crane", "-y---", "--tpo", 1).error


def test_play_with_standard_input_closed(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    outcome = run("guess", "play", "--game", "mastermind")
    assert outcome.status == 2
    assert "standard input is closed" in outcome.err


def test_a_plot_names_the_library_that_it_needs(run, monkeypatch):
    monkeypatch.setattr("solver._cli.guess_tree.find_spec", lambda name: None)
    assert run("guess", "tree", "--plot", "out.png").error.endswith("pip install matplotlib")


def test_a_kwg_needs_an_alphabet_that_can_be_named_again(run):
    Path("es.txt").write_text("caña\nchurro\n", encoding="utf-8")
    assert "--alphabet" in run("words", "build", "es.txt", "es.kwg").error
    assert not Path("es.kwg").exists()
    saved = run("words", "build", "es.txt", "es.kwg", "--alphabet", "spanish")
    assert (saved.status, "--alphabet spanish" in saved.err) == (0, True)


def test_tiles_that_the_rules_lack_are_not_scored_as_nothing(run):
    Path("es.txt").write_text("caña\n", encoding="utf-8")
    command = ("words", "from", "caña", "--lexicon", "es.txt", "--alphabet", "spanish")
    assert "--rules" in run(*command, "--sort", "score").error
    assert run(*command, "--sort", "score", "--rules", "scrabble-es", "--json").json["scores"] == [
        13
    ]
