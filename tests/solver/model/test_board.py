import pickle
from dataclasses import FrozenInstanceError

import pytest

from solver import (
    Board,
    Breakdown,
    IllegalMoveError,
    NotationError,
    Placement,
    Play,
    Rules,
    RulesError,
    WordScore,
)

SCRABBLE = Rules.named("scrabble")
EMPTY = Board(SCRABBLE)
QUIZ = EMPTY.after("8G QUIZ")
STRIP = Rules.loads(
    'extends = "scrabble"\nrack_size = 4\nbingo = 7\nstart = "A1"\nlayout = ["Qq.T#.", "......"]'
)


def test_a_board_is_a_value():
    assert EMPTY.is_empty
    assert not QUIZ.is_empty
    assert (QUIZ[7, 6], QUIZ[0, 0]) == ((7, 6, "Q", False), None)
    assert [each.tile for each in QUIZ.placements] == list("QUIZ")
    twins = {QUIZ, EMPTY.after("8G QU").after("8G QUIZ"), pickle.loads(pickle.dumps(QUIZ))}
    assert len(twins) == 1
    assert Board(Rules.named("wwf")) != EMPTY
    with pytest.raises(FrozenInstanceError):
        QUIZ.rules = STRIP
    with pytest.raises(IndexError):
        QUIZ[-1, 0]
    with pytest.raises(RulesError, match="needs Rules"):
        Board("scrabble")


def test_anchors():
    assert EMPTY.anchors() == [(7, 7)]
    assert len(QUIZ.anchors()) == 10
    assert Board(STRIP).after("1A CATS").anchors() == [(1, 0), (1, 1), (1, 2), (1, 3)]


@pytest.mark.parametrize(
    ("board", "move", "score"),
    [
        (EMPTY, "8G QUIZ", 2 * 22),
        (EMPTY, "8G QuIZ", 2 * 21),  # a word premium works under a blank
        (EMPTY, "8D QUIZZES", 2 * (2 * 10 + 24) + 50),
        (QUIZ, "J8 ZEBRA", 10 + 1 + 3 * 3 + 1 + 1),
        (QUIZ, "8G QUIZZED", 22 + 10 + 2 * 1 + 2),  # the centre is used up
        (QUIZ, "9I TA", (2 + 1) + (1 + 2) + (10 + 1)),  # a premium counts both ways
        (EMPTY.after("8G QUIz"), "J8 ZA", 1),
        (Board(STRIP), "1A CATS", 4 * 3 * (3 + 4 + 1 + 1) + 7),
        (QUIZ, "pass", 0),
    ],
)
def test_scores(board, move, score):
    assert board.score(move) == board.breakdown(move).total == score


def test_breakdown():
    words = (WordScore("TA", 3), WordScore("IT", 3), WordScore("ZA", 11))
    assert QUIZ.breakdown("9I TA") == Breakdown(words, 0, 17)
    assert EMPTY.breakdown("8H RETINAS").bingo == 50
    assert EMPTY.parse("8H RETINAS").is_bingo
    assert not EMPTY.parse("8H RETINA").is_bingo


def test_a_play_is_scored_anew_on_another_board():
    play = Board(Rules.named("wwf")).parse("8G QUIZ")
    assert play == EMPTY.parse("8G QUIZ")
    assert (play.score, EMPTY.score(play)) == (23, 44)


@pytest.mark.parametrize(
    ("board", "move", "cause"),
    [
        (EMPTY, "1A CAT", "must cover H8"),
        (EMPTY, "8H A", "at least two"),
        (EMPTY, "8H ABCDEFGH", "8 tiles"),
        (EMPTY, "8N CAT", "off the board"),
        (EMPTY, "0A CAT", "off the board"),
        (EMPTY, "8H C.T", "I8, but it is empty"),
        (EMPTY, "8H C(A)T", "I8, but it is empty"),
        (QUIZ, "1A CAT", "touches no tile"),
        (QUIZ, "8G QUIZ", "places no tile"),
        (QUIZ, "8G QUITS", "needs T on J8, which holds Z"),
        (QUIZ, "8K ZED", "part of the word it makes, 8G QUIZZED"),
        (Board(STRIP).after("1A CAT"), "1A CATCH", "E1 is blocked"),
    ],
)
def test_illegal_geometry(board, move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        board.after(move)


@pytest.mark.parametrize(
    ("tiles", "cause"),
    [
        ([], "no tile"),
        ([(8, 6, "A"), (9, 7, "T")], "one row or column"),
        ([(8, 6, "A"), (8, 8, "T")], "gap after G9"),
        ([(8, 6, "A"), (8, 6, "T")], "two tiles on one square"),
        ([(7, 6, "A")], "G8 already holds Q"),
        ([(8, 6, "?")], "not a letter"),
        ([(-1, 6, "A")], "off the board"),
    ],
)
def test_illegal_placements(tiles, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        QUIZ.score(Play(tuple(Placement(*tile) for tile in tiles), 0, QUIZ))


@pytest.mark.parametrize(
    "board",
    [
        EMPTY,
        QUIZ.after("J8 ZeBRA"),
        Board(STRIP).after("1A CAt"),
        Board(Rules.named("scrabble-es")).after("8H CHUrrO"),
    ],
)
def test_a_printed_board_reads_back(board, tmp_path):
    path = tmp_path / "board.txt"
    path.write_text(str(board), encoding="utf-16")
    assert Board.load(path, board.rules) == board


def test_no_tile_may_stand_on_a_blocked_square():
    with pytest.raises(NotationError, match="E1, which is blocked"):
        Board.from_text("CATCH.\n......", STRIP)
