import io
from contextlib import nullcontext

import pytest

from solver._cli import simulate

CGP = "/".join(["15"] * 15) + " AEINQTV/DEORSU? 10/40 0"
QUICK = ("simulate", "--cgp", CGP, "--seed", 1, "--candidates", 2, "--iterations")


def test_the_table_holds_named_moves(run):
    result = run(*QUICK, 10, "--move", "pass", "--move", "-QV")
    assert result.status == 0
    assert all(text in result.out for text in ("score 10 to 40", "pass", "-QV", "±"))


def test_one_iteration_has_no_error(run):
    first = run(*QUICK, 1, "--json").json["candidates"][0]
    assert (first["iterations"], first["spread_error"], first["win_chance_error"]) == (
        1,
        None,
        None,
    )


def test_the_other_rack_is_used_only_on_request(run):
    hidden = run(*QUICK, 10, "--plies", 1, "--json")
    assert "--other-rack" in hidden.err
    assert hidden.json["candidates"][0]["spread_error"] > 0
    known = run(*QUICK, 10, "--plies", 1, "--json", "--other-rack", "deorsu?")
    assert (known.err, known.json["candidates"][0]["spread_error"]) == ("", 0)


def test_ctrl_c_shows_the_results_so_far(run, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(simulate, "progress_line", lambda *_: nullcontext(interrupt))
    result = run(*QUICK, 1000)
    assert result.status == 130
    assert "64 iterations" in result.out


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--iterations", 0, "iterations must"),
        ("--seconds", "nan", "seconds must"),
        ("--jobs", 0, "jobs must"),
        ("--other-rack", "Q", "has Q"),
        ("--move", "8H QTV", "not in the lexicon"),
        ("--rack", "AB", "whole rack"),
    ],
)
def test_bad_input(run, option, value, cause):
    assert cause in run(*QUICK, 5, option, value).error


def test_seconds_are_for_the_expert(run, monkeypatch):
    assert "only for expert" in run("match", "--seconds", 1).error
    assert "only for expert" in run("play", "--seconds", 1).error
    match = run("match", "--players", "expert,random", "--games", 1, "--seconds", 0, "--json")
    assert match.json["wins"] == [1, 0]
    monkeypatch.setattr("sys.stdin", io.StringIO("pass\nquit\n"))
    game = run("play", "--opponent", "expert", "--seconds", 0.05, "--seed", 1, "--json")
    assert len(game.json["moves"]) == 2
    assert "--seconds 0.05" in game.err


def test_simulate_counts_the_players(run):
    assert (
        "two players, not 1"
        in run("simulate", "--cgp", f"{'/'.join(['15'] * 15)} AEINRST 0 0").error
    )
