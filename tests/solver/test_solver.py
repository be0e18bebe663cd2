import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import lexicon
import solver as package
from solver import (
    Board,
    Game,
    IllegalMoveError,
    Leaves,
    Position,
    Rack,
    Rules,
    Solver,
    SolverError,
    cgp,
    gcg,
    strategies,
)
from tests.solver.endgame_cases import ONE_IN_BAG

SCRABBLE, WWF = Rules.named("scrabble"), Rules.named("wwf")
NORVIG = replace(WWF, values=SCRABBLE.values)
EMPTY = Board(SCRABBLE)
WORKED = (
    "15/15/15/15/15/14B/11TOUR/1G5BE1C3I/1A2M3N1HEARD/1VIRULeNT1I3L/1E2S3E1L3E/4E3RED3S/"
    "4S5R4/10E4/10N4 ABCHKNQ/ 0/0 0"
)


@pytest.fixture(params=["compiled", "reference"])
def make(request):
    def make(words, rules=SCRABBLE):
        if isinstance(words, str):
            words = lexicon.build(words.split(), alphabet=rules.alphabet)
        return Solver(words, rules, engine=request.param)

    return make


@pytest.mark.parametrize(
    ("rules", "best", "score"),
    [(NORVIG, "8D BACKBENCH", 116), (WWF, "8D BACKBENCH", 132), (SCRABBLE, "H12 BACK", 55)],
)
def test_worked_position(make, enable, rules, best, score):
    position = cgp.loads(WORKED, rules)
    board, solver = position.board, make(enable, rules)
    plays = solver.plays(board, position.rack)
    assert (len(plays), str(plays[0]), plays[0].score) == (400, best, score)
    assert solver.best_play(board, position.rack) == plays[0]
    for play in plays:
        checked = solver.check(board, str(play), rack=position.rack)
        assert (checked, checked.score) == (play, play.score)


def test_worked_position_by_word():
    position = cgp.loads(WORKED, NORVIG)
    words = position.board.breakdown("8D BACKBENCH").words
    assert [(w.word, w.score) for w in words] == [("BACKBENCH", 96), ("AMUSES", 8), ("THE", 12)]
    assert len(position.board.anchors()) == 54
    assert "B" in position.surplus


def test_worked_cross_checks(make, enable):
    checks = make(enable).cross_checks(cgp.loads(WORKED).board)
    assert (checks[7, 4], checks[7, 11]) == ({"A"}, set("AEHIOY"))


def test_cross_checks_list_only_constrained_squares(make):
    solver, board = make("AT CAT BAT"), EMPTY.after("8H AT")
    assert solver.cross_checks(EMPTY) == {}
    assert solver.cross_checks(board, down=True) == {(7, 6): {"B", "C"}, (7, 9): set()}


def test_an_empty_board_lists_both_directions_in_order(make):
    plays = make("AT A").plays(EMPTY, "TA")
    assert list(map(str, plays)) == ["8G AT", "8H AT", "H7 AT", "H8 AT"]


def test_no_play(make):
    solver = make("AT")
    for rack in "FFGKMVW", "":
        assert len(solver.plays(EMPTY, rack)) == 0
        assert solver.best_play(EMPTY, rack) is None


def test_one_tile_that_makes_two_words_is_one_play(make):
    board = EMPTY.after("8H AT").after("H8 AT")
    (play,) = make("AT TO").plays(board, "O")
    assert (str(play), play.score) == ("9H TO", 3 + 3)
    assert board.parse("I8 TO") == play


def test_spanish_ch_is_spelled_only_with_its_tile(make):
    rules = Rules.named("scrabble-es")
    solver, board = make("OCHO CHOCO", rules), Board(rules)
    spellings = {str(play).split()[1] for play in solver.plays(board, "C,H,O,O,[CH]")}
    assert spellings == {"O[CH]O", "[CH]OCO"}
    assert not solver.plays(board, "CHOO")
    with pytest.raises(IllegalMoveError, match="not in the lexicon"):
        solver.check(board, "8H O[C]HO")


def test_catalan_digraphs(make):
    rules = Rules.named("scrabble-ca")
    plays = make("ANY QUE AL·LA LENA", rules).plays(Board(rules), "AAELN[NY]?")
    spellings = {str(play).split()[1] for play in plays}
    assert {"A[NY]", "[qu]E", "A[l·l]A", "LENA"} <= spellings


def test_forty_copies_of_a_tile(make):
    rules = replace(SCRABBLE, counts={**SCRABBLE.counts, "A": 40})
    assert make("AAAAAAA", rules).best_play(Board(rules), "AAAAAAA").score == 2 * 8 + 50


def test_words_that_the_rules_cannot_spell_or_fit_are_passed_over(make):
    rules = Rules.named("scrabble-es")
    words = lexicon.build(["KIWI", "OCHO", "O" * 30])
    assert {play.word for play in make(words, rules).plays(Board(rules), "??OO")} == {"OCHO"}


def test_check(make):
    solver, board = make("AT CAT TO"), EMPTY.after("8H AT")
    assert solver.check(board, "8G CAT", rack="C").score == 5
    with pytest.raises(IllegalMoveError, match="XO, AX are not in the lexicon") as caught:
        solver.check(board, "9H XO")
    assert caught.value.unknown_words == ("XO", "AX")
    with pytest.raises(IllegalMoveError, match="lower case in a play means a blank") as caught:
        solver.check(board, "8G cAT", rack="C")
    assert caught.value.unknown_words == ()
    with pytest.raises(IllegalMoveError, match=r"AEINRST lacks \?"):
        solver.check(board, "-?", rack="RETINAS")


@pytest.mark.parametrize("rack", ["A1", "A" * 8, Rack(["CH"]), Rack("A" * 18)])
def test_bad_racks(make, rack):
    solver = make("AT")
    for find in solver.plays, solver.best_play:
        with pytest.raises(SolverError):
            find(EMPTY, rack)


def test_the_board_must_have_equal_rules(make):
    solver = make("AT")
    assert len(solver.plays(Board(replace(SCRABBLE)), "AT")) == 4
    with pytest.raises(SolverError, match=r"\(wwf\) differ"):
        solver.plays(Board(WWF), "AT")


def test_bad_arguments():
    words = lexicon.build(["at"])
    with pytest.raises(SolverError, match="must be a Lexicon"):
        Solver({"AT"})
    with pytest.raises(SolverError, match="must be Rules"):
        Solver(words, "wwf")
    with pytest.raises(SolverError, match="'fast'"):
        Solver(words, engine="fast")


def test_a_foreign_lexicon_package_is_named(tmp_path):
    (tmp_path / "lexicon.py").write_text("class Lexicon(dict): ...\n")
    path = os.pathsep.join([str(tmp_path), str(Path(package.__file__).parents[1])])
    result = subprocess.run(
        [sys.executable, "-c", "import solver"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": path},
        capture_output=True,
        text=True,
        check=False,
    )
    assert "is not Tilewright's" in result.stderr
    assert "pip uninstall lexicon" in result.stderr


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda s: cgp.loads(None), "CGP line"),
        (lambda s: cgp.loads(ONE_IN_BAG, "scrabble"), "Rules.named"),
        (lambda s: cgp.dumps(Board(s.rules)), "Position"),
        (lambda s: gcg.dumps(Game(s)), r"\.record"),
        (lambda s: Game.resume(s, "game.gcg"), "gcg.load"),
        (lambda s: Board.from_text(None, s.rules), "typed board"),
        (lambda s: Board.from_text("", "scrabble"), "Rules.named"),
        (lambda s: Leaves.default("scrabble"), "Rules.named"),
        (lambda s: Leaves.load("leaves.csv", "scrabble"), "Rules.named"),
        (lambda s: strategies.named("greedy", s.words), "Solver"),
        (lambda s: strategies.named(None, s), "name"),
        (lambda s: Position(Board(s.rules), "A", 5), "scores"),
        (lambda s: Position(Board(s.rules), "A", (0, 0), None), "other_racks"),
        (lambda s: s.simulate(Position(Board(s.rules), "")), "is empty"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call, cause):
    with pytest.raises(SolverError, match=cause):
        call(Solver(lexicon.english()))
