import subprocess
import sys
from pathlib import Path

import pytest

import solver
from solver import Leaves, Rules

FRENCH = ("--rules", "scrabble-fr", "--lexicon", "words.txt")


@pytest.fixture(autouse=True)
def _files(run):
    Path("words.txt").write_text("ET\nTE\nES\nSE\nLA\nLE\nTES\nRAT\n")
    Path("mine.csv").write_text("ERS,90\n")


def test_best_by_equity_ranks_exchanges_with_the_given_values(run):
    command = ("best", "--rack", "EQRSVVW", "--by", "equity", "--leaves", "mine.csv")
    moves = run(*command, "--top", 0, "--json").json["moves"]
    assert (moves[0]["kind"], moves[0]["leave"], moves[0]["equity"]) == ("exchange", "ERS", 90)
    assert {move["kind"] for move in moves} == {"play", "exchange", "pass"}
    assert run(*command, "--top", 1).out.splitlines()[-3].split()[-3:] == ["0", "ERS", "90.0"]


def test_best_by_score_loads_no_leaves(run):
    code = (
        "import sys; from solver._cli import main; main(['best', '--rack', 'AT', '--json']);"
        "sys.exit('solver._engine.leaves' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
    assert "--by equity" in run("best", "--rack", "AT", "--leaves", "mine.csv").error


@pytest.mark.parametrize(
    "command",
    [
        ("best", "--rack", "AT", "--by", "equity"),
        ("match", "--players", "equity,greedy", "--games", 2),
        ("play",),
    ],
)
def test_the_rule_of_thumb_comes_with_a_notice(run, monkeypatch, command):
    monkeypatch.setattr("builtins.input", lambda _: "quit")
    assert "tilewright train" in run(*command, *FRENCH).err
    given = run(*command, *FRENCH, "--leaves", "mine.csv")
    assert (given.status, given.err) == (0, "")
    assert "words.txt: line 1" in run(*command, "--leaves", "words.txt").error


def test_there_is_no_notice_without_equity(run):
    assert run("best", "--rack", "AT", *FRENCH).err == ""
    assert run("match", "--games", 2, *FRENCH).err == ""


def test_train_saves_values_that_load(run):
    report = run("train", "--out", "fr", "--games", 2, "--checkpoint", "work", *FRENCH, "--json")
    leaves = Leaves.load("fr", Rules.named("scrabble-fr"))
    assert report.json["tiles"]["E"] == leaves.value("E")
    assert "2 games" in run("train", "--out", "fr", "--checkpoint", "work", *FRENCH).error


def test_train_refuses_a_bad_destination_before_it_starts(run):
    assert "folder" in run("train", "--out", "missing/fr").error
    assert "overwrite" in run("train", "--out", "words.txt", *FRENCH).error
    assert "overwrite" in run("train", "--out", "fr", "--checkpoint", "fr").error
    assert "missing/work" in run("train", "--out", "fr", "--checkpoint", "missing/work").error


def test_ctrl_c_says_how_to_resume(run, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(solver, "train", interrupted)
    outcome = run("train", "--out", "fr", "--checkpoint", "work")
    assert (outcome.status, Path("fr").exists()) == (130, False)
    assert "resumes from work" in outcome.err
