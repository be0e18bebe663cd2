"""What the commands print reads back as the position that they were given."""

import io
import re

import pytest

from lexicon import InputWarning
from solver import Board, Position, Rules, cgp, gcg
from solver._cli import main

pytestmark = pytest.mark.filterwarnings("error::lexicon.InputWarning")

RULES = Rules.named("scrabble")
POSITION = Position(Board(RULES).after("8G QUiZ"), "AEINRS?", (44, 7))
SMALL = """
name = "small"
rack_size = 3
quadrant = ["T.d#", ".D..", "t..D"]
[tiles]
A = { count = %d, value = 1 }
C = { count = 2, value = 3 }
S = { count = 2, value = 1 }
T = { count = 3, value = 1 }
"""


@pytest.fixture(params=["plain", "colour codes", "copied from colour"])
def printed(request, capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in ("NO_COLOR", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    if request.param != "plain":
        monkeypatch.setenv("FORCE_COLOR", "1")
        monkeypatch.setenv("TERM", "xterm-256color")
    (tmp_path / "words.txt").write_text(
        "\n".join(["at", "as", "cat", "cats", "act", "quiz", "zas"])
    )

    def printed(*args):
        try:
            main(list(args))
        except SystemExit as stop:
            if stop.code:
                raise
        text = capsys.readouterr().out
        assert ("\x1b" in text) == (request.param != "plain")
        return text if request.param == "colour codes" else re.sub("\x1b.*?m", "", text)

    return printed


@pytest.mark.parametrize(
    ("command", "scores"),
    [("best", (0, 0)), ("best --by equity", (0, 0)), ("simulate --iterations 2", (44, 7))],
)
def test_a_suggestion_is_not_on_the_board(printed, command, scores):
    text = printed(*command.split(), "--cgp", cgp.dumps(POSITION), "--lexicon", "words.txt")
    assert "(" in text.partition("Rack")[0]
    assert Position.from_text(text, RULES) == Position(POSITION.board, POSITION.rack, scores)
    assert Board.from_text(f"$ tilewright {command}\n{text}$ ", RULES) == POSITION.board
    with pytest.warns(InputWarning, match="taken as played"):
        alone = Board.from_text(text.partition("Rack")[0], RULES)
    assert set(alone.placements) > set(POSITION.board.placements)


@pytest.mark.parametrize("in_bag", [0, 1])
def test_endgames(printed, tmp_path, in_bag):
    (tmp_path / "small.toml").write_text(SMALL % (2 + in_bag))
    rules = Rules.load("small.toml")
    given = Position(Board(rules).after("3C CAT"), "AST", (9, 5))
    options = ["--rules", "small.toml", "--lexicon", "words.txt"]
    read = Position.from_text(printed("endgame", "--cgp", cgp.dumps(given), *options), rules)
    assert (read.board, read.rack) == (given.board, given.rack)
    assert read.scores == (9, 5) or not in_bag


@pytest.mark.parametrize(
    ("name", "move", "word", "rack"),
    [("es", "8G [CH]O[ll]O", "ocho", "[CH]O?"), ("ca", "8F CO[L·L]A[ny]", "col·la", "[L·L]A?C")],
)
def test_digraphs(printed, tmp_path, name, move, word, rack):
    rules = Rules.named(f"scrabble-{name}")
    given = Position(Board(rules).after(move), rack)
    (tmp_path / "words.txt").write_text(word, encoding="utf-8")
    text = printed(
        "best", "--cgp", cgp.dumps(given), "--rules", rules.name, "--lexicon", "words.txt"
    )
    assert "(" in text
    assert Position.from_text(text, rules) == given


def test_the_last_play_of_a_game_is_on_the_board(printed, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.stdin", io.StringIO("hint\npass\npass\nhint\nquit\n"))
    text = printed("play", "--seed", "1", "--opponent", "greedy")
    (path,) = tmp_path.glob("*.gcg")
    record = gcg.load(path)
    with pytest.warns(InputWarning, match="the last is read"):
        read = Position.from_text(text, RULES)
    assert "(" in text
    assert (read.board, read.scores) == (record.board, record.final_scores)
    assert read.rack == record.events[0].rack


def test_a_replay_shows_whose_turn_it_is(printed, tmp_path):
    game = "#player1 Ann Ann\n#player2 Bo Bo\n>Ann: ACT 8H CAT +10 10\n"
    (tmp_path / "game.gcg").write_text(game)
    read = Position.from_text(printed("replay", "game.gcg"), RULES)
    assert read == Position(Board(RULES).after("8H CAT"), "", (0, 10))
