"""Honest mistakes on the command line lose nothing."""

import sys
from pathlib import Path

import pytest

import lexicon
from solver import Game, Rules, Solver, cgp

EMPTY = "/".join(["15"] * 15)


@pytest.mark.parametrize(
    ("command", "option"), [("replay", "--html"), ("review", "--html"), ("review", "--gcg")]
)
def test_an_output_never_replaces_the_rules(run, command, option):
    rules = Path("mine.toml")
    rules.write_text('extends = "scrabble"\n')
    Path("game.gcg").write_text("#player1 a A\n#player2 b B\n>a: DINNVWY 8D WINDY +32 32\n")
    assert "overwrite the rules" in run(command, "game.gcg", "--rules", rules, option, rules).error
    assert rules.read_text() == 'extends = "scrabble"\n'


def test_a_match_never_replaces_a_saved_game(run):
    Path("game-2.gcg").write_text("mine")
    assert "game-2.gcg" in run("match", "--games", 2, "--gcg-dir", ".").error
    assert run("match", "--games", 1, "--gcg-dir", ".").status == 0
    assert Path("game-2.gcg").read_text() == "mine"


def test_a_missing_library_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert run("match", "--plot", "out.png").error.endswith("pip install matplotlib")
    assert run("match", "--scheduler", "unused").error.endswith("pip install distributed")


def test_simulate_counts_the_players(run):
    assert "two players, not 1" in run("simulate", "--cgp", f"{EMPTY} AEINRST 0 0").error


def test_endgame_says_when_it_assumes_the_last_turns(run):
    game = Game(Solver(lexicon.english(), Rules.named("crossplay")), seed=1)
    while game.bag_size:
        game.play(game.solver.best_move(game.position))
    line = cgp.dumps(game.position)
    assert "last turn" in run("endgame", "--cgp", line, "--rules", "crossplay", "--seconds", 0).err
