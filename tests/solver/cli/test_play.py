import io
from pathlib import Path

import pytest

from solver import Board, Position, Rules, cgp, gcg
from solver._front.typed_moves import as_meant


@pytest.fixture
def play(run, monkeypatch):
    def play(typed, *args):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        seed = () if "--resume" in args else ("--seed", 1)
        return run("play", "--json", *seed, *args)

    return play


def test_a_hint_can_be_typed_in_lower_case(play):
    hint = " ".join(play("hint\n").err.split("Leave\n")[1].split()[:2])
    assert play(f"{hint.lower()}\n").json["moves"][0] == hint


def test_typos_cost_no_turn(play):
    typos = ["hnit", "8h zzzzz", "1a at", "exchange QQ", "undo", "8h \x1b[2J", "z99 cat"]
    outcome = play("\n".join([*typos, "", "help", "board", "exchange"]))
    assert outcome.json["moves"] == []
    assert outcome.err.count("still your turn") == len(typos)
    assert "\x1b" not in outcome.err


def test_exchange_and_undo(play):
    start = play("").json["cgp"]
    tile = start.split()[1][0]
    assert play(f"exchange {tile.lower()}\n").json["moves"][0] == f"-{tile}"
    assert play(f"exchange {tile}\npass\nundo\nundo\n").json["cgp"] == start


@pytest.mark.parametrize(
    ("rack", "typed", "meant"),
    [
        ("HALL??", "8h hall", "8H HALL"),
        ("HALL??", "8h HaLL", "8H HaLL"),
        # The real tile goes on the double letter square, L8 or D8.
        ("WHIZ??", "8h whizz", "8H WHIzZ"),
        ("LAA??", "8D llama", "8D LlAmA"),
        ("WHI?", "8h whizz", "8H WHIZZ"),
    ],
)
def test_lower_case_spends_blanks_only_where_needed(rack, typed, meant):
    position = Position(Board(Rules.named("scrabble")), rack)
    assert str(as_meant(typed, position.board, position.rack)) == meant


def test_resuming_gives_the_same_game(play):
    saved = play("pass\nquit\n").json["saved"]
    resumed = play("pass\n", "--resume", saved).json
    assert resumed["saved"] == saved
    assert resumed["moves"] == play("pass\npass\n").json["moves"]


def test_no_other_file_is_overwritten(play):
    for name in ("game-1.gcg", "notes.txt"):
        Path(name).write_text("mine")
    outcome = play("pass\nsave notes.txt\nsave no/folder.gcg\nsave My Game.gcg\npass\n")
    assert outcome.err.count("Not saved") == 2
    assert len(gcg.load("My Game.gcg").turns) == 4
    assert Path("game-1.gcg").read_text() == Path("notes.txt").read_text() == "mine"


def test_an_annotated_game_keeps_its_notes(play):
    path = Path(play("pass\n").json["saved"])
    path.write_text(annotated := path.read_text() + "#note Too timid.\n")
    assert len(gcg.load(play("pass\n", "--resume", path).json["saved"]).turns) == 4
    assert path.read_text() == annotated


def test_ctrl_c_while_the_computer_thinks_loses_nothing(play, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("solver.strategies.named", lambda *_, **__: interrupted)
        stopped = play("pass\n").json
    assert stopped["moves"] == ["pass"]
    assert play("", "--resume", stopped["saved"]).json["moves"] == play("pass\n").json["moves"]


def test_a_whole_game(play):
    outcome = play("pass\n" * 60, "--opponent", "greedy")
    assert (outcome.json["is_over"], outcome.json["winners"]) == (True, ["greedy"])
    assert "Game over: greedy won" in outcome.err
    assert list(gcg.load(outcome.json["saved"]).final_scores) == outcome.json["scores"]


def test_own_opponent_is_never_loaded_on_a_files_word(play, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(tmp_path)
    Path("shy_bot.py").write_text("def move(position):\n    return 'pass'\n")
    result = play("pass\n", "--opponent", "shy_bot:move").json
    assert result["moves"] == ["pass", "pass"]
    assert "--opponent" in play("", "--resume", result["saved"]).error


def test_bad_options(play):
    assert "greedy" in play("", "--opponent", "nobody").error
    assert "lost.gcg" in play("", "--resume", "lost.gcg").error
    assert "own seed" in play("", "--resume", "lost.gcg", "--seed", 2).error
    assert not list(Path().glob("*.gcg"))


def test_the_unseen_tiles_are_shown(play):
    outcome = play("")
    shown = outcome.err.split("Unseen ")[1].splitlines()[0]
    assert shown.replace(" ", "") == str(cgp.loads(outcome.json["cgp"]).unseen)


def test_the_computer_challenges_a_phony_and_can_be_challenged(play):
    rack = play("").json["cgp"].split()[1].rstrip("/").replace("?", "")
    outcome = play(f"8H {rack}\nchallenge\n", "--challenge", "double", "--opponent", "greedy")
    assert "You lost that play to a challenge." in outcome.err
    assert "You lost a turn for a wrong challenge." in outcome.err
    assert outcome.json["scores"][0] == 0
    resumed = play("undo\nundo\n", "--resume", outcome.json["saved"])
    assert resumed.json["moves"] == []
    assert "no challenges" in play("pass\nchallenge\n").err
