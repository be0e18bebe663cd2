from xml.etree import ElementTree

import pytest

import lexicon
from solver import Board, Game, Position, Rules, Solver, SolverError, gcg, render

RULES = Rules.named("scrabble")
BOARD = Board(RULES).after("8G QUiZ")


def groups(picture, kind):
    """The square and the texts of each group of this class."""
    return [
        (each.get("data-square"), [text.text for text in each.findall(".//{*}text")])
        for each in ElementTree.fromstring(picture).iter()
        if kind in each.get("class", "").split()
    ]


def squares(picture, kind):
    return [square for square, _ in groups(picture, kind)]


def texts(picture):
    return [each.text for each in ElementTree.fromstring(picture).findall(".//{*}text")]


def test_tiles_show_their_values_and_blanks_show_none():
    picture = render.svg(BOARD)
    assert groups(picture, "tile") == [
        ("G8", ["Q", "10"]),
        ("H8", ["U", "1"]),
        ("I8", ["I"]),
        ("J8", ["Z", "10"]),
    ]
    assert squares(picture, "blank") == ["I8"]
    assert squares(picture, "marked") == []


@pytest.mark.parametrize("name", Rules.names())
def test_every_premium_square_is_labelled(name):
    rules = Rules.named(name)
    shown = texts(render.svg(Board(rules)))
    start = rules.layout[rules.start[0]][rules.start[1]]
    for kind, label in zip("dtqDTQ", ["DL", "TL", "QL", "DW", "TW", "QW"], strict=True):
        assert shown.count(label) == "".join(rules.layout).count(kind) - (kind == start)


def test_a_digraph_is_one_tile():
    board = Board(Rules.named("scrabble-es")).after("8H [CH]E")
    assert groups(render.svg(board), "tile") == [("H8", ["CH", "5"]), ("I8", ["E", "1"])]


def test_marking():
    play = BOARD.parse("J8 ZOO")
    picture = render.svg(BOARD, marked=play)
    assert squares(picture, "marked") == ["J9", "J10"]
    assert picture == render.svg(BOARD.after(play), marked=play)
    assert picture == render.svg(BOARD, marked="J8 ZOO")
    assert squares(render.svg(BOARD, marked=[(0, 0), (7, 6)]), "marked") == ["A1", "G8"]
    assert render.svg(BOARD, marked="pass") == render.svg(BOARD)


def test_overlays():
    solver = Solver(lexicon.WordSet(["QUIZ", "QI", "ZA", "ZO"]), RULES)
    picture = render.svg(BOARD, anchors=True, cross_checks=solver.cross_checks(BOARD))
    assert len(squares(picture, "anchor")) == 10
    checks = dict(groups(picture, "cross-check"))
    assert (checks["G9"], checks["J9"], checks["H9"]) == (["I"], ["AO"], [])
    crowded = render.svg(BOARD, cross_checks={(0, 0): RULES.alphabet})
    assert groups(crowded, "cross-check") == [("A1", ["26"])]


def test_a_position_shows_its_rack_and_scores():
    picture = render.svg(Position(BOARD, "AX?", (123, 456)))
    assert [text for _, text in groups(picture, "rack")] == [["A", "1"], ["X", "8"], [None]]
    assert texts(picture)[-4:] == ["To move", "123", "Opponent", "456"]


def test_a_withdrawn_play_is_neither_drawn_nor_marked():
    players = "#player1 a Ada\n#player2 b Grace\n"
    record = gcg.loads(players + ">a: ACT 8G CAT +10 10\n>b: XZ G8 .XZ +21 21\n>b: XZ -- -21 0\n")
    picture = render.svg(record)
    assert squares(picture, "tile") == squares(picture, "marked") == ["G8", "H8", "I8"]


def test_everything_draws_itself_and_names_stay_text():
    game = Game(lexicon.english(), RULES, players=["<b>&amp;", '"/><x'], seed=1)
    play = game.play(game.solver.best_play(game.board, game.position.rack))
    game.play("pass")
    for subject in (game, game.board, game.position, game.record):
        assert subject._repr_svg_() == render.svg(subject)
    assert len(squares(render.svg(game), "marked")) == len(play.placements)
    assert texts(render.svg(game))[-4:] == ["<b>&amp;", str(play.score), '"/><x', "0"]
    assert render.html(game) == render.html(game.record)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: render.svg("8G QUIZ"), "Board, Position, Game or Record"),
        (lambda: render.html(BOARD), "Record or a Game"),
        (lambda: render.svg(BOARD, marked=[(15, 0)]), "15x15 board"),
        (lambda: render.svg(BOARD, marked=(7, 7)), "row, column"),
        (lambda: render.svg(BOARD, marked=True), "a move or some squares"),
        (lambda: render.svg(BOARD, cross_checks=True), "solver.cross_checks"),
    ],
)
def test_bad_arguments_name_the_cause(call, message):
    with pytest.raises(SolverError, match=message):
        call()
