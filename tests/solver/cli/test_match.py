import json
import sys
from pathlib import Path

import pytest

BOTS = """
import os
from solver import Pass

turns = 0

def chatty(position):
    print("thinking")
    return Pass()

def phony(position):
    return "8A ZZZZZZZZ"

def forgetful(position):
    pass

def crash(position):
    os._exit(1)

def interrupted(position):
    global turns
    turns += 1
    if turns > 100:
        raise KeyboardInterrupt
    return Pass()
"""


@pytest.fixture
def bots(run, monkeypatch):
    Path("bots.py").write_text(BOTS)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry not in ("", ".")])
    yield
    sys.modules.pop("bots", None)


def test_jobs_do_not_change_the_result(run):
    one = run("match", "--games", 6, "--json").json
    assert run("match", "--games", 6, "--jobs", 2, "--json").json == one
    assert (one["games"], one["win_rate"]) == (6, [1, 0])
    assert one["mean_score"][0] > one["mean_score"][1]


def test_plot_and_saved_games(run):
    pytest.importorskip("matplotlib")
    assert run("match", "--games", 2, "--plot", "out.png", "--gcg-dir", "a/b").status == 0
    assert Path("out.png").read_bytes().startswith(b"\x89PNG")
    assert sorted(path.name for path in Path("a/b").iterdir()) == ["game-1.gcg", "game-2.gcg"]


def test_a_strategy_in_the_current_folder_may_print(run, bots):
    outcome = run("match", "--players", "bots:chatty, greedy", "--games", 2, "--json")
    assert outcome.json["win_rate"] == [0, 1]
    assert "thinking" in outcome.err


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("name", ["phony", "forgetful"])
def test_an_illegal_move_is_one_line_with_the_seed(run, bots, name, jobs):
    error = run("match", "--players", f"greedy,bots:{name}", "--jobs", jobs).error
    assert f"bots:{name} made an illegal move on turn 2 of the game with seed " in error


def test_a_dask_scheduler_gives_the_same_result(run, bots):
    distributed = pytest.importorskip("distributed")
    args = ("match", "--players", "random,bots:chatty", "--games", 4, "--json")
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        assert run(*args, "--scheduler", cluster.scheduler_address).json == run(*args).json


def test_a_worker_that_dies(run, bots):
    assert "process died" in run("match", "--players", "greedy,bots:crash", "--jobs", 2).error


def test_ctrl_c_reports_the_games_so_far(run, bots):
    outcome = run("match", "--players", "greedy,bots:interrupted", "--json")
    report = json.loads(outcome.out)
    assert outcome.status == 130 and report.pop("interrupted") and 0 < report["games"] < 100
    whole = run("match", "--players", "greedy,bots:chatty", "--games", report["games"], "--json")
    assert report["score_counts"] == whole.json["score_counts"]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--players", "greedy"], "two names"),
        (["--players", "greedy,clever"], "no strategy 'clever'"),
        (["--players", "greedy,absent:play"], "No module named 'absent'"),
        (["--games", 0], "games must be"),
        (["--jobs", 0], "--jobs"),
        (["--jobs", 2, "--scheduler", ""], "not both"),
        (["--scheduler", ""], "needs an address"),
        (["--plot", "out.txt"], ".png"),
        (["--plot", "absent/out.png"], "folder that exists"),
    ],
)
def test_bad_input(run, args, cause):
    assert cause in run("match", *args).error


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
