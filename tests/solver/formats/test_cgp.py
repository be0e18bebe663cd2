import json

import pytest

from solver import Board, NotationError, Position, Rules, SolverError, cgp

SCRABBLE = Rules.named("scrabble")
CAT = "15/" * 7 + "6CaT6" + "/15" * 7


def test_reading():
    position = cgp.loads(f"\ufeff {CAT}\tAEINRS?/QZ -3/8 2 lex NWL23; lm 8g.CaT;\r\n")
    board = Board(SCRABBLE).after("8G CaT")
    assert position == Position(board, "AEINRS?", (-3, 8), ["QZ"], 2)
    assert position.rules is SCRABBLE
    assert cgp.dumps(position) == f"{CAT} AEINRS?/QZ -3/8 2"


def test_what_the_mover_knows():
    position = cgp.loads(f"{CAT} AEINRS?/QZ 0/8 0")
    assert (len(position.unseen), position.bag_size, position.surplus) == (90, 83, ())
    assert [position.unseen.count(tile) for tile in "ACQ?"] == [8, 1, 1, 0]
    assert cgp.loads(f"{CAT} A// 0/0/0 0").bag_size == 76


def test_too_many_tiles_are_reported_not_refused():
    position = cgp.loads(f"{CAT} CCZ??/Z 0/0 0")
    assert str(position.surplus) == "CZ?"
    assert "C" not in position.unseen


def test_options_change_the_rules():
    line = f"{CAT} A/ 0/0 0 bb 35; etl 1; mcnz 3;"
    rules = cgp.loads(line).rules
    assert (rules.bingo, rules.exchange_minimum, rules.ending.scoreless_turns) == (35, 1, 3)
    assert cgp.dumps(cgp.loads(line)) == line
    assert cgp.loads(f"{CAT} A/Q 0/0 0 oru;").other_racks == ((),)


@pytest.mark.parametrize("name", Rules.names())
def test_round_trip_keeps_the_rules(name):
    rules = Rules.named(name)
    position = Position(Board(rules), "AE?")
    assert cgp.loads(cgp.dumps(position), rules).rules is rules


def test_brackets_are_needed_only_where_letters_could_stay_apart():
    def read(row, name):
        board = cgp.loads(row + "/15" * 14 + " / 0/0 0", Rules.named(name)).board
        return [(each.col, each.tile, each.is_blank) for each in board.placements]

    catalan = [(0, "QU", False), (4, "L·L", True), (14, "NY", False)]
    assert read("QU3l·l9NY", "scrabble-ca") == read("[QU]3[l·l]9[NY]", "scrabble-ca") == catalan
    assert read("LL[ll]12", "scrabble-es") == [(0, "L", False), (1, "L", False), (2, "LL", True)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "0 of the 4"),
        (f"{CAT} ABC/", "2 of the 4"),
        (f"{CAT} {'A' * 18}/ 0/0 0", "18 tiles"),
        (f"{CAT}/15 A/ 0/0 0", "16 rows"),
        (f"{CAT}A A/ 0/0 0", "row 15 .* 16 squares"),
        (f"{CAT}999999999999 A/ 0/0 0", "row 15"),
        (f"{CAT.replace('a', '?')} A/ 0/0 0", r"row 8 .* '\?' is not a tile"),
        (f"{CAT} A 0/0 0", "different numbers of players"),
        (f"{CAT} A/ 0/x 0", "a score"),
        (f"{CAT} A/ 0/0 -1", "scoreless"),
        (f"{CAT} A/ 0/0 0 bb lots;", "bb must be"),
        (f"{CAT} A/ 0/0 0 bb -5;", "bingo must be"),
        (f"{CAT} A/ 0/0 0 var wordsmog;", "wordsmog"),
        (f"{CAT} A/ 0/0 0\n{CAT} B/ 0/0 0", "one line"),
        pytest.param("1" * 100_001, "at most", id="huge"),
    ],
)
def test_bad_lines_name_the_cause(line, cause):
    with pytest.raises(NotationError, match=cause):
        cgp.loads(line)


@pytest.mark.parametrize(
    "options",
    [{"scores": (0, 0, 0)}, {"scores": (0, "1")}, {"other_racks": "A"}, {"scoreless_turns": -1}],
)
def test_bad_positions(options):
    with pytest.raises(SolverError):
        Position(Board(SCRABBLE), "A", **options)


def test_real_positions_round_trip(data):
    for line in (data / "positions.jsonl").read_text().splitlines()[::5]:
        text = json.loads(line)["cgp"]
        position = cgp.loads(text)
        assert cgp.dumps(position).split()[0] == text.split()[0]
        assert cgp.loads(cgp.dumps(position)) == position
        assert not position.surplus


def test_whatever_is_written_is_read():
    position = Position(Board(SCRABBLE), "A", (10**30, -(10**99)))
    assert cgp.loads(cgp.dumps(position)) == position
    with pytest.raises(NotationError, match="100 digits"):
        cgp.dumps(Position(Board(SCRABBLE), "A", (10**100, 0)))
